//! An input that flushes an output before each read, for a peer that waits for each answer before it
//! sends more.

use std::error::Error;
use std::fmt::{self, Display, Formatter};
use std::io::{self, Read, Write};

use crate::writer::Writer;

/// An input that flushes a [`Writer`] before each read.
///
/// A flush that fails makes the read fail, and [`SolveError`](crate::SolveError) tells the two
/// apart again.
#[derive(Debug)]
pub struct Tied<R, W> {
    input: R,
    writer: Writer<W>,
}

impl<R: Read, W: Write> Tied<R, W> {
    /// Ties `input` to `output`.
    pub fn new(input: R, output: W) -> Self {
        Self { input, writer: Writer::new(output) }
    }

    /// The writer, which still needs a flush after the last read.
    #[inline]
    pub fn writer(&mut self) -> &mut Writer<W> {
        &mut self.writer
    }
}

impl<R: Read, W: Write> Read for Tied<R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.writer.flush().map_err(|error| io::Error::other(FlushFailure(error)))?;
        self.input.read(buffer)
    }
}

/// An error of the output that travels as one of the input.
#[derive(Debug)]
pub(crate) struct FlushFailure(pub(crate) io::Error);

impl Display for FlushFailure {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Error for FlushFailure {}
