#!/usr/bin/env bash
# Runs the libraries' unit tests under Miri, which finds undefined behaviour in their unsafe code.
# It installs Miri with rustup. If that fails, it says so and uses AddressSanitizer, on x86-64 Linux.
#
# Usage: scripts/check_unsafe.sh
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

nightly='nightly-2026-05-20'
tests=(test --locked --lib -p io-fast -p relay-core -p banana-core
    --target x86_64-unknown-linux-gnu --target-dir "${CARGO_TARGET_DIR:-target}/unsafe")

if rustup toolchain install $nightly --no-self-update --profile minimal --component miri,rust-src; then
    # Miri's processor has only the features that are named. With these, relay's tests run on both of
    # its back ends.
    RUSTFLAGS='-C target-feature=+avx2,+bmi1,+bmi2,+lzcnt,+popcnt' \
        rustup run $nightly cargo miri "${tests[@]}"
else
    echo 'Miri cannot be installed, so AddressSanitizer is used instead.' >&2
    RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Zsanitizer=address cargo "${tests[@]}"
fi
