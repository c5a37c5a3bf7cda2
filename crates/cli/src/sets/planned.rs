//! A planned log says where a log comes from. The log itself is made only when it is needed.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::contract::{Generate, Log, Shape, Subtask};
use crate::logs::{LogReader, read_legal};

#[derive(Clone)]
pub enum PlannedLog<P: Generate> {
    /// The arguments that make `gen` print it.
    Shape { shape: &'static Shape<P>, subtask: Option<usize>, size: u32, seed: u64 },
    /// One of the statement's.
    Sample { number: usize, text: &'static str },
    /// A contest's test.
    File(PathBuf),
    /// One of the subtask's fullest logs.
    Fullest(P::Extreme, Log<P>),
    /// The user's own, with its name.
    Given(String, Log<P>),
}

impl<P: Generate> PlannedLog<P> {
    pub fn build(&self) -> Result<Log<P>> {
        match *self {
            Self::Shape { shape, subtask, size, seed } => {
                let subtask = Subtask::numbered(subtask)?;
                let log = shape.build(subtask, size, seed);
                ensure!(
                    subtask.admits(&log),
                    "the shape {} breaks its limits: this is a bug",
                    shape.name
                );
                Ok(log)
            }
            Self::Sample { text, .. } => {
                let (mut reader, mut events) = (LogReader::<P>::open(text.as_bytes())?, Vec::new());
                reader.finish(|event| events.push(event))?;
                Ok(Log { settings: reader.settings, events })
            }
            Self::File(ref path) => Ok(read_legal(Some(path), P::WHOLE, false)?.log),
            Self::Fullest(_, ref log) | Self::Given(_, ref log) => Ok(log.clone()),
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
}
