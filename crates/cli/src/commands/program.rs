//! The options that `stress` and `score` share: which program is judged, and how.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::rules::RuleArgs;
use crate::contest::Task;
use crate::contract::{Generate, Statement};
use crate::errors::Error;
use crate::judges::JudgeName;
use crate::judging::{Submission, Submitted};
use crate::languages::{Conditions, Rejection};
use crate::process;
use crate::report::commands::Trial;
use crate::report::failure;
use crate::streams::{eprint, interrupt};

#[derive(clap::Args)]
pub struct ProgramArgs {
    /// The judge whose rules apply. lemon means LemonLime [default: luogu, but lemon if --file-io is
    /// given]
    #[arg(long, value_enum)]
    judge: Option<JudgeName>,
    #[command(flatten)]
    rules: RuleArgs,
    /// The path of your source file (C++, C, Java, Python or Rust), or of an executable. `score` also
    /// takes a contest, or a folder that holds a class as NAME.cpp, NAME/PROBLEM.cpp or
    /// NAME/PROBLEM/PROBLEM.cpp
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    pub program: Option<PathBuf>,
    /// A command and its arguments, to run instead of PROGRAM. It runs in the current folder, without a
    /// shell
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

impl ProgramArgs {
    pub fn conditions<P: Statement>(&self) -> Result<Conditions> {
        let usual = if self.rules.file_io { JudgeName::Lemon } else { JudgeName::Luogu };
        self.rules.conditions::<P>(self.judge.unwrap_or(usual))
    }

    /// The first option that was given, and that differs from what a contest's `task` says.
    pub fn contradiction<P: Generate>(&self, task: &Task<P>) -> Option<&'static str> {
        let judge = self.judge.filter(|&judge| judge != task.conditions.judge.id);
        judge.map(|_| "--judge").or(self.rules.contradiction(task))
    }

    /// Makes this process ready to run programs, and returns the conditions that they get.
    pub fn prepare<P: Statement>(&self) -> Result<Conditions> {
        let conditions = self.conditions::<P>()?;
        process::prepare(conditions.limits).context(Error::CannotWatch)?;
        interrupt::listen()?;
        Ok(conditions)
    }

    /// Builds the program, and tells how.
    pub fn build(&self, conditions: Conditions) -> Result<Result<Submission, Rejection>> {
        let submitted = match &self.program {
            Some(path) => Submitted::file(path, conditions)?,
            None => Submitted::command(&self.command, conditions)?,
        };
        eprint(failure::preface(&submitted.preface).trim_end());
        Ok(submitted.submission)
    }

    /// The same program, judge and rules, for another command.
    pub fn trial<P: Statement>(&self) -> Trial {
        let program = match &self.program {
            Some(path) => vec![path.into()],
            None => [&["--".into()], &self.command[..]].concat(),
        };
        Trial {
            problem: P::NAME,
            rules: self.rules.given(self.judge),
            program,
            is_handed_on: false,
        }
    }
}
