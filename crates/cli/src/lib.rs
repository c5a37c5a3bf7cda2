//! The command-line tool. This crate's README is its manual, and `crates/README.md` has a map of these
//! modules. They form a library only so that they can have unit tests, and are not meant for other
//! crates.

mod case;
mod commands;
mod contest;
mod contract;
mod diagnosis;
mod dice;
mod drawing;
mod errors;
mod failures;
mod judges;
mod judging;
mod languages;
mod logs;
mod marking;
mod packing;
mod problems;
mod process;
mod report;
mod sets;
mod streams;
mod text;
mod workers;

use std::process::ExitCode;

/// Carries out the command that this process was started with.
pub fn run() -> ExitCode {
    #[cfg(unix)]
    if let Some(code) = process::keeper::serve() {
        return code;
    }
    commands::Cli::read().run().unwrap_or_else(|error| report::exit_with(&error))
}

/// Runs the main page's Rust example as a test.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct MainPage;
