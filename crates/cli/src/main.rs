//! The command line. This crate's README is its manual, and the one above it has a map of these folders.

mod case;
mod commands;
mod contest;
mod contract;
mod diagnosis;
mod dice;
mod drawing;
mod judges;
mod judging;
mod languages;
mod logs;
mod packing;
mod problems;
mod process;
mod shrinking;
mod streams;
mod text;
mod workers;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    #[cfg(unix)]
    if let Some(code) = process::keeper::serve() {
        return code;
    }
    commands::Cli::parse().run().unwrap_or_else(|error| streams::report(&error))
}
