#!/usr/bin/env bash
# Prints one Rust file, made from io-fast and a core, that solves the problem on a judge.
#
# Usage: scripts/bundle.sh relay|banana > main.rs
#
# It reads lines, not Rust, and so relies on what rustfmt and this workspace's habits ensure:
# comments and attributes stand on lines of their own, an item ends at the indentation at which it
# starts, and no string spans lines.
set -euo pipefail
export LC_ALL=C

scripts=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
if [[ $# -ne 1 || ($1 != relay && $1 != banana) ]]; then
    echo "usage: $0 relay|banana" >&2
    exit 2
fi
problem=$1

# Prints the file $1 without its comments, tests, blank lines, and attributes for lints and docs.
stripped() {
    awk '
        /^ *#\[cfg\(test\)\]$/ { end = "^" substr($0, 1, index($0, "#") - 1) "(}|[^ ].*;)$"; next }
        end { if ($0 ~ end) end = ""; next }
        !/^ *(\/\/|#!?\[(doc|allow|must_use|non_exhaustive)|$)/
    ' "$1"
}

# Prints the module in the file $1, with its submodules from the folder $2 inlined.
inlined() {
    local source line name file
    source=$(stripped "$1") || return
    while IFS= read -r line; do
        if [[ $line =~ ^(pub )?mod\ ([a-z0-9_]+)\;$ ]]; then
            name=${BASH_REMATCH[2]}
            file=$2/$name.rs
            [[ -e $file ]] || file=$2/$name/mod.rs
            printf '%s {\n' "${line%;}"
            inlined "$file" "$2/$name" || return
            line='}'
        fi
        printf '%s\n' "$line"
    done <<<"$source"
}

# Prints the crate $1 as the module $2.
crate_as_module() {
    echo "pub mod $2 {"
    inlined "$scripts/../crates/$1/src/lib.rs" "$scripts/../crates/$1/src" |
        sed -e 's/io_fast::/@&/g' -e "s/crate::/&$2::/g" -e 's/@io_fast::/crate::io_fast::/g'
    echo '}'
}

{
    echo '#![allow(dead_code, unused_imports)]'
    crate_as_module io-fast io_fast
    crate_as_module "$problem-core" "$problem"
    cat <<RUST
fn main() {
    if let Err(error) = $problem::solve(std::io::stdin().lock(), std::io::stdout().lock()) {
        eprintln!("error: {error}");
        std::process::exit(1);
    }
}
RUST
} | awk -f "$scripts/bundle/prune.awk" | awk -f "$scripts/bundle/shorten.awk" |
    awk -f "$scripts/bundle/squeeze.awk"
