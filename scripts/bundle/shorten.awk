# Gives two letters to each name that a bundle declares. A name that std has too must stay, and is
# listed here: if a new one is missing, the bundle does not compile.

BEGIN {
    split("Error Item Output base clear contains count default end error field first flush fmt " \
          "from is_empty kind last len main max min new next other peek pop push range read self " \
          "skip start sum with_capacity", words)
    for (at in words) is_kept[words[at]] = 1
    PIECE = "\"([^\"\\\\]|\\\\.)*\"|'([^'\\\\]|\\\\[^']+|\\\\')'|[A-Za-z0-9_]+"
    LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789"
}

# Sets `gap` and `piece` to the next string or word of `rest` and what precedes it, and moves on.
function next_piece() {
    if (!match(rest, PIECE)) return 0
    gap = substr(rest, 1, RSTART - 1)
    piece = substr(rest, RSTART, RLENGTH)
    rest = substr(rest, RSTART + RLENGTH)
    return 1
}

# Whether `piece` is being declared: as an item, a variable, a field or a parameter.
function is_declared(previous) {
    if (rest ~ /^: /) return 1
    if (gap != " ") return 0
    if (previous ~ /^(let|mut)$/) return piece ~ /^[a-z]/ && rest ~ /^( =|;)/
    return previous ~ /^(fn|struct|enum|trait|type|const|mod)$/
}

# A new name in the case of `old`. None is a word of the bundle, and so none is a keyword but `do`.
function fresh(old,    name) {
    do {
        name = substr(LETTERS, int(given / 36) + 1, 1) substr(LETTERS, given % 36 + 1, 1)
        given++
        if (old ~ /^[A-Z]/) name = toupper(name)
    } while (name in is_used || name == "do")
    return name
}

function renamed(word) {
    if (!(word in is_ours) || word in is_kept) return word
    if (!(word in short)) short[word] = fresh(word)
    return short[word]
}

# A format string names its variables after "{".
function in_string(string,    done) {
    for (done = ""; match(string, /\{[A-Za-z_]+/); string = substr(string, RSTART + RLENGTH)) {
        done = done substr(string, 1, RSTART) renamed(substr(string, RSTART + 1, RLENGTH - 1))
    }
    return done string
}

{
    lines[NR] = rest = $0
    for (previous = ""; next_piece(); previous = piece) {
        is_used[piece] = 1
        if (is_declared(previous) && piece ~ /^[A-Za-z]../) is_ours[piece] = 1
    }
}

END {
    for (at = 1; at <= NR; at++) {
        text = ""
        for (rest = lines[at]; next_piece(); ) text = text gap (piece ~ /^"/ ? in_string(piece) : renamed(piece))
        print text rest
    }
}
