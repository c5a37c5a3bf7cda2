//! Runs a program within limits, and measures it. What the run amounts to is for `judging` to say.
//!
//! It knows neither problem, and all that differs between systems is in [`system`]. Any number of
//! threads may run programs at once.

mod input;
mod meter;
mod run;
mod system;
mod watch;

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;

use self::input::StandardInput;
pub use self::run::{CannotStart, Ending, Limits, OutputFile, Program, Run, Usage};
#[cfg(unix)]
pub use self::system::keeper;
pub use self::system::{describe, is_stack_overflow, prepare};
pub use self::watch::OUTPUT_LIMIT;
use crate::streams::files::{not_in_temporary_folder, scratch_folder};
use crate::streams::interrupt;

/// Runs a program on `input`. Fails on Ctrl-C, or with [`CannotStart`].
pub fn run(program: &Program, input: &str, limits: Limits) -> Result<Run> {
    interrupt::check()?;
    let fresh = scratch_folder()?;
    let folder = program.folder.as_deref().unwrap_or(fresh.path());
    let cannot_write = || not_in_temporary_folder("write the input");
    let mut stdin = match program.input_file() {
        Some(name) => fs::write(folder.join(name), input).and_then(|()| StandardInput::new("")),
        None => StandardInput::new(input),
    }
    .with_context(cannot_write)?;

    let outcome = system::run(&program.clone().in_folder(folder), &stdin.file, limits);
    // Whatever interrupted us may have reached the program too, so that run has no verdict.
    interrupt::check()?;

    let mut run = outcome?;
    run.is_input_unread = program.file_stem.is_none() && stdin.is_unread();
    run.output_file =
        program.output_file().map(|name| OutputFile { bytes: start_of(&folder.join(&name)), name });
    run.files = other_files(fresh.path(), program);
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
    let expected = [program.input_file(), program.output_file()];
    let names = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
    let others = names.filter(|name| expected.iter().flatten().all(|it| name != it.as_str()));
    others.map(PathBuf::from).sorted().collect()
}
