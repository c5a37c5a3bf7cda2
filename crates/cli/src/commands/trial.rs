//! What `stress` and `score` share: the program as it is named, and commands that try it again.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use itertools::Itertools;

use super::entry::Entry;
use super::limits::LimitArgs;
use crate::contract::Statement;
use crate::runner::Runner;
use crate::text::shell::{cli, word};

#[derive(clap::Args)]
pub struct Trial {
    #[command(flatten)]
    limits: LimitArgs,
    /// Your source file (C++, C, Java, Python or Rust), or an executable
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    program: Option<PathBuf>,
    /// In place of PROGRAM, a command and its arguments. No shell is involved
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

impl Trial {
    /// To be called before all else, as [`Runner::new`] demands.
    pub fn runner<P: Statement>(&self) -> Result<Runner> {
        Runner::new(self.limits.of::<P>())
    }

    /// The program, ready to run, or else a report on why it does not compile.
    pub fn enter(&self, runner: Runner) -> Result<Result<Entry, String>> {
        match &self.program {
            Some(path) => Entry::of_file(path, runner),
            None => Entry::of_command(&self.command, runner).map(Ok),
        }
    }

    /// A line to paste, which gives the same program and limits to `subcommand` and its options.
    pub fn command_for(&self, subcommand: &str) -> String {
        let program = match &self.program {
            Some(path) => word(path.as_os_str()),
            None => format!("-- {}", self.command.iter().map(|it| word(it)).join(" ")),
        };
        format!("{} {subcommand}{} {program}", cli(), self.limits.spelled())
    }
}
