#!/usr/bin/env bash
# Prints one Rust file, made from io-fast and a core, that solves the problem on a judge. It prints
# nothing, and fails, unless that file builds and answers the statement's samples.
#
# Usage: scripts/bundle.sh relay|banana > main.rs
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/common.sh
source "$root/scripts/common.sh"
[[ $# -eq 1 && $1 =~ ^(relay|banana)$ ]] || fail 2 "usage: $0 relay|banana"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

bundler=$(cd -P "$root/scripts/bundle" && pwd)
cargo run --quiet --locked --manifest-path "$bundler/Cargo.toml" \
    --target-dir "${CARGO_TARGET_DIR:-$root/target}/bundle" -- \
    "$root/crates/io-fast" "$root/crates/$1-core" "$scratch" >"$scratch/main.rs"
rustc --edition 2021 --out-dir "$scratch" "$scratch/main.rs" || fail 1 'the bundle does not build'
for sample in "$root/fixtures/$1"/sample-*.in; do
    "$scratch/main" <"$sample" | cmp -s - "${sample%.in}.out" ||
        fail 1 "the bundle does not answer ${sample##*/}"
done
cat "$scratch/main.rs"
