//! `cli relay` and `cli banana`.

use std::io;
use std::path::PathBuf;

use anyhow::Result;

use crate::contract::Problem;
use crate::logs::blame;
use crate::streams::Input;

#[derive(clap::Args)]
pub struct Args {
    /// The log; standard input if absent or `-`
    file: Option<PathBuf>,
}

pub fn run<P: Problem>(args: &Args) -> Result<()> {
    let input = Input::open(args.file.as_deref())?;
    P::solve(&input, io::stdout().lock(), input.is_terminal())
        .map_err(|error| blame::<P>(&input, error))
}
