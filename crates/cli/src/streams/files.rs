//! The user's files. One is written whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use tempfile::{Builder, NamedTempFile};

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
    Ok(draft(path, bytes)?.persist_noclobber(path).map(drop)?)
}

/// A file that was at `path`, or at the end of a link there, stays whole if this fails.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.symlink_metadata().is_err() {
        return create(path, bytes);
    }
    if !path.is_file() {
        // A device, a pipe or a link to nothing has nothing to lose.
        return fs::write(path, bytes);
    }
    let permissions = File::options().write(true).open(path)?.metadata()?.permissions();
    let path = path.canonicalize()?;
    let draft = draft(&path, bytes)?;
    draft.as_file().set_permissions(permissions)?;
    Ok(draft.persist(path).map(drop)?)
}

/// The bytes in a file beside `path`, which is removed unless it is renamed.
fn draft(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    let draft = Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.as_file().write_all(bytes)?;
    Ok(draft)
}
