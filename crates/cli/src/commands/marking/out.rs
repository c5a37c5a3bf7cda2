//! The folder that gets a class's marks.

use std::fs;
use std::path::{self, Component, Path, PathBuf};

use anyhow::{Result, ensure};

use crate::streams::Target;
use crate::text::shown;

/// The first of `marks`, `marks-2` and so on that is free in the current folder.
pub fn free_folder() -> PathBuf {
    let mut number = 1;
    loop {
        let name =
            PathBuf::from(if number == 1 { "marks".to_owned() } else { format!("marks-{number}") });
        if name.symlink_metadata().is_err() {
            return name;
        }
        number += 1;
    }
}

/// Fails if `out` is within one of the `inputs`. There is no `--force`, with which an earlier report
/// would stay beside a new score.
pub fn claim(out: &Path, inputs: &[PathBuf]) -> Result<Target> {
    let (name, real) = (shown(out), resolved(out)?);
    for input in inputs {
        ensure!(
            !real.starts_with(resolved(input)?),
            "{name} is within {}, which is left as it is: name a folder outside it with --out",
            shown(input)
        );
    }
    let is_free =
        !real.exists() || fs::read_dir(&real).is_ok_and(|mut names| names.next().is_none());
    ensure!(is_free, "{name} is in use: name a new or empty folder");
    Target::claim(&real, false)
}

/// Where `path` leads, even through folders that do not exist yet.
fn resolved(path: &Path) -> Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in path::absolute(path)?.components() {
        match part {
            Component::ParentDir => drop(real.pop()),
            Component::Normal(name) => {
                real.push(name);
                real = real.canonicalize().unwrap_or(real);
            }
            root => real.push(root),
        }
    }
    Ok(real)
}
