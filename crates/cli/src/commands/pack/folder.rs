//! A folder that is filled wholly or not at all.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::support::text::shown;

/// Unless it is kept, dropping it removes what it made, and nothing else.
pub struct Folder {
    path: PathBuf,
    /// The deepest first.
    made_folders: Vec<PathBuf>,
    made_files: Vec<PathBuf>,
}

impl Folder {
    /// Creates the folder, or makes sure that it is empty.
    pub fn claim(path: &Path) -> Result<Self> {
        let missing = path.ancestors().take_while(|folder| !folder.exists());
        let made_folders = missing.map(Path::to_owned).collect();
        let folder = Self { path: path.to_owned(), made_folders, made_files: Vec::new() };
        let mut entries = fs::create_dir_all(path)
            .and_then(|()| fs::read_dir(path))
            .with_context(|| format!("cannot use {} as a folder", shown(path)))?;
        ensure!(
            entries.next().is_none(),
            "{} is not empty: name a new or empty folder",
            shown(path)
        );
        Ok(folder)
    }

    pub fn write(&mut self, name: &str, text: &str) -> Result<()> {
        let path = self.path.join(name);
        let context = || format!("cannot write {}", shown(&path));
        let mut file = File::create_new(&path).with_context(context)?;
        self.made_files.push(path.clone());
        file.write_all(text.as_bytes()).with_context(context)
    }

    pub fn keep(mut self) {
        self.made_files.clear();
        self.made_folders.clear();
    }
}

impl Drop for Folder {
    /// The error that brought us here matters more than any in cleaning up.
    fn drop(&mut self) {
        self.made_files.iter().for_each(|file| drop(fs::remove_file(file)));
        self.made_folders.iter().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}
