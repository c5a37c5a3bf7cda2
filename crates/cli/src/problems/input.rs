//! A file or standard input, under the name that messages call it.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use io_fast::{Position, SolveError};

use crate::problems::problem::{Problem, recognises};
use crate::support::failure::InputFault;
use crate::support::output::CANNOT_WRITE;
use crate::support::text::shown;

pub struct Input {
    name: String,
    source: Box<dyn Read>,
    pub is_terminal: bool,
    /// The first bytes that were read, for a second look: standard input cannot be read twice.
    pub head: Vec<u8>,
    /// How many of them to keep.
    pub head_limit: usize,
}

impl Input {
    /// Opens `path`, or standard input if it is absent or `-`.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let (name, is_terminal, source): (String, bool, Box<dyn Read>) = match path {
            Some(path) if path != Path::new("-") => {
                let name = shown(path);
                let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
                (name, file.is_terminal(), Box::new(file))
            }
            _ => ("<stdin>".to_owned(), io::stdin().is_terminal(), Box::new(io::stdin().lock())),
        };
        Ok(Self { name, source, is_terminal, head: Vec::new(), head_limit: 4096 })
    }

    pub fn fault(&self, at: Position, cause: impl Display) -> anyhow::Error {
        InputFault { name: self.name.clone(), at, cause: cause.to_string() }.into()
    }

    /// Adds this input's name to a core's error, and a hint if the input is the other problem's.
    pub fn blame<P: Problem>(&self, error: SolveError<P::Error>) -> anyhow::Error {
        let hint = || {
            let other = P::Other::NAME;
            let hint = format!(" (this looks like a {other} log: try `cli {other}`)");
            let mistaken = recognises::<P::Other>(&self.head) && !recognises::<P>(&self.head);
            if mistaken { hint } else { String::new() }
        };
        match error {
            SolveError::Format(at, fault) => self.fault(at, format!("{fault}{}", hint())),
            SolveError::Illegal(at, reason) => self.fault(at, format!("{reason}{}", hint())),
            SolveError::Read(error) => anyhow!(error).context(format!("cannot read {}", self.name)),
            SolveError::Write(error) => anyhow!(error).context(CANNOT_WRITE),
            other => anyhow!("{}: {other}", self.name),
        }
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.head.extend_from_slice(&buffer[..count.min(self.head_limit - self.head.len())]);
        Ok(count)
    }
}
