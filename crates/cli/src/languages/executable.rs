//! Checks and copies an executable that the user has built.

use std::env::consts::EXE_EXTENSION;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail, ensure};

use super::Language;
use super::compiler::in_environment_of;
use crate::errors::{Action, Error};
use crate::judges::Judge;
use crate::process::{self, Limits, Program};
use crate::streams::files::failed_to;
use crate::text::word;

/// Copies the executable at `path` into `scratch`, so that building it again changes no run.
pub fn copied(path: &Path, judge: &Judge, scratch: &Path) -> Result<Program> {
    // On Windows, `main` also means `main.exe`.
    let suffixed = path.with_extension(EXE_EXTENSION);
    let path = if path.extension().is_none() && !path.is_file() && suffixed.is_file() {
        &suffixed
    } else {
        path
    };
    let cannot_start = || Error::CannotStart(path.into());
    let facts = path.metadata().with_context(cannot_start)?;
    ensure!(facts.is_file(), Error::NotRegular(path.into()));

    let mut head = Vec::new();
    File::open(path)
        .and_then(|it| it.take(256).read_to_end(&mut head))
        .with_context(cannot_start)?;
    let is_script = head.starts_with(b"#!");
    ensure!(
        is_script || head.contains(&0),
        Error::NotAProgram { path: path.into(), languages: Language::list() }
    );
    if !is_script && let Some(source) = newer_source(path, facts.modified()?) {
        let source = word(source.as_os_str());
        bail!(Error::OlderThanSource { executable: path.into(), source });
    }

    let copy = scratch.join(path.file_name().unwrap_or_default());
    fs::copy(path, &copy).with_context(|| failed_to(Action::CopyProgram))?;
    let limits_address_space = judge.cpp.limits_address_space && !is_script;
    let mut program =
        in_environment_of(judge, Program { limits_address_space, ..Program::new(copy) });
    if cfg!(windows) {
        // There the DLLs beside a program are part of it.
        let mut folders = std::path::absolute(path)?.with_file_name("").into_os_string();
        folders.extend([";".into(), std::env::var_os("PATH").unwrap_or_default()]);
        program = program.env("PATH", folders);
    }
    Ok(program)
}

/// The bytes of an executable's code and static data. It asks `size`, which comes with every C++
/// compiler, and gives `None` without that, or for a file that is no executable.
pub fn static_bytes(path: &Path) -> Result<Option<u64>> {
    let size = Program::new("size").args([std::path::absolute(path)?]);
    let limits = Limits::for_tool(10, 1024);
    let Some(run) = process::run_tool(&size, limits)? else { return Ok(None) };
    // Below a heading, its first three columns are the code and two kinds of data.
    let table = String::from_utf8_lossy(&run.stdout);
    let Some(row) = table.lines().nth(1) else { return Ok(None) };
    Ok(row.split_whitespace().take(3).map(|column| column.parse::<u64>().ok()).sum())
}

/// A source of the same name beside `executable`, which has changed since that was `built`.
fn newer_source(executable: &Path, built: SystemTime) -> Option<PathBuf> {
    let neighbours = fs::read_dir(Path::new(".").join(executable).parent()?).ok()?.flatten();
    let mut paths = neighbours.map(|entry| executable.with_file_name(entry.file_name()));
    paths.find(|path| {
        Language::of(path).is_some_and(Language::is_native)
            && [executable.file_name(), executable.file_stem()].contains(&path.file_stem())
            && path.metadata().and_then(|it| it.modified()).is_ok_and(|changed| changed > built)
    })
}
