//! The command line: see this crate's README for the manual.

mod commands;
mod problems;
mod runner;
mod support;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    commands::Cli::parse().run().unwrap_or_else(|error| support::failure::report(&error))
}
