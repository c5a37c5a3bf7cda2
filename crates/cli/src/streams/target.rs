//! A folder or a zip that is written wholly or not at all: it is built aside, and then moved.

use std::ffi::OsString;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use tempfile::{Builder, TempDir};

use super::files::{Output, UNFINISHED, write_with_folders};
use super::{Archive, interrupt};
use crate::text::shown;

/// Dropping it removes what it made and has not moved into place, and nothing else.
pub struct Target {
    place: Place,
    draft: Draft,
    /// It is dropped after the draft that may be in it.
    parents: NewFolders,
}

struct Place {
    path: PathBuf,
    force: bool,
}

enum Draft {
    Zip(Output, Archive),
    Folder(TempDir),
}

/// The folders that we made, the deepest last. Dropping this removes them.
struct NewFolders(Vec<PathBuf>);

impl Target {
    /// Without `force`, `path` must be a free name or, unless it is a zip's, an empty folder.
    pub fn claim(path: &Path, force: bool) -> Result<Self> {
        interrupt::listen()?;
        let place = Place { path: path.components().collect(), force };
        let parents = NewFolders::above(&place.path)?;
        let draft = if Self::is_zip(path) {
            Draft::Zip(Output::claim(path, force, None)?, Archive::new())
        } else {
            place.check_folder()?;
            Draft::Folder(place.draft_folder().with_context(|| cannot_write(path))?)
        };
        Ok(Self { place, draft, parents })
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
        written.with_context(|| cannot_write(&self.place.path.join(name)))
    }

    /// Puts the files in place. A zip gets the `comment`.
    pub fn finish(self, comment: &str) -> Result<()> {
        interrupt::check()?;
        let Self { place, draft, mut parents } = self;
        match draft {
            Draft::Zip(output, archive) => output.write(&archive.finish(comment)?)?,
            Draft::Folder(folder) => {
                place.move_in(folder.path()).with_context(|| cannot_write(&place.path))?;
            }
        }
        parents.0.clear();
        Ok(())
    }
}

impl Place {
    fn check_folder(&self) -> Result<()> {
        if self.path.symlink_metadata().is_ok()
            && let Some(entry) =
                fs::read_dir(&self.path).with_context(|| unusable(&self.path))?.next()
        {
            ensure!(
                self.force,
                "{} is not empty, it holds {}: add --force to write the set among its files, and \
                 replace those of the same names",
                shown(&self.path),
                shown(entry?.file_name().as_ref())
            );
        }
        Ok(())
    }

    /// Beside the target, unless that is a folder whose parent is read-only or on another disk.
    fn draft_folder(&self) -> io::Result<TempDir> {
        let within = |folder: &Path| Builder::new().prefix(UNFINISHED).tempdir_in(folder);
        let Ok(real) = self.path.canonicalize() else {
            return within(&self.path.with_file_name(""));
        };
        let inside = within(&real)?;
        if let Ok(beside) = within(&real.with_file_name("")) {
            let moved = beside.path().join("moved");
            if fs::rename(&inside, &moved).and_then(|()| fs::remove_dir(moved)).is_ok() {
                return Ok(beside);
            }
        }
        Ok(inside)
    }

    fn move_in(&self, draft: &Path) -> io::Result<()> {
        let Ok(real) = self.path.canonicalize() else { return fs::rename(draft, &self.path) };
        let _ = fs::set_permissions(draft, real.metadata()?.permissions());
        // One rename does it, but would take the folder from under a shell that stands in it.
        if Path::new(".").canonicalize().ok().as_ref() != Some(&real)
            && fs::rename(draft, &real).is_ok()
        {
            return Ok(());
        }
        if self.force {
            return merge(draft, &real);
        }
        let names = names_in(draft)?;
        if names.iter().any(|name| real.join(name).symlink_metadata().is_ok()) {
            return Err(ErrorKind::DirectoryNotEmpty.into());
        }
        for (moved, name) in names.iter().enumerate() {
            fs::rename(draft.join(name), real.join(name)).inspect_err(|_| {
                names[..moved]
                    .iter()
                    .for_each(|it| drop(fs::rename(real.join(it), draft.join(it))));
            })?;
        }
        Ok(())
    }
}

/// Moves each file of `draft` to its place below `folder`. Files of other names stay as they are.
fn merge(draft: &Path, folder: &Path) -> io::Result<()> {
    for name in names_in(draft)? {
        let (from, to) = (draft.join(&name), folder.join(&name));
        if from.is_dir() && to.is_dir() { merge(&from, &to)? } else { fs::rename(from, to)? }
    }
    Ok(())
}

fn names_in(folder: &Path) -> io::Result<Vec<OsString>> {
    fs::read_dir(folder)?.map_ok(|entry| entry.file_name()).collect()
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", shown(path))
}

fn unusable(folder: &Path) -> String {
    format!("cannot use {} as a folder", shown(folder))
}

impl NewFolders {
    fn above(path: &Path) -> Result<Self> {
        let mut made = Self(Vec::new());
        for parent in path.ancestors().skip(1).collect_vec().into_iter().rev() {
            if parent != Path::new("") && !parent.is_dir() {
                fs::create_dir(parent).with_context(|| unusable(parent))?;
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
