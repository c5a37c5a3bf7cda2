//! `cli encrypt` and `cli decrypt`.

use std::path::PathBuf;

use anyhow::Result;

use super::Relay;
use crate::input::Input;
use crate::output::print;
use crate::problem::Transcript;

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
