//! A log that is yet to be made. It prints as the way to get it.

use std::fmt::{self, Display, Formatter};

use anyhow::{Result, ensure};

use super::problem::Log;
use super::reading::Reading;
use super::shape::{Generate, Shape};
use super::statement::Subtask;
use crate::support::shell::CLI;

pub enum Order<P: Generate> {
    /// The arguments that make `gen` print it.
    Shape { shape: &'static Shape<P>, subtask: Option<usize>, size: u32, seed: u64 },
    /// One of the statement's.
    Sample { number: usize, text: &'static str },
}

impl<P: Generate> Order<P> {
    pub fn build(&self) -> Result<Log<P>> {
        match *self {
            Self::Shape { shape, subtask, size, seed } => {
                let subtask = Subtask::numbered(subtask)?;
                let log = shape.build(subtask, size, seed);
                ensure!(subtask.admits(&log), "{self} breaks its limits: this is a bug");
                Ok(log)
            }
            Self::Sample { text, .. } => {
                let (mut reading, mut events) =
                    (Reading::<P, _>::open(text.as_bytes())?, Vec::new());
                reading.finish(|event| events.push(event))?;
                Ok(Log { settings: reading.settings, events })
            }
        }
    }

    /// Its name, and the weakness that it targets.
    pub fn aim(&self) -> (String, &'static str) {
        match self {
            Self::Shape { shape, .. } => (shape.name.to_owned(), shape.target),
            Self::Sample { number, .. } => (format!("sample-{number}"), "the statement's example"),
        }
    }
}

impl<P: Generate> Display for Order<P> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shape { shape, subtask, size, seed } => {
                write!(
                    f,
                    "{CLI} gen {} --shape {} --size {size} --seed {seed}",
                    P::NAME,
                    shape.name
                )?;
                subtask.map_or(Ok(()), |number| write!(f, " --subtask {number}"))
            }
            Self::Sample { number, .. } => write!(f, "the statement's sample {number}"),
        }
    }
}
