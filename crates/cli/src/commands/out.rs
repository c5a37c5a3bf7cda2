//! Where a command that makes a log or answers puts them.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::streams::files::Output;
use crate::streams::{Input, print};

#[derive(clap::Args)]
pub struct OutArgs {
    /// Write to this file, which unlike PowerShell's > keeps the bytes
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Let --out replace a file that exists
    #[arg(long, requires = "out")]
    force: bool,
}

impl OutArgs {
    /// The file to write, or `None` for standard output. See [`Output::claim`].
    pub fn claim(&self, input: Option<&Input>) -> Result<Option<Output>> {
        let path = self.out.as_deref().filter(|&path| path != Path::new("-"));
        path.map(|path| Output::claim(path, self.force, input)).transpose()
    }
}

pub fn write(output: Option<Output>, text: String) -> Result<()> {
    match output {
        Some(file) => file.write(text.as_bytes()),
        None => print(text),
    }
}
