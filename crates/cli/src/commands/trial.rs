//! What `stress` and `score` share: the program as it is named, and commands that try it again.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use itertools::Itertools;

use super::limits::LimitArgs;
use super::submission::Submission;
use crate::contract::Statement;
use crate::judges::JudgeName;
use crate::runner::Runner;
use crate::text::shell::{cli, word};

#[derive(clap::Args)]
pub struct Trial {
    /// The judge whose compilers and rules apply; lemon is LemonLime
    #[arg(long, value_enum, default_value_t = JudgeName::Luogu)]
    judge: JudgeName,
    #[command(flatten)]
    limits: LimitArgs,
    /// The path of your source file (C++, C, Java, Python or Rust), or of an executable
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    program: Option<PathBuf>,
    /// In place of PROGRAM, a command and its arguments. It runs in the current folder, with no shell
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

impl Trial {
    /// To be called before all else, as [`Runner::new`] demands.
    pub fn runner<P: Statement>(&self) -> Result<Runner> {
        Runner::new(self.limits.of::<P>())
    }

    /// The program, ready to run, or else a report on why it does not compile.
    pub fn submit(&self, runner: Runner) -> Result<Result<Submission, String>> {
        let judge = self.judge.rules();
        match &self.program {
            Some(path) => Submission::of_file(path, judge, runner),
            None => Submission::of_command(&self.command, judge, runner).map(Ok),
        }
    }

    /// A line to paste, which gives the same program, judge and limits to `subcommand` and its options.
    pub fn command_for(&self, subcommand: &str) -> String {
        let program = match &self.program {
            Some(path) => word(path.as_os_str()),
            None => format!("-- {}", self.command.iter().map(|it| word(it)).join(" ")),
        };
        let judge = self.judge.to_possible_value().filter(|_| self.judge != JudgeName::Luogu);
        let judge = judge.map(|it| format!(" --judge {}", it.get_name())).unwrap_or_default();
        format!("{} {subcommand}{judge}{} {program}", cli(), self.limits.spelled())
    }
}
