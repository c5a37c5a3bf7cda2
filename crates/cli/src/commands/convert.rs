//! `cli encrypt` and `cli decrypt`.

use std::path::PathBuf;

use anyhow::Result;

use crate::problems::input::Input;
use crate::problems::problem::Transcript;
use crate::problems::relay::Relay;
use crate::support::output::print;

#[derive(clap::Args)]
pub struct Args {
    /// The relay log; standard input if absent or `-`
    file: Option<PathBuf>,
}

pub fn run(args: &Args, encrypted: bool) -> Result<()> {
    let mut input = Input::open(args.file.as_deref())?;
    let (mut transcript, outcome) = Transcript::<Relay>::read(&mut input);
    outcome.map_err(|error| input.blame::<Relay>(error))?;
    transcript.log.settings.encrypted = encrypted;
    print(transcript.strict_text())
}
