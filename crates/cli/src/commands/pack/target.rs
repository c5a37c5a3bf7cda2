//! A folder or a zip that is written wholly or not at all.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::archive::zipped;
use crate::streams::{files, interrupt};
use crate::text::shown;

/// Unless it is kept, dropping it removes what it made, and nothing else.
pub struct Target {
    path: PathBuf,
    is_zip: bool,
    /// The deepest first.
    made_folders: Vec<PathBuf>,
    made_files: Vec<PathBuf>,
}

impl Target {
    /// Makes sure that `path` is an empty folder, or a free name for a zip.
    pub fn claim(path: &Path) -> Result<Self> {
        let is_zip = path.as_os_str().as_encoded_bytes().to_ascii_lowercase().ends_with(b".zip")
            && !path.is_dir();
        let folder = path.parent().filter(|_| is_zip).unwrap_or(path);
        let missing = folder.ancestors().take_while(|folder| !folder.exists());
        let made_folders = missing.map(Path::to_owned).collect();
        let target = Self { path: path.to_owned(), is_zip, made_folders, made_files: Vec::new() };
        let unusable = || format!("cannot use {} as a folder", shown(folder));
        fs::create_dir_all(folder).with_context(unusable)?;
        if is_zip {
            ensure!(path.symlink_metadata().is_err(), "{} exists: name a new file", shown(path));
        } else {
            let is_empty = fs::read_dir(path).with_context(unusable)?.next().is_none();
            ensure!(is_empty, "{} is not empty: name a new or empty folder", shown(path));
        }
        Ok(target)
    }

    /// Writes files, each given as a name and a text.
    pub fn fill(&mut self, files: &[(String, String)]) -> Result<()> {
        if self.is_zip {
            return self.write(self.path.clone(), &zipped(files)?);
        }
        files.iter().try_for_each(|(name, text)| self.write(self.path.join(name), text.as_bytes()))
    }

    pub fn keep(mut self) {
        self.made_files.clear();
        self.made_folders.clear();
    }

    fn write(&mut self, path: PathBuf, bytes: &[u8]) -> Result<()> {
        interrupt::check()?;
        files::create(&path, bytes).with_context(|| format!("cannot write {}", shown(&path)))?;
        self.made_files.push(path);
        Ok(())
    }
}

impl Drop for Target {
    /// The error that brought us here matters more than any in cleaning up.
    fn drop(&mut self) {
        self.made_files.iter().for_each(|file| drop(fs::remove_file(file)));
        self.made_folders.iter().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}
