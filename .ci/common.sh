# shellcheck shell=bash
# What the CI scripts share. Not a command.

# The version on Luogu, and the oldest that the workspace and the bundles must build with.
judge_rust=1.88

# The options that make Cargo work on the three libraries.
# shellcheck disable=SC2034
libraries=(-p io-fast -p relay-core -p banana-core)

# Where toolchains are kept between runs.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/relay-banana

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the named Debian packages that are missing.
install_packages() {
    local package missing=()
    for package; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    if ((${#missing[@]} > 0)); then
        as_root apt-get update -q
        as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -qy --no-install-recommends "${missing[@]}"
    fi
}

# Prints the folder, called $1, of a Rust toolchain of version $2 with its source, and installs it
# if need be. Any further arguments are targets whose standard libraries it gets.
install_rust() {
    local prefix=$cache/$1 version=$2 targets=("${@:3}")
    if [[ -x $prefix/bin/cargo ]]; then
        echo "$prefix"
    elif type -P micromamba >/dev/null; then
        micromamba create -qy -p "$prefix" -c conda-forge "rust=$version" "rust-src=$version" \
            "${targets[@]/#/rust-std-}" >&2 && echo "$prefix"
    else
        rustup toolchain install "$version" --profile minimal --component clippy,rust-src \
            "${targets[@]/#/--target=}" >&2 && rustup run "$version" rustc --print sysroot
    fi
}

install_judge_rust() {
    install_rust "judge-$judge_rust" "$judge_rust"
}

# Builds the release binary with the judge's Rust, if that is still to do, and prints its path.
build_with_judge_rust() {
    local tools
    tools=$(install_judge_rust)/bin
    [[ $("$tools/rustc" --version) == "rustc $judge_rust."* ]] &&
        RUSTC=$tools/rustc "$tools/cargo" build --locked --release --target-dir target/judge -p cli &&
        echo "$PWD/target/judge/release/cli"
}

# Options for Cargo where `cli` only runs on small inputs, and so need not be optimised.
# shellcheck disable=SC2034
unoptimised_cli=(--config profile.dev.package.cli.opt-level=0)

# Checks the C that cli adds to a user's program, as C and as C++, with the GCC whose prefix is $1.
# Any further arguments are options.
check_added_c() {
    local warnings=(-fsyntax-only -Wall -Wextra -Werror) options=("${@:2}")
    "$1gcc" -std=c99 "${warnings[@]}" "${options[@]}" crates/cli/src/diagnosis/probe.c &&
        "$1g++" -std=c++14 "${warnings[@]}" "${options[@]}" crates/cli/src/diagnosis/probe.c
}

# Runs a command under a heading, and says how long it took.
step() {
    local start=$SECONDS
    echo "== $*"
    "$@"
    echo "== $((SECONDS - start)) s for $*"
}
