//! Tells GCC from clang, and finds a GCC that is installed under another name.
//!
//! Every judge compiles with GCC. On macOS the commands `g++` and `gcc` run clang, which rejects some
//! correct programs. Homebrew installs the real GCC as `g++-15`, and MacPorts as `g++-mp-15`.

use std::{env, fs};

use itertools::Itertools;

/// Whether these predefined `macros`, as `-E -dM` prints them, are those of clang.
pub fn is_clang(macros: &str) -> bool {
    macros.contains("#define __clang__ ")
}

/// The programs on PATH whose names are `tool` and a version, the newest first.
pub fn versions_of(tool: &str) -> Vec<String> {
    let version = |name: &str| {
        let suffix = name.strip_prefix(tool)?;
        suffix.strip_prefix("-mp-").or(suffix.strip_prefix('-'))?.parse::<u8>().ok()
    };
    let folders = env::var_os("PATH").unwrap_or_default();
    let entries = env::split_paths(&folders).flat_map(fs::read_dir).flatten().flatten();
    let names = entries.flat_map(|entry| entry.file_name().into_string());
    let found = names.filter_map(|name| Some((version(&name)?, name)));
    found.sorted().rev().map(|(_, name)| name).collect()
}
