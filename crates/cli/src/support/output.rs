//! What the user sees, without the panic that `println!` has for a closed pipe.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub const CANNOT_WRITE: &str = "cannot write to standard output";

pub fn print(text: impl Display) -> Result<()> {
    let mut stdout = io::stdout().lock();
    write!(stdout, "{text}").and_then(|()| stdout.flush()).context(CANNOT_WRITE)
}

/// A bar on standard error, if that is a terminal. It disappears when it is dropped.
pub fn progress_bar(length: u64, things: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {prefix} {wide_msg}");
    ProgressBar::new(length)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_prefix(things)
        .with_finish(ProgressFinish::AndClear)
}
