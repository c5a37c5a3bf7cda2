//! `cli encrypt` and `cli decrypt`, which convert a relay log between T = 0 and T = 1.

use std::path::PathBuf;

use anyhow::Result;

use super::outputs::{self, OutArgs};
use crate::contract::Problem;
use crate::logs::{LogReader, input_error};
use crate::problems::relay::{Relay, Settings};
use crate::streams::Input;

#[derive(clap::Args)]
pub struct Args {
    /// The relay input file. Without it, or with `-`, standard input is read
    file: Option<PathBuf>,
    #[command(flatten)]
    out: OutArgs,
}

/// Writes nothing unless all of the log is legal.
pub fn run(args: &Args, encrypted: bool) -> Result<()> {
    let input = Input::open(args.file.as_deref())?;
    let output = args.out.claim(Some(&input))?;
    let refuse = |error| input_error::<Relay>(&input, error);
    let mut reader = LogReader::<Relay>::open(input.text()).map_err(refuse)?;
    let settings = Settings { encrypted, ..reader.settings };
    let mut text = format!("{}\n", Relay::header(settings, reader.announced));
    while let Some(event) = reader.next_event().map_err(refuse)? {
        Relay::write(Relay::recode(settings, event, &reader.state), &mut text);
        reader.check(event).map_err(refuse)?;
    }
    outputs::write(output, text)
}
