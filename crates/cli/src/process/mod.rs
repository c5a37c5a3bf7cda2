//! Runs a program within limits, and measures it. The verdict is left to `judging`.
//!
//! This module knows neither problem. Everything that differs between operating systems is in
//! [`system`]. Any number of threads may run programs at once.

mod disk;
mod input;
mod meter;
mod run;
mod sandbox;
mod shortage;
mod system;
mod watch;

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;

pub use self::disk::check_for_room;
use self::input::InputFile;
pub use self::run::{
    CannotStart, Ending, Exit, Files, Limits, OutputFile, Program, Run, Usage, WindowsFault,
};
pub use self::sandbox::{Confinement, Sandbox};
pub use self::shortage::Resources;
#[cfg(unix)]
pub use self::system::keeper;
pub use self::system::{confinement, exit_of, prepare};
pub use self::watch::OUTPUT_LIMIT;
use crate::errors::Action;
use crate::streams::files::{failed_to, scratch_folder};

/// A disk that has no room for this may have refused a program's writes.
const LEAST_ROOM_BYTES: usize = 1 << 16;

/// Runs a program on `input`. Fails on Ctrl-C, on a full disk, or with [`CannotStart`].
pub fn run(program: &Program, input: &str, limits: Limits) -> Result<Run> {
    program.check_wanted()?;
    // The folder above a program's own holds nothing else.
    let (scratch, Files { input: input_file, output: output_file }) =
        (scratch_folder()?, &program.files);
    let fresh = scratch.path().join("run");
    let folder = program.folder.as_deref().unwrap_or(&fresh);
    let cannot_write = || failed_to(Action::WriteInput);
    fs::create_dir(&fresh).with_context(cannot_write)?;
    let path = input_file.as_ref().map(|name| folder.join(name));
    let mut given = InputFile::new(input, path.as_deref()).with_context(cannot_write)?;
    let empty = path.map(|_| InputFile::new("", None)).transpose().with_context(cannot_write)?;

    let stdin = &empty.as_ref().unwrap_or(&given).file;
    let outcome = system::run(&program.clone().in_folder(folder), stdin, limits);
    // Whatever interrupted us may have reached the program too, so that run has no verdict.
    program.check_wanted()?;

    let mut run = outcome?;
    run.is_input_unread = given.is_unread();
    run.output_file =
        output_file.clone().map(|name| OutputFile { bytes: start_of(&folder.join(&name)), name });
    run.files = other_files(&fresh, program);
    if output_file.is_some() || !run.files.is_empty() {
        check_for_room(LEAST_ROOM_BYTES).with_context(|| failed_to(Action::WriteOutput))?;
    }
    Ok(run)
}

/// Runs a compiler or one of its helpers. It gives `None` if that is not installed.
pub fn run_tool(tool: &Program, limits: Limits) -> Result<Option<Run>> {
    match run(&tool.clone().env("LANGUAGE", "en"), "", limits) {
        Err(error) if error.is::<CannotStart>() => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// As much of a regular file as shows whether it is past the output limit.
fn start_of(path: &Path) -> Option<Vec<u8>> {
    let file = path.is_file().then(|| File::open(path))?.ok()?;
    let mut bytes = Vec::new();
    file.take(OUTPUT_LIMIT as u64 + 1).read_to_end(&mut bytes).ok().map(|_| bytes)
}

/// The names in `folder`, but for the program's input and output.
fn other_files(folder: &Path, program: &Program) -> Vec<PathBuf> {
    let expected = [&program.files.input, &program.files.output];
    let names = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
    let others = names.filter(|name| expected.into_iter().flatten().all(|it| name != it.as_str()));
    others.map(PathBuf::from).sorted().collect()
}
