//! The command line: see this crate's README for the manual.

mod args;
mod banana;
mod failure;
mod input;
mod problem;
mod relay;
mod solve;
mod text;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    args::Cli::parse().run().unwrap_or_else(|error| failure::report(&error))
}
