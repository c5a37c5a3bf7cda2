//! The user's files. One is written whole or not at all, and only in place of one like it.
//!
//! A file is closed before it is renamed or removed, as a virtual machine's shared folder demands.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tempfile::{Builder, TempPath};

use crate::text::shown;

/// How the name starts of whatever we are still writing. Only a forced end leaves one behind.
pub const UNFINISHED: &str = ".unfinished-";

/// A file that the user has named for a command to write.
pub struct Output<'a> {
    pub path: &'a Path,
    /// The one thing that it may replace, in words, and the test for that.
    pub kind: &'a str,
    pub is_of_kind: fn(File) -> bool,
}

impl Output<'_> {
    /// Fails if something would be lost. An empty file, a device or a pipe has nothing to lose.
    pub fn check(&self) -> Result<()> {
        let (Self { path, kind, is_of_kind }, name) = (self, shown(self.path));
        ensure!(!path.is_dir(), "{name} is a folder: name a file");
        if path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0) {
            let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
            ensure!(is_of_kind(file), "{name} exists, and is not {kind}: name another file");
        }
        Ok(())
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.check()?;
        replace(self.path, bytes).with_context(|| format!("cannot write {}", shown(self.path)))
    }
}

/// The first bytes of a regular file, or none.
pub fn head(path: &Path) -> Vec<u8> {
    let mut head = Vec::new();
    if path.is_file() {
        File::open(path).and_then(|file| file.take(4096).read_to_end(&mut head)).ok();
    }
    head
}

/// Fails if `path` exists.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match draft(path, bytes)?.persist_noclobber(path) {
        // Shared folders have only the rename that replaces, so there the name is taken first.
        Err(refused) if refused.error.kind() != ErrorKind::AlreadyExists => {
            File::create_new(path)?;
            Ok(refused.path.persist(path).inspect_err(|_| drop(fs::remove_file(path)))?)
        }
        outcome => Ok(outcome?),
    }
}

/// The bytes in a file beside `path`, which is removed unless it is renamed.
pub fn draft(path: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    let folder = path.parent().unwrap_or(path);
    let draft = Builder::new().prefix(UNFINISHED).make_in(folder, |it| File::create_new(it))?;
    let written = draft.as_file().write_all(bytes);
    let closed = draft.into_temp_path();
    written.map(|()| closed)
}

/// The message for a `deed` that fails in the temporary folder.
pub fn not_in_temporary_folder(deed: &str) -> String {
    let variable = if cfg!(windows) { "TMP" } else { "TMPDIR" };
    let folder = shown(&std::env::temp_dir());
    format!("cannot {deed} in the temporary folder {folder} (set {variable} to name another)")
}

/// A file that was at `path`, or at the end of a link there, stays whole if this fails.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.symlink_metadata().is_err() {
        return create(path, bytes);
    }
    if !path.is_file() {
        return fs::write(path, bytes);
    }
    let permissions = File::options().write(true).open(path)?.metadata()?.permissions();
    let path = path.canonicalize()?;
    let draft = draft(&path, bytes)?;
    // A file system that refuses this has no permissions to keep.
    let _ = fs::set_permissions(&draft, permissions);
    Ok(draft.persist(path)?)
}
