//! `cli relay` and `cli banana`.

use std::io;
use std::path::PathBuf;

use anyhow::Result;

use crate::problems::input::Input;
use crate::problems::problem::Problem;

#[derive(clap::Args)]
pub struct Args {
    /// The log; standard input if absent or `-`
    file: Option<PathBuf>,
}

pub fn run<P: Problem>(args: &Args) -> Result<()> {
    let mut input = Input::open(args.file.as_deref())?;
    let interactive = input.is_terminal;
    P::solve(&mut input, io::stdout().lock(), interactive).map_err(|error| input.blame::<P>(error))
}
