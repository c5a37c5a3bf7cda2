//! Events that are put by for a second reading, in little memory however many they are.

use std::io::{self, BufWriter, Seek, Write};

use anyhow::{Context, Result};
use itertools::Itertools;
use tempfile::SpooledTempFile;

use crate::contract::Problem;
use crate::streams::files::not_in_temporary_folder;

/// A longer text goes to a temporary file.
const BYTES_IN_MEMORY: usize = 1 << 18;

pub struct Transcript {
    /// A log of the plain events, or why they could not be kept.
    text: io::Result<BufWriter<SpooledTempFile>>,
    pub events: u32,
}

impl Transcript {
    /// For up to so many events as are `announced`.
    pub fn new<P: Problem>(settings: P::Settings, announced: u32) -> Self {
        let mut text = BufWriter::new(SpooledTempFile::new(BYTES_IN_MEMORY));
        Self {
            text: writeln!(text, "{}", P::header(settings, announced)).map(|()| text),
            events: 0,
        }
    }

    pub fn push<P: Problem>(&mut self, event: P::Event) {
        self.events += 1;
        if let Ok(Err(error)) = self.text.as_mut().map(|text| writeln!(text, "{event}")) {
            self.text = Err(error);
        }
    }

    pub fn read<P: Problem, T>(
        self,
        reader: impl FnOnce(&mut dyn Iterator<Item = P::Event>) -> T,
    ) -> Result<T> {
        let read = || -> Result<T> {
            let mut text = self.text?.into_inner()?;
            text.rewind()?;
            let (mut parser, ..) = P::open(text)?;
            let events = (0..self.events).map_while(|_| P::next_event(&mut parser).transpose());
            Ok(events.process_results(|mut events| reader(&mut events))?)
        };
        read().with_context(|| not_in_temporary_folder("keep the events"))
    }
}
