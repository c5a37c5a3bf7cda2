//! A counterexample on disk.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::case::Case;
use crate::streams::files;
use crate::text::shown;

/// Makes sure that the folder will take a file, before there is a case to lose. It leaves nothing.
pub fn prepare(folder: &Path) -> Result<()> {
    let nearest = folder.ancestors().find(|it| it.exists()).unwrap_or(Path::new("."));
    files::draft(&nearest.join("counterexample.in"), b"\n").map(drop).with_context(|| {
        format!(
            "cannot write a counterexample to {} (name another folder with --out)",
            shown(if folder == Path::new("") { nearest } else { folder })
        )
    })
}

/// Writes the input and its answers under the first free name, and returns both paths. If it
/// `is_a_retry`, files that hold just these will do.
pub fn save(case: &Case, folder: &Path, is_a_retry: bool) -> Result<[PathBuf; 2]> {
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", shown(folder)))?;
    let mut number = 1;
    loop {
        let suffix = if number == 1 { String::new() } else { format!("-{number}") };
        let paths = ["in", "out"].map(|kind| folder.join(format!("counterexample{suffix}.{kind}")));
        let holds = |path: &Path, text: &str| {
            path.is_file() && fs::read(path).is_ok_and(|it| it == text.as_bytes())
        };
        if is_a_retry && holds(&paths[0], &case.input) && holds(&paths[1], &case.output()) {
            return Ok(paths);
        }
        let written = files::create(&paths[0], case.input.as_bytes()).and_then(|()| {
            files::create(&paths[1], case.output().as_bytes())
                .inspect_err(|_| drop(fs::remove_file(&paths[0])))
        });
        match written {
            Ok(()) => return Ok(paths),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            Err(error) => {
                return Err(error).with_context(|| format!("cannot write {}", shown(&paths[0])));
            }
        }
    }
}
