//! What `stress` and `score` share: the program on trial, and commands that try it again.

use std::ffi::OsString;

use anyhow::Result;
use itertools::Itertools;

use super::limits::LimitArgs;
use crate::contract::Statement;
use crate::runner::Runner;
use crate::text::shell::{command_line, this_program, word};

#[derive(clap::Args)]
pub struct Trial {
    #[command(flatten)]
    limits: LimitArgs,
    /// Your program and its arguments. No shell is involved
    #[arg(last = true, required = true, value_name = "COMMAND")]
    pub command: Vec<OsString>,
}

impl Trial {
    /// To be called before all else, as [`Runner::new`] demands.
    pub fn runner<P: Statement>(&self) -> Result<Runner> {
        Runner::new(&self.command, self.limits.of::<P>())
    }

    /// A line to paste, which gives the same program and limits to `subcommand` and its options.
    pub fn command_for(&self, subcommand: &str) -> String {
        let (cli, limits) = (command_line([this_program()]), self.limits.spelled());
        let program = self.command.iter().map(|it| word(it)).join(" ");
        format!("{cli} {subcommand}{limits} -- {program}")
    }
}
