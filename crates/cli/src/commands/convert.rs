//! `cli encrypt` and `cli decrypt`.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;

use crate::problems::blame::blame;
use crate::problems::problem::Problem;
use crate::problems::reading::Reading;
use crate::problems::relay::{Relay, Settings};
use crate::support::input::Input;
use crate::support::output::print;

#[derive(clap::Args)]
pub struct Args {
    /// The relay log; standard input if absent or `-`
    file: Option<PathBuf>,
}

/// Prints nothing unless all of the log is legal.
pub fn run(args: &Args, encrypted: bool) -> Result<()> {
    let input = Input::open(args.file.as_deref())?;
    let refuse = |error| blame::<Relay>(&input, error);
    let mut reading = Reading::<Relay, _>::open(&input).map_err(refuse)?;
    let settings = Settings { encrypted, ..reading.settings };
    let mut text = format!("{}\n", Relay::header(settings, reading.announced));
    while let Some(event) = reading.next_event().map_err(refuse)? {
        writeln!(text, "{}", Relay::recode(settings, event, &reading.state))?;
        reading.check(event).map_err(refuse)?;
    }
    print(text)
}
