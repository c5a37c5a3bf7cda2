//! Runs a user's program as a judge would, and says what the run amounts to.
//!
//! It knows neither problem, and all that differs between systems is in [`system`].

mod compare;
mod meter;
mod run;
mod system;
mod verdict;
mod watch;

use std::fmt::{self, Display, Formatter};
use std::fs::File;
use std::io::{self, Seek, Write};
use std::time::Duration;

use anyhow::{Context, Result};

pub use self::compare::Difference;
use self::run::Mishap;
pub use self::run::{Ending, Limits, Program, Run, Usage};
use self::system::Launcher;
pub use self::verdict::Verdict;
use crate::case::Case;
use crate::streams::files::not_in_temporary_folder;
use crate::streams::interrupt::{self, Interrupted};
use crate::streams::tell;
use crate::text::excerpt;

/// How much longer than its start a hasty run may take.
const HASTE: Duration = Duration::from_millis(150);

pub struct Runner {
    limits: Limits,
    /// The program's standard input. As on a judge it is a file, which may be read late or never.
    input: File,
    launcher: Launcher,
    /// The least CPU time that a case has taken, which is about what the program needs to start.
    start_up: Option<Duration>,
    /// Each of these warnings is given once.
    told_of_undefined_behaviour: bool,
    told_of_unknown_time: bool,
}

pub struct Judgement {
    /// `None` if the program passed.
    pub failure: Option<FailedRun>,
    pub usage: Usage,
}

pub struct FailedRun {
    pub verdict: Verdict,
    pub stderr: Vec<u8>,
}

/// With the system's error code, if it gave one.
#[derive(Debug)]
pub struct CannotStart(pub Option<i32>);

impl Display for CannotStart {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "cannot start the program")
    }
}

impl std::error::Error for CannotStart {}

impl Runner {
    /// Must be called while this process is still small and has one thread: see [`Launcher`].
    pub fn new(limits: Limits) -> Result<Self> {
        let input =
            tempfile::tempfile().with_context(|| not_in_temporary_folder("create a file"))?;
        let launcher = Launcher::new(&input, limits).context("cannot run programs")?;
        Ok(Self {
            limits,
            input,
            launcher,
            start_up: None,
            told_of_undefined_behaviour: false,
            told_of_unknown_time: false,
        })
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// Runs any program. Fails on Ctrl-C, or with [`CannotStart`].
    pub fn run(&mut self, program: &Program, input: &str, limits: Limits) -> Result<Run> {
        interrupt::check()?;
        self.offer(input).with_context(|| not_in_temporary_folder("write the input"))?;
        let outcome = self.launcher.run(program, limits);
        // Whatever interrupted us may have reached the program too, so that run has no verdict.
        interrupt::check()?;
        outcome.map_err(|mishap| match mishap {
            Mishap::CannotStart(code) => CannotStart(code).into(),
            Mishap::Interrupted => {
                interrupt::request();
                Interrupted.into()
            }
            Mishap::Other(cause) => anyhow::anyhow!("cannot watch the program: {cause}"),
        })
    }

    pub fn judge(&mut self, program: &Program, case: &Case) -> Result<Judgement> {
        self.judge_within(self.limits, program, case)
    }

    /// How the program fails on `case`, if that is like an `earlier` verdict.
    ///
    /// A limit must be broken by a margin, or a search for the smallest such case would end on one
    /// that fails only now and then. But if the run `is_hasty`, it is out of time soon after it has
    /// started: that is a guess at an endless loop, which the caller must confirm.
    pub fn reproduce(
        &mut self,
        program: &Program,
        earlier: &Verdict,
        case: &Case,
        is_hasty: bool,
    ) -> Result<Option<FailedRun>> {
        let Limits { time, mebibytes } = self.limits;
        let limits = match earlier {
            _ if is_hasty => {
                Limits { time: time.min(2 * self.start_up.unwrap_or_default() + HASTE), mebibytes }
            }
            Verdict::TimeLimit { .. } => Limits { time: time * 3 / 2, mebibytes },
            Verdict::MemoryLimit { .. } => Limits { time, mebibytes: mebibytes + 1 },
            _ => self.limits,
        };
        Ok(self
            .judge_within(limits, program, case)?
            .failure
            .filter(|it| it.verdict.is_like(earlier)))
    }

    fn judge_within(
        &mut self,
        mut limits: Limits,
        program: &Program,
        case: &Case,
    ) -> Result<Judgement> {
        let run = self.run(program, &case.input, limits)?;
        if !self.told_of_undefined_behaviour
            && let Some(line) = run
                .stderr
                .split(|&byte| byte == b'\n')
                .find(|line| String::from_utf8_lossy(line).contains(": runtime error: "))
        {
            self.told_of_undefined_behaviour = true;
            tell(format_args!(
                "warning: the program has undefined behaviour: {}",
                excerpt(line.trim_ascii_end())
            ));
        }
        if run.usage.cpu.is_none() && !std::mem::replace(&mut self.told_of_unknown_time, true) {
            tell("warning: this system reports no CPU time, so a run is stopped by the clock");
        }
        match run.ending {
            Ending::Success => self.start_up = self.start_up.into_iter().chain(run.usage.cpu).min(),
            // A stack ends at the memory limit, so no overflow breaks that by a margin.
            Ending::Failure(_) => limits.mebibytes = self.limits.mebibytes,
            _ => {}
        }
        let verdict = Verdict::of(&run, case, limits);
        let failure = verdict.map(|verdict| FailedRun { verdict, stderr: run.stderr });
        Ok(Judgement { failure, usage: run.usage })
    }

    fn offer(&mut self, text: &str) -> io::Result<()> {
        self.input.set_len(0)?;
        self.input.rewind()?;
        self.input.write_all(text.as_bytes())?;
        self.input.rewind()
    }
}
