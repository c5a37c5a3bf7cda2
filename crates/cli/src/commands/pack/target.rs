//! A folder or a zip that is written wholly or not at all: it is built aside, and then moved.

use std::ffi::OsString;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use tempfile::{Builder, TempDir};

use super::archive::zipped;
use crate::streams::files::{Output, UNFINISHED, write_with_folders};
use crate::streams::interrupt;
use crate::text::shown;

/// Dropping it removes what it made and has not moved into place, and nothing else.
pub struct Target {
    path: PathBuf,
    /// `None` if it is a folder.
    zip: Option<Output>,
    force: bool,
    /// The folders above it that we made, the deepest last.
    parents: Vec<PathBuf>,
    draft: Option<Draft>,
}

enum Draft {
    Zip(Output, Vec<u8>),
    Folder(TempDir),
}

impl Target {
    /// Without `force`, `path` must be a free name or, unless it is a zip's, an empty folder.
    pub fn claim(path: &Path, force: bool) -> Result<Self> {
        let is_zip = path.as_os_str().as_encoded_bytes().to_ascii_lowercase().ends_with(b".zip")
            && !path.is_dir();
        let mut target = Self {
            path: path.components().collect(),
            zip: None,
            force,
            parents: Vec::new(),
            draft: None,
        };
        let unusable = |folder: &Path| format!("cannot use {} as a folder", shown(folder));
        for parent in target.path.ancestors().skip(1).collect_vec().into_iter().rev() {
            if parent != Path::new("") && !parent.is_dir() {
                fs::create_dir(parent).with_context(|| unusable(parent))?;
                target.parents.push(parent.to_owned());
            }
        }
        if is_zip {
            target.zip = Some(Output::claim(path, force, None)?);
        } else if target.path.symlink_metadata().is_ok()
            && let Some(entry) = fs::read_dir(path).with_context(|| unusable(path))?.next()
        {
            ensure!(
                force,
                "{} is not empty, it holds {}: add --force to write the set among its files, and \
                 replace those of the same names",
                shown(path),
                shown(entry?.file_name().as_ref())
            );
        }
        Ok(target)
    }

    /// Prepares files, each given as a path within the target and a text. A folder ends in `/`.
    /// A zip also gets the `comment`.
    pub fn fill(&mut self, files: &[(String, String)], comment: &str) -> Result<()> {
        if let Some(output) = self.zip.take() {
            self.draft = Some(Draft::Zip(output, zipped(files, comment)?));
            return Ok(());
        }
        let cannot_write = |path: &Path| format!("cannot write {}", shown(path));
        let folder = self.draft_folder().with_context(|| cannot_write(&self.path))?;
        for (name, text) in files {
            interrupt::check()?;
            let path = folder.path().join(name);
            let write = || match name.ends_with('/') {
                true => fs::create_dir_all(&path),
                false => write_with_folders(&path, text.as_bytes()),
            };
            write().with_context(|| cannot_write(&self.path.join(name)))?;
        }
        self.draft = Some(Draft::Folder(folder));
        Ok(())
    }

    /// Puts the files in place.
    pub fn finish(mut self) -> Result<()> {
        interrupt::check()?;
        match self.draft.take().context("there are no files")? {
            Draft::Zip(output, bytes) => output.write(&bytes)?,
            Draft::Folder(folder) => self
                .move_in(folder.path())
                .with_context(|| format!("cannot write {}", shown(&self.path)))?,
        }
        self.parents.clear();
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
            let trial = beside.path().join("trial");
            if fs::rename(&inside, &trial).and_then(|()| fs::remove_dir(trial)).is_ok() {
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

impl Drop for Target {
    /// The error that brought us here matters more than any in cleaning up.
    fn drop(&mut self) {
        self.draft = None;
        self.parents.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}
