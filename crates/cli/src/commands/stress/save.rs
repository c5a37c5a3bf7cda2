//! Saves a counterexample without replacing any existing file.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;

use crate::case::Case;
use crate::errors::Error;
use crate::streams::files;

const STEM: &str = "counterexample";

/// Makes sure that the folder will take a file, before there is a case to lose. It leaves nothing.
pub fn prepare(folder: &Path) -> Result<()> {
    let nearest = folder.ancestors().find(|it| it.exists()).unwrap_or(Path::new("."));
    let named = if folder == Path::new("") { nearest } else { folder };
    files::draft(&nearest.join(STEM), b"\n")
        .map(drop)
        .context(Error::CannotSave { folder: named.into() })
}

/// Returns the paths of the input and its answers. Unless an earlier counterexample has the same
/// bytes, they are written under the first free name.
pub fn save(case: &Case, folder: &Path) -> Result<[PathBuf; 2]> {
    fs::create_dir_all(folder).context(Error::CannotWrite(folder.into()))?;
    let texts = [case.input.clone(), case.output()];
    if let Some(paths) = earlier(&texts, folder) {
        return Ok(paths);
    }
    let mut number = 1;
    loop {
        let suffix = if number == 1 { String::new() } else { format!("-{number}") };
        let paths = ["in", "out"].map(|kind| folder.join(format!("{STEM}{suffix}.{kind}")));
        let written = files::create(&paths[0], texts[0].as_bytes()).and_then(|()| {
            files::create(&paths[1], texts[1].as_bytes())
                .inspect_err(|_| drop(fs::remove_file(&paths[0])))
        });
        match written {
            Ok(()) => return Ok(paths),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(error).context(Error::CannotWrite(paths[0].clone())),
        }
    }
}

/// The files of a counterexample that holds just these `texts`.
fn earlier(texts: &[String; 2], folder: &Path) -> Option<[PathBuf; 2]> {
    let names =
        fs::read_dir(Path::new(".").join(folder)).ok()?.flatten().map(|entry| entry.file_name());
    let ours = names
        .filter(|name| name.as_encoded_bytes().starts_with(STEM.as_bytes()))
        .map(PathBuf::from)
        .sorted();
    let holds = |(path, text): (&PathBuf, &String)| {
        path.metadata().is_ok_and(|it| it.is_file() && it.len() == text.len() as u64)
            && fs::read(path).is_ok_and(|it| it == text.as_bytes())
    };
    let mut pairs =
        ours.map(|name| ["in", "out"].map(|kind| folder.join(&name).with_extension(kind)));
    pairs.find(|paths| paths.iter().zip(texts).all(holds))
}
