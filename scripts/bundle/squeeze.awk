# Takes out of a bundle the blanks, commas and qualifiers that Rust does not need. Each function
# still starts a line, so that a judge's messages can be followed.

BEGIN {
    WORD = "[A-Za-z0-9_\"'#]"
    OPERATOR = "[-+*/%&|^<>=!.:]"
    # A string, a character, or a run of anything else up to a blank.
    TOKEN = "^(\"([^\"\\\\]|\\\\.)*\"|'([^'\\\\]|\\\\[^']+|\\\\')'|'|[^ \"']+)"
}

function put(token, after_blank,    first, last) {
    first = substr(token, 1, 1)
    last = substr(text, length(text))
    if (last == "," && first ~ /[]}]/) text = substr(text, 1, length(text) - 1)
    if (after_blank && (last ~ WORD && first ~ WORD || last ~ OPERATOR && first ~ OPERATOR)) text = text " "
    text = text token
}

{
    gsub(/pub\(crate\)/, "pub")
    if (/^ *(pub(\(super\))? )?(fn|mod) /) {
        print text
        text = ""
    }
    for (rest = " " $0; rest != ""; rest = substr(rest, RLENGTH + 1)) {
        after_blank = sub(/^ +/, "", rest)
        if (!match(rest, TOKEN)) {
            print "error: cannot bundle a string that spans lines: " $0 >"/dev/stderr"
            exit 1
        }
        put(substr(rest, 1, RLENGTH), after_blank)
    }
}

END { print text }
