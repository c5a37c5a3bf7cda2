# shellcheck shell=bash
# What the other scripts share. Not a command.

# Builds the binary with the Cargo profile $1 and prints its path, wherever Cargo has put it.
build_cli() {
    cargo build --manifest-path "$(dirname "${BASH_SOURCE[0]}")/../Cargo.toml" --package cli \
        --profile "$1" --message-format json-render-diagnostics |
        sed -n 's/.*"executable":"\([^"]*\)".*/\1/p'
}
