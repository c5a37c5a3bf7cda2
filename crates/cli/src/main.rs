//! The command line: see this crate's README for the manual.

mod args;
mod banana;
mod dice;
mod explain;
mod failure;
mod generate;
mod input;
mod interrupt;
mod output;
mod pack;
mod problem;
mod relay;
mod solve;
mod statement;
mod stress;
mod text;
mod validate;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    args::Cli::parse().run().unwrap_or_else(|error| failure::report(&error))
}
