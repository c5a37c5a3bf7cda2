//! Runs a program as a judge would, and says what the run amounts to.
//!
//! It knows neither problem, and all that differs between systems is in [`system`].

mod compare;
mod input;
mod meter;
mod run;
mod system;
mod verdict;
mod watch;

use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;
use std::{fs, io};

use anyhow::{Context, Result};
use itertools::Itertools;
use tempfile::{TempDir, tempdir_in};

pub use self::compare::Difference;
use self::input::InputFile;
use self::run::Mishap;
pub use self::run::{Ending, Limits, Program, Run, Usage};
use self::system::Launcher;
pub use self::system::is_stack_overflow;
pub use self::verdict::{Excess, FailedRun, Verdict};
use crate::streams::files::{not_in_temporary_folder, temporary_folder};
use crate::streams::interrupt::{self, Interrupted};

pub struct Runner {
    limits: Limits,
    input: InputFile,
    /// It is dropped before `scratch`, so that nothing runs in a folder while that is removed.
    launcher: Launcher,
    scratch: Option<TempDir>,
}

/// With the system's error.
#[derive(Debug)]
pub struct CannotStart(io::Error);

impl Display for CannotStart {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for CannotStart {}

impl Runner {
    /// Must be called while this process is still small and has one thread: see [`Launcher`].
    pub fn new(limits: Limits) -> Result<Self> {
        system::prepare(limits).context("cannot run programs")?;
        Self::start(limits)
    }

    /// A second runner, for work that goes on beside this one's. It must be made as early.
    pub fn twin(&self) -> Result<Self> {
        Self::start(self.limits)
    }

    fn start(limits: Limits) -> Result<Self> {
        let input = InputFile::new().with_context(|| not_in_temporary_folder("create a file"))?;
        let launcher = Launcher::new(&input.file).context("cannot run programs")?;
        Ok(Self { limits, input, launcher, scratch: None })
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// A private folder that lasts as long as the runner. It is made on the first call, and from
    /// then on Ctrl-C is caught, so that it is always removed.
    pub fn scratch(&mut self) -> Result<PathBuf> {
        if let Some(scratch) = &self.scratch {
            return Ok(scratch.path().to_owned());
        }
        interrupt::listen()?;
        let made = tempdir_in(temporary_folder());
        let made = made.with_context(|| not_in_temporary_folder("create a folder"))?;
        Ok(self.scratch.insert(made).path().to_owned())
    }

    /// A new, empty folder for one run.
    pub fn fresh_folder(&mut self) -> Result<TempDir> {
        tempdir_in(self.scratch()?).with_context(|| not_in_temporary_folder("create a folder"))
    }

    /// Runs any program. Fails on Ctrl-C, or with [`CannotStart`].
    pub fn run(&mut self, program: &Program, input: &str, limits: Limits) -> Result<Run> {
        interrupt::check()?;
        self.input.fill(input).with_context(|| not_in_temporary_folder("write the input"))?;
        let mut program = program.clone();
        let mut fresh = None;
        if program.folder.is_none() {
            program.folder = Some(fresh.insert(self.fresh_folder()?).path().to_owned());
        }
        let outcome = self.launcher.run(&program, limits);
        // Whatever interrupted us may have reached the program too, so that run has no verdict.
        interrupt::check()?;
        let mut run = outcome.map_err(|mishap| match mishap {
            Mishap::CannotStart(code) => {
                let error =
                    code.map_or(io::ErrorKind::NotFound.into(), io::Error::from_raw_os_error);
                CannotStart(error).into()
            }
            Mishap::Interrupted => {
                interrupt::request();
                Interrupted.into()
            }
            Mishap::Other(cause) => anyhow::anyhow!("cannot watch the program: {cause}"),
        })?;
        run.is_input_unread = self.input.is_unread();
        let entries = fresh.iter().flat_map(fs::read_dir).flatten().flatten();
        run.files = entries.map(|entry| entry.file_name().into()).sorted().collect();
        Ok(run)
    }
}
