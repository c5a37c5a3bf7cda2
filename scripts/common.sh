# shellcheck shell=bash
# What the other scripts share. Not a command.

# Builds the binary with the Cargo profile $1 and prints its path, wherever Cargo has put it.
build_cli() {
    cargo build --manifest-path "$(dirname "${BASH_SOURCE[0]}")/../Cargo.toml" --package cli \
        --profile "$1" --message-format json-render-diagnostics |
        sed -n 's/.*"executable":"\([^"]*\)".*/\1/p'
}

# Prints the message $2 as an error, and exits with the code $1.
fail() {
    echo "error: $2" >&2
    exit "$1"
}

# Prints the text of the program $1, a C++ file or a patch to one. A patch names its base from the
# top of the repository.
source_of() {
    if [[ $1 == *.patch ]]; then
        patch --silent --fuzz 0 -p0 -d "$(dirname "${BASH_SOURCE[0]}")/.." -o - <"$1"
    else
        cat "$1"
    fi
}

# Compiles such a program $1 into the file $2. Clang gets our stand-in for <bits/stdc++.h>.
compile_solution() {
    local supplied
    supplied=$(dirname "${BASH_SOURCE[0]}")/../crates/cli/src/languages/supplied
    source_of "$1" >"$2.cpp" &&
        g++ -std=c++14 -O2 -Wall -Wextra -Werror -idirafter "$supplied" -o "$2" "$2.cpp"
}
