#!/usr/bin/env bash
# Prints one Rust file, made from io-fast and a core, that solves the problem on a judge.
#
# Usage: scripts/bundle.sh relay|banana > main.rs
#
# It reads lines, not Rust, and so relies on what rustfmt and this workspace's habits ensure:
# comments and `#[cfg(test)]` stand on lines of their own, and test modules are not indented.
set -euo pipefail

if [[ $# -ne 1 || ($1 != relay && $1 != banana) ]]; then
    echo "usage: $0 relay|banana" >&2
    exit 2
fi
problem=$1
crates=$(cd "$(dirname "${BASH_SOURCE[0]}")/../crates" && pwd)

# Prints the file $1 without its comments, doc attributes, tests and blank lines. Tabs
# stand in for its indentation, which is what keeps a bundle below a judge's 64 KiB.
stripped() {
    awk '
        /^#\[cfg\(test\)\]$/ { in_test = 1; next }
        in_test { in_test = !/^(}|mod [a-z_]+;)$/; next }
        !/^ *(\/\/|#!?\[doc|$)/ {
            for (tabs = ""; sub(/^    /, ""); tabs = tabs "\t") {}
            print tabs $0
        }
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
    inlined "$crates/$1/src/lib.rs" "$crates/$1/src" |
        sed -e 's/io_fast::/@&/g' -e "s/crate::/&$2::/g" -e 's/@io_fast::/crate::io_fast::/g'
    echo '}'
}

echo '#![allow(dead_code)]'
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
