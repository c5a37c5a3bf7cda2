//! Decides which of a class's unmarked files the coach should be told about.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::contest::Handling;

/// What macOS adds to a zip.
const MACOS_FOLDER: &str = "__MACOSX";
/// How much of a file shows whether it is test data.
const HEAD_BYTES: u64 = 4096;

/// Pupils misname a submission in more ways than a list could hold. So any file may be one, unless
/// it is what trying a program leaves: it is named after a source among its `neighbours`, as an
/// executable or an output is, or it holds only numbers.
pub fn looks_like_a_submission(path: &Path, neighbours: &[PathBuf]) -> bool {
    let is_source = |path: &Path| Handling::of(path).is_some();
    let stem = path.with_extension("");
    let is_by_product =
        || neighbours.iter().any(|it| is_source(it) && it.with_extension("") == stem);
    is_source(path) || !(is_by_product() || holds_only_numbers(path))
}

fn holds_only_numbers(path: &Path) -> bool {
    let mut head = Vec::new();
    // Opening a pipe would block.
    path.is_file()
        && File::open(path).and_then(|it| it.take(HEAD_BYTES).read_to_end(&mut head)).is_ok()
        && head.iter().any(u8::is_ascii_digit)
        && head.iter().all(|byte| byte.is_ascii_digit() || byte.is_ascii_whitespace())
}

/// All files at any depth, in order. A link to a folder, or a folder that cannot be read, counts
/// as one file.
pub fn files_below(folder: &Path) -> Vec<PathBuf> {
    let (mut pending, mut files) = (visible_paths(folder).unwrap_or_default(), Vec::new());
    while let Some(path) = pending.pop() {
        match (path.is_dir() && !path.is_symlink()).then(|| visible_paths(&path)) {
            Some(Ok(inner)) => pending.extend(inner),
            _ => files.push(path),
        }
    }
    files.sort();
    files
}

/// What is in a folder, in order. A name that starts with a dot is an editor's or a system's.
pub fn visible_paths(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries: Vec<fs::DirEntry> = fs::read_dir(folder)?.try_collect()?;
    let visible = entries.iter().filter(|entry| {
        !entry.file_name().as_encoded_bytes().starts_with(b".") && entry.file_name() != MACOS_FOLDER
    });
    Ok(visible.map(fs::DirEntry::path).sorted().collect())
}
