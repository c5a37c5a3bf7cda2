//! Writes the user's files. A file is written completely or not at all, and replaces another only with
//! `--force`.
//!
//! Each file is closed before it is renamed or removed, because a virtual machine's shared folder
//! demands that.

use std::env;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::{Builder, TempDir, TempPath};

use super::{Input, interrupt};
use crate::errors::{Action, Error};

/// How the name starts of whatever we are still writing. Only a forced end leaves one behind.
pub const UNFINISHED: &str = ".unfinished-";

/// A file that the user has named for a command to write.
pub struct Output {
    path: PathBuf,
    force: bool,
}

impl Output {
    /// Fails, before any work is done, if the file may not be written. The command's `input` is
    /// spared even with `force`.
    pub fn claim(path: &Path, force: bool, input: Option<&Input>) -> Result<Self> {
        ensure!(!path.is_dir(), Error::IsAFolder(path.into()));
        let is_the_input = input.is_some_and(|input| input.is_file(path));
        ensure!(!is_the_input, Error::IsTheInput(path.into()));
        let output = Self { path: path.to_owned(), force };
        output.check()?;
        Ok(output)
    }

    /// Ctrl-C leaves neither the file nor its draft.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let cannot_write = || Error::CannotWrite(self.path.clone());
        if self.is_a_stream() {
            return fs::write(&self.path, bytes).with_context(cannot_write);
        }
        interrupt::listen()?;
        // A link stays a link, and the file at its end is replaced.
        let path = self.path.canonicalize().unwrap_or_else(|_| self.path.clone());
        let draft = draft(&path, bytes).with_context(cannot_write)?;
        interrupt::check()?;
        // The file may have appeared while we worked.
        self.check()?;
        let placed = if self.force { replace(draft, &path) } else { place(draft, &path) };
        placed.with_context(cannot_write)
    }

    fn check(&self) -> Result<()> {
        let is_free = self.path.symlink_metadata().is_err() || self.is_a_stream();
        ensure!(is_free || self.force, Error::Exists(self.path.clone()));
        Ok(())
    }

    /// Whether it is a device or a pipe, to which writing replaces nothing.
    fn is_a_stream(&self) -> bool {
        self.path.metadata().is_ok_and(|it| !it.is_file())
    }
}

/// Fails if `path` exists.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    place(draft(path, bytes)?, path)
}

/// Writes a file within a folder of our own, and makes the folders on the way to it.
pub fn write_with_folders(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(path.with_file_name(""))?;
    fs::write(path, bytes)
}

/// The bytes in a file beside `path`, which is removed unless it is renamed.
pub fn draft(path: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    let folder = path.parent().unwrap_or(path);
    let draft = Builder::new().prefix(UNFINISHED).make_in(folder, |it| File::create_new(it))?;
    let written = draft.as_file().write_all(bytes);
    let closed = draft.into_temp_path();
    written.map(|()| closed)
}

/// Renames a draft, unless `path` exists.
fn place(draft: TempPath, path: &Path) -> io::Result<()> {
    match draft.persist_noclobber(path) {
        // Shared folders have only the rename that replaces, so there the name is taken first.
        Err(refused) if refused.error.kind() != ErrorKind::AlreadyExists => {
            File::create_new(path)?;
            Ok(refused.path.persist(path).inspect_err(|_| drop(fs::remove_file(path)))?)
        }
        outcome => Ok(outcome?),
    }
}

/// Renames a draft, and gives it the permissions of the file that it replaces.
fn replace(draft: TempPath, path: &Path) -> io::Result<()> {
    if let Ok(replaced) = path.metadata() {
        // A file system that refuses this has no permissions to keep.
        let _ = fs::set_permissions(&draft, replaced.permissions());
    }
    Ok(draft.persist(path)?)
}

/// Where programs are built and run. MinGW's linker fails on a path that is not ASCII, which
/// `%TEMP%` is under a Chinese user name. Every user may make a folder in `%ProgramData%`.
pub fn temporary_folder() -> PathBuf {
    let usual = env::temp_dir();
    match env::var_os("ProgramData") {
        Some(shared) if cfg!(windows) && !usual.as_os_str().is_ascii() => shared.into(),
        _ => usual,
    }
}

/// A new folder there, which on Unix no other user can enter. From now on Ctrl-C is caught, so that it is always removed.
pub fn scratch_folder() -> Result<TempDir> {
    interrupt::listen()?;
    let mut builder = Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder
        .prefix("cli-")
        .tempdir_in(temporary_folder())
        .with_context(|| failed_to(Action::CreateFolder))
}

/// The error for an `action` that fails in the temporary folder.
pub fn failed_to(action: Action) -> Error {
    Error::InTemporaryFolder(action, temporary_folder())
}
