//! The program on trial, ready to run.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::io;
use std::path::Path;

use anyhow::{Context, Result, anyhow};

use crate::case::Case;
use crate::diagnosis::{self, Checked, Diagnosis, start};
use crate::languages::{Built, Language, Source};
use crate::runner::{CannotStart, FailedRun, Judgement, Program, Runner, Verdict};
use crate::streams::files::not_in_temporary_folder;
use crate::streams::tell;

pub struct Entry {
    /// It comes first so that it is dropped first: a folder cannot be removed from under a program.
    runner: Runner,
    program: Program,
    built: Option<Built>,
    checked: Checked,
}

impl Entry {
    pub fn of_command(command: &[OsString], runner: Runner) -> Result<Self> {
        let (path, args) = command.split_first().context("no program was named")?;
        let program = Program { path: path.into(), args: args.to_vec(), ..Program::default() };
        start::check(&program)?;
        Ok(Self::new(runner, program, None))
    }

    /// Takes a source file or an executable. The inner error tells why a source does not compile.
    pub fn of_file(path: &Path, mut runner: Runner) -> Result<Result<Self, String>> {
        let Some(language) = Language::of(path) else {
            // Unlike a command, a bare name means the file in this folder.
            let mut files = [path.to_owned(), path.with_extension(EXE_EXTENSION)].into_iter();
            let file = files.find(|file| file.is_file() && file.file_stem() == path.file_stem());
            let path = file.map_or_else(|| path.to_owned(), |file| start::local(&file));
            start::check_age(&path);
            return Self::of_command(&[path.into()], runner).map(Ok);
        };
        let mut built = Source::open(path, language, runner.limits())?.build(&mut runner)?;
        tell(format_args!("compiled with: {}", built.source.renamed(&built.compilation.line)));
        Ok(match built.compilation.program.take() {
            Some(program) => Ok(Self::new(runner, program, Some(built))),
            None => Err(format!(
                "compile error:\n{}",
                diagnosis::first_errors(&built.compilation.messages, &built.source)
            )),
        })
    }

    fn new(mut runner: Runner, program: Program, built: Option<Built>) -> Self {
        start::check_static_size(&program.path, &mut runner);
        Self { runner, program, built, checked: Checked::default() }
    }

    /// Runs the program on a case. Fails on Ctrl-C, or if it cannot be started.
    pub fn judge(&mut self, case: &Case) -> Result<Judgement> {
        self.runner.judge(&self.program, case).map_err(|error| match error.downcast() {
            Ok(CannotStart(Some(code)))
                if self.built.is_some() && self.program.path.is_absolute() =>
            {
                anyhow!(io::Error::from_raw_os_error(code))
                    .context(not_in_temporary_folder("run a program"))
            }
            Ok(CannotStart(code)) => start::diagnose(&self.program, code),
            Err(error) => error,
        })
    }

    /// See [`Runner::reproduce`].
    pub fn reproduce(
        &mut self,
        earlier: &Verdict,
        case: &Case,
        is_hasty: bool,
    ) -> Result<Option<FailedRun>> {
        self.runner.reproduce(&self.program, earlier, case, is_hasty)
    }

    /// See [`diagnosis::diagnose`].
    pub fn diagnose(&mut self, run: &FailedRun, case: &Case, is_tiny: bool) -> Diagnosis {
        diagnosis::diagnose(
            run,
            case,
            is_tiny,
            (self.built.as_ref(), &mut self.checked),
            &mut self.runner,
        )
    }
}
