//! A folder or a zip that is written wholly or not at all: it is built aside, and then moved.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use tempfile::{Builder, TempDir};

use super::archive::zipped;
use crate::streams::files::{self, UNFINISHED};
use crate::streams::interrupt;
use crate::text::shown;

/// Dropping it removes what it made and has not moved into place, and nothing else.
pub struct Target {
    path: PathBuf,
    is_zip: bool,
    /// The folders above it that we made, the deepest last.
    parents: Vec<PathBuf>,
    draft: Option<Draft>,
}

enum Draft {
    Zip(Vec<u8>),
    Folder(TempDir),
}

impl Target {
    /// Makes sure that `path` is a free name or, unless it is a zip's, an empty folder.
    pub fn claim(path: &Path) -> Result<Self> {
        let is_zip = path.as_os_str().as_encoded_bytes().to_ascii_lowercase().ends_with(b".zip")
            && !path.is_dir();
        let mut target =
            Self { path: path.components().collect(), is_zip, parents: Vec::new(), draft: None };
        let unusable = |folder: &Path| format!("cannot use {} as a folder", shown(folder));
        for parent in target.path.ancestors().skip(1).collect_vec().into_iter().rev() {
            if parent != Path::new("") && !parent.is_dir() {
                fs::create_dir(parent).with_context(|| unusable(parent))?;
                target.parents.push(parent.to_owned());
            }
        }
        if target.path.symlink_metadata().is_ok() {
            ensure!(!is_zip, "{} exists: name a new file", shown(path));
            let is_empty = fs::read_dir(path).with_context(|| unusable(path))?.next().is_none();
            ensure!(is_empty, "{} is not empty: name a new or empty folder", shown(path));
        }
        Ok(target)
    }

    /// Prepares files, each given as a path within the target and a text. A folder ends in `/`.
    pub fn fill(&mut self, files: &[(String, String)]) -> Result<()> {
        if self.is_zip {
            self.draft = Some(Draft::Zip(zipped(files)?));
            return Ok(());
        }
        let cannot_write = |path: &Path| format!("cannot write {}", shown(path));
        let folder = self.draft_folder().with_context(|| cannot_write(&self.path))?;
        for (name, text) in files {
            interrupt::check()?;
            let path = folder.path().join(name);
            let write = || match name.ends_with('/') {
                true => fs::create_dir_all(&path),
                false => fs::create_dir_all(path.with_file_name(""))
                    .and_then(|()| fs::write(&path, text)),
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
            Draft::Zip(bytes) => files::create(&self.path, &bytes),
            Draft::Folder(folder) => self.move_in(folder.path()),
        }
        .with_context(|| format!("cannot write {}", shown(&self.path)))?;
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
        let names: Vec<_> = fs::read_dir(draft)?.map_ok(|it| it.file_name()).try_collect()?;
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

impl Drop for Target {
    /// The error that brought us here matters more than any in cleaning up.
    fn drop(&mut self) {
        self.draft = None;
        self.parents.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}
