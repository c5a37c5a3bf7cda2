//! The command line. This crate's README is its manual, and has a map of these folders.

mod case;
mod commands;
mod contract;
mod diagnosis;
mod dice;
mod drawing;
mod judges;
mod languages;
mod logs;
mod problems;
mod runner;
mod streams;
mod text;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    #[cfg(unix)]
    streams::interrupt::outlive_the_file_limit();
    commands::Cli::parse().run().unwrap_or_else(|error| streams::report(&error))
}
