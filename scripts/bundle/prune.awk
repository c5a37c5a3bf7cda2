# Leaves out of a bundle what `main` never reaches. It goes by names alone, so it keeps a function
# that shares its name with one in use, and rustc would refuse a bundle that lacked one.

# The last line of the item that starts on line `first`.
function end_of(first,    indent, last) {
    match(lines[first], /^ */)
    indent = substr(lines[first], 1, RLENGTH)
    for (last = first; lines[last] !~ ("^" indent "(}|[^ ].*[;}])$"); last++) {}
    return last
}

# Removes that item, with the attributes above it.
function remove(first,    last) {
    for (last = end_of(first); lines[first - 1] ~ /^ *#\[/; first--) {}
    while (first <= last) lines[first++] = ""
}

function is_called(name, definition,    at) {
    for (at = 1; at <= NR; at++) {
        if (at == definition || !index(lines[at], name) || lines[at] ~ /^(pub )?use /) continue
        if (lines[at] ~ ("(^|[^a-z0-9_])" name "(\\(|::<)|::" name "[,)]")) return 1
    }
    return 0
}

{ lines[NR] = $0 }

END {
    for (at = 1; at <= NR; at++) {
        # A solver never prints a log, iterates over a parser or runs at a terminal.
        if (lines[at] ~ /^impl.* (Display for (Header|Event)|IntoIterator for Parser|Iterator for Events)/) remove(at)
        sub(/, solve_interactive}/, "}", lines[at])
        if (lines[at] ~ /^#\[derive/) sub(/, Hash/, "", lines[at])
    }
    do {
        removed = 0
        for (at = 1; at <= NR; at++) {
            # A trait's methods are called in ways that no name shows.
            if (lines[at] ~ /^(impl.* for |pub(\(crate\))? trait )/) at = end_of(at)
            else if (match(lines[at], /^ *(pub(\([a-z]*\))? )?fn [a-z0-9_]+/)) {
                name = substr(lines[at], 1, RLENGTH)
                sub(/.* /, "", name)
                if (name != "main" && !is_called(name, at)) {
                    remove(at)
                    removed = 1
                }
            }
        }
    } while (removed)
    for (at = 1; at <= NR; at++) if (lines[at] != "") print lines[at]
}
