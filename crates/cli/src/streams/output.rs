//! What the user sees, without the panic that `println!` has for a closed pipe.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::interrupt::{Interrupted, unless_stuck};

pub const CANNOT_WRITE: &str = "cannot write to standard output";

/// Prints on standard output. A reader who has left is no failure: the work stands without one.
pub fn print(text: impl Into<String>) -> Result<()> {
    let text = text.into();
    let write = move || io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush());
    match unless_stuck(write) {
        Err(error) if is_closed_pipe(&error) => Ok(()),
        Err(error) if error.is::<Interrupted>() => Err(error),
        outcome => outcome.context(CANNOT_WRITE),
    }
}

/// Prints a line on standard error. If that fails there is nowhere left to say so.
pub fn eprint(message: impl Display) {
    let line = format!("{message}\n");
    let _ = unless_stuck(move || io::stderr().write_all(line.as_bytes()));
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

/// A bar on standard error, if that is a terminal. It disappears when it is dropped.
pub fn progress_bar(length: u64, things: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {prefix} {wide_msg}");
    ProgressBar::new(length)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_prefix(things)
        .with_finish(ProgressFinish::AndClear)
}
