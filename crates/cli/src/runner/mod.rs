//! Runs a user's program as a judge would, and says what the run amounts to.
//!
//! It knows neither problem, and all that differs between systems is in [`system`].

mod compare;
mod messages;
mod meter;
mod run;
mod start;
mod system;
mod verdict;
mod watch;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek, Write};

use anyhow::{Context, Result};

pub use self::compare::Difference;
pub use self::run::{Limits, Usage};
use self::run::{Mishap, Program};
use self::system::Launcher;
pub use self::verdict::Verdict;
use crate::case::Case;
use crate::streams::interrupt::{self, Interrupted};
use crate::streams::tell;

pub struct Runner {
    program: Program,
    limits: Limits,
    /// The program's standard input. As on a judge it is a file, which may be read late or never.
    input: File,
    launcher: Launcher,
    /// Each of these warnings is given once.
    told_of_undefined_behaviour: bool,
    told_of_unknown_time: bool,
}

pub struct Judgement {
    /// `None` if the program passed.
    pub verdict: Option<Verdict>,
    pub usage: Usage,
}

impl Runner {
    /// Must be called while this process is still small and has one thread: see [`Launcher`].
    pub fn new(command: &[OsString], limits: Limits) -> Result<Self> {
        let (path, args) = command.split_first().context("no program was named")?;
        let program = Program { path: path.into(), args: args.to_vec() };
        start::check(&program)?;
        let input = tempfile::tempfile().context("cannot create a temporary file")?;
        let launcher = Launcher::new(&program, &input, limits).context("cannot run programs")?;
        Ok(Self {
            program,
            limits,
            input,
            launcher,
            told_of_undefined_behaviour: false,
            told_of_unknown_time: false,
        })
    }

    /// Runs the program on a case. Fails on Ctrl-C, or if it cannot be started.
    pub fn judge(&mut self, case: &Case) -> Result<Judgement> {
        self.judge_within(self.limits, case)
    }

    /// The verdict on `case`, if it is of the same kind as an `earlier` one.
    ///
    /// A limit must be broken by a margin, or a search for the smallest such case would end on one
    /// that fails only now and then.
    pub fn reproduce(&mut self, earlier: &Verdict, case: &Case) -> Result<Option<Verdict>> {
        let Limits { time, mebibytes } = self.limits;
        let limits = match earlier {
            Verdict::TimeLimit { .. } => Limits { time: time * 3 / 2, mebibytes },
            Verdict::MemoryLimit { .. } => Limits { time, mebibytes: mebibytes + 1 },
            _ => self.limits,
        };
        Ok(self.judge_within(limits, case)?.verdict.filter(|verdict| verdict.is_like(earlier)))
    }

    /// What went wrong on `case`, in lines.
    pub fn describe(&self, verdict: &Verdict, case: &Case) -> String {
        format!("{}: {}", verdict.name(), verdict.details(case, self.limits))
    }

    fn judge_within(&mut self, limits: Limits, case: &Case) -> Result<Judgement> {
        interrupt::check()?;
        self.offer(&case.input).context("cannot write a temporary file")?;
        let outcome = self.launcher.run(limits);
        // Whatever interrupted us may have reached the program too, so that run has no verdict.
        interrupt::check()?;
        let run = outcome.map_err(|mishap| match mishap {
            Mishap::CannotStart(code) => start::diagnose(&self.program, code),
            Mishap::Interrupted => {
                interrupt::request();
                Interrupted.into()
            }
            Mishap::Other(cause) => anyhow::anyhow!("cannot watch the program: {cause}"),
        })?;
        if !self.told_of_undefined_behaviour
            && let Some(line) = messages::undefined_behaviour(&run.stderr)
        {
            self.told_of_undefined_behaviour = true;
            tell(format_args!("warning: the program has undefined behaviour: {line}"));
        }
        if run.usage.cpu.is_none() && !std::mem::replace(&mut self.told_of_unknown_time, true) {
            tell("warning: this system reports no CPU time, so a run is stopped by the clock");
        }
        Ok(Judgement { usage: run.usage, verdict: Verdict::of(&run, case, limits) })
    }

    fn offer(&mut self, text: &str) -> io::Result<()> {
        self.input.set_len(0)?;
        self.input.rewind()?;
        self.input.write_all(text.as_bytes())?;
        self.input.rewind()
    }
}
