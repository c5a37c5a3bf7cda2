//! Prints to the user. Unlike `println!`, it does not panic if the pipe is closed.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::sync::Mutex;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::errors::{Counted, Error, Notice};

/// Prints on standard output. A reader who has left is no failure: the work stands without one.
pub fn print(text: impl AsRef<str>) -> Result<()> {
    match io::stdout().write_all(text.as_ref().as_bytes()).and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context(Error::CannotPrint),
    }
}

/// Prints a line on standard error. If that fails there is nowhere left to say so.
pub fn eprint(message: impl Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// The same for a notice that every run might give.
pub fn notify_once(notice: Notice) {
    static GIVEN: Mutex<Vec<Notice>> = Mutex::new(Vec::new());
    if let Ok(mut given) = GIVEN.lock()
        && !given.contains(&notice)
    {
        eprint(&notice);
        given.push(notice);
    }
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

/// A bar on standard error, if that is a terminal. It disappears when it is dropped.
pub fn progress_bar(length: usize, counted: Counted) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {prefix} {wide_msg}");
    ProgressBar::new(length as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_prefix(counted.to_string())
        .with_finish(ProgressFinish::AndClear)
}
