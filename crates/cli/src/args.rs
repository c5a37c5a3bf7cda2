//! The subcommands, and which function serves each.

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::banana::Banana;
use crate::relay::Relay;
use crate::solve;

/// Solvers and tools for two judge problems: relay (CCF CSP 202109-5) and banana (Luogu P11488)
#[derive(Parser)]
#[command(name = "cli", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  cli relay < input

Exit codes: 0 success, 1 the input is at fault, 2 wrong usage or an I/O failure.";

#[derive(Subcommand)]
enum Command {
    /// Answer a relay log
    #[command(after_help = "Example:\n  cli relay fixtures/relay/sample-1.in")]
    Relay(solve::Args),
    /// Answer a banana log
    #[command(after_help = "Example:\n  cli banana fixtures/banana/sample-1.in")]
    Banana(solve::Args),
}

impl Cli {
    pub fn run(self) -> Result<ExitCode> {
        match self.command {
            Command::Relay(args) => solve::run::<Relay>(&args)?,
            Command::Banana(args) => solve::run::<Banana>(&args)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
