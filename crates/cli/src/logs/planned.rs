//! A log that is yet to be made.

use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::{LogReader, read_legal};
use crate::contract::{Generate, Log, Shape, Subtask};
use crate::text::shell::cli;
use crate::text::shown;

/// It prints as the way to get it.
#[derive(Clone)]
pub enum PlannedLog<P: Generate> {
    /// The arguments that make `gen` print it.
    Shape { shape: &'static Shape<P>, subtask: Option<usize>, size: u32, seed: u64 },
    /// One of the statement's.
    Sample { number: usize, text: &'static str },
    /// A contest's test.
    File(PathBuf),
}

impl<P: Generate> PlannedLog<P> {
    pub fn build(&self) -> Result<Log<P>> {
        match *self {
            Self::Shape { shape, subtask, size, seed } => {
                let subtask = Subtask::numbered(subtask)?;
                let log = shape.build(subtask, size, seed);
                ensure!(subtask.admits(&log), "{self} breaks its limits: this is a bug");
                Ok(log)
            }
            Self::Sample { text, .. } => {
                let (mut reader, mut events) = (LogReader::<P>::open(text.as_bytes())?, Vec::new());
                reader.finish(|event| events.push(event))?;
                Ok(Log { settings: reader.settings, events })
            }
            Self::File(ref path) => Ok(read_legal(Some(path), P::WHOLE, false)?.log),
        }
    }

    /// Its shape, if it is generated.
    pub fn shape(&self) -> Option<&'static Shape<P>> {
        if let Self::Shape { shape, .. } = *self { Some(shape) } else { None }
    }

    /// The log of the same shape and seed with another `size`, if it is generated.
    pub fn resized(&self, size: u32) -> Option<Self> {
        let Self::Shape { shape, subtask, seed, .. } = *self else { return None };
        Some(Self::Shape { shape, subtask, size, seed })
    }

    /// Its name, and the weakness that it targets.
    pub fn aim(&self) -> (String, &'static str) {
        match self {
            Self::Shape { shape, .. } => (shape.name.to_owned(), shape.target),
            Self::Sample { number, .. } => (format!("sample-{number}"), "the statement's example"),
            Self::File(path) => (shown(path), ""),
        }
    }
}

impl<P: Generate> Display for PlannedLog<P> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shape { shape, subtask, size, seed } => {
                write!(
                    f,
                    "{} gen {} --shape {} --size {size} --seed {seed}",
                    cli(),
                    P::NAME,
                    shape.name
                )?;
                subtask.map_or(Ok(()), |number| write!(f, " --subtask {number}"))
            }
            Self::Sample { number, .. } => write!(f, "the statement's sample {number}"),
            Self::File(path) => write!(f, "{}", shown(path)),
        }
    }
}
