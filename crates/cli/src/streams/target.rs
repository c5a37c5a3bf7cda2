//! Builds a folder or a zip under a temporary name, and moves it into place only when it is complete.

use std::ffi::OsString;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use tempfile::{Builder, TempDir};

use super::files::{Output, UNFINISHED, write_with_folders};
use super::{Archive, interrupt};
use crate::errors::Error;

/// Dropping it removes what it made and has not moved into place, and nothing else.
pub struct Target {
    path: PathBuf,
    force: bool,
    draft: Draft,
    /// It is dropped after the draft that may be in it.
    parents: NewFolders,
}

enum Draft {
    Zip(Output, Archive),
    /// It is in the target if that exists, and else beside it.
    Folder(TempDir),
}

/// The folders that we made, the deepest last. Dropping this removes them.
struct NewFolders(Vec<PathBuf>);

impl Target {
    /// Without `force`, `path` must be a free name or, unless it is a zip's, an empty folder.
    pub fn claim(path: &Path, force: bool) -> Result<Self> {
        interrupt::listen()?;
        let (is_zip, path): (_, PathBuf) = (Self::is_zip(path), path.components().collect());
        let parents = NewFolders::above(&path)?;
        let draft = if is_zip {
            Draft::Zip(Output::claim(&path, force, None)?, Archive::new())
        } else {
            let exists = path.symlink_metadata().is_ok();
            if exists
                && let Some(entry) = names_in(&path).context(Error::NotAFolder(path.clone()))?.pop()
            {
                ensure!(force, Error::NotEmpty { folder: path, entry: entry.into() });
            }
            let home = if exists { path.clone() } else { path.with_file_name("") };
            let draft = Builder::new().prefix(UNFINISHED).tempdir_in(home);
            Draft::Folder(draft.context(Error::CannotWrite(path.clone()))?)
        };
        Ok(Self { path, force, draft, parents })
    }

    /// Whether the target of that name is a zip, and not a folder.
    pub fn is_zip(path: &Path) -> bool {
        path.as_os_str().as_encoded_bytes().to_ascii_lowercase().ends_with(b".zip")
            && !path.is_dir()
    }

    /// Prepares a file by its path within the target. One that ends in a slash is an empty folder.
    pub fn add(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
        interrupt::check()?;
        let written = match &mut self.draft {
            Draft::Zip(_, archive) => return archive.add(name, bytes.as_ref()),
            Draft::Folder(it) if name.ends_with('/') => fs::create_dir_all(it.path().join(name)),
            Draft::Folder(it) => write_with_folders(&it.path().join(name), bytes.as_ref()),
        };
        written.with_context(|| Error::CannotWrite(self.path.join(name)))
    }

    /// Puts the files in place. A zip gets the `comment`.
    pub fn finish(self, comment: &str) -> Result<()> {
        interrupt::check()?;
        let Self { path, force, draft, mut parents } = self;
        match draft {
            Draft::Zip(output, archive) => output.write(&archive.finish(comment)?)?,
            Draft::Folder(it) => {
                move_to(it.path(), &path, force).context(Error::CannotWrite(path))?
            }
        }
        parents.0.clear();
        Ok(())
    }
}

/// Moves a file or a folder. Into a folder that exists, the files go one by one, and those of other
/// names stay as they are.
fn move_to(from: &Path, to: &Path, may_replace: bool) -> io::Result<()> {
    if from.is_dir() && to.is_dir() {
        names_in(from)?
            .iter()
            .try_for_each(|name| move_to(&from.join(name), &to.join(name), may_replace))
    } else if may_replace || to.symlink_metadata().is_err() {
        fs::rename(from, to)
    } else {
        Err(ErrorKind::AlreadyExists.into())
    }
}

fn names_in(folder: &Path) -> io::Result<Vec<OsString>> {
    fs::read_dir(folder)?.map_ok(|entry| entry.file_name()).collect()
}

impl NewFolders {
    fn above(path: &Path) -> Result<Self> {
        let mut made = Self(Vec::new());
        for parent in path.ancestors().skip(1).collect_vec().into_iter().rev() {
            if parent != Path::new("") && !parent.is_dir() {
                fs::create_dir(parent).context(Error::NotAFolder(parent.into()))?;
                made.0.push(parent.to_owned());
            }
        }
        Ok(made)
    }
}

impl Drop for NewFolders {
    /// The error that brought us here matters more than any in cleaning up.
    fn drop(&mut self) {
        self.0.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}
