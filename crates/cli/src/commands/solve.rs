//! `cli relay` and `cli banana`, which read a log and print its answers.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use super::outputs::OutArgs;
use crate::contract::Problem;
use crate::logs::input_error;
use crate::streams::Input;

#[derive(clap::Args, Default)]
pub struct Args {
    /// The input file. Without it, or with `-`, standard input is read
    file: Option<PathBuf>,
    #[command(flatten)]
    out: OutArgs,
}

/// A file is written only once all of the log has proved legal.
pub fn run<P: Problem>(args: &Args) -> Result<()> {
    let input = Input::open(args.file.as_deref())?;
    let solve = |answers: &mut dyn Write| {
        P::solve(input.text(), answers, input.is_terminal())
            .map_err(|error| input_error::<P>(&input, error))
    };
    let Some(file) = args.out.claim(Some(&input))? else {
        return solve(&mut io::stdout().lock());
    };
    let mut answers = Vec::new();
    solve(&mut answers)?;
    file.write(&answers)
}
