//! Where a command that makes a log puts it.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::contract::Problem;
use crate::logs::LogReader;
use crate::streams::files::Output;
use crate::streams::{Input, print};
use crate::text::shown;

#[derive(clap::Args)]
pub struct OutArgs {
    /// Write the log to this file, which unlike PowerShell's > keeps its bytes. It may replace
    /// only an earlier log
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl OutArgs {
    /// Fails if the log would replace the `input` that it is made from.
    pub fn spare(&self, input: &Input) -> Result<()> {
        let Some(path) = self.path() else { return Ok(()) };
        ensure!(!input.is_file(path), "{} is the input: name another file", shown(path));
        Ok(())
    }

    pub fn write<P: Problem>(&self, log: String) -> Result<()> {
        let Some(path) = self.path() else { return print(log) };
        let is_of_kind =
            |file: File| LogReader::<P, _>::open(file).and_then(|mut it| it.finish(drop)).is_ok();
        Output { path, kind: &format!("a {} log", P::NAME), is_of_kind }.write(log.as_bytes())
    }

    fn path(&self) -> Option<&Path> {
        self.out.as_deref().filter(|&path| path != Path::new("-"))
    }
}
