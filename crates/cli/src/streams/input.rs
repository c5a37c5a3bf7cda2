//! Opens a file or standard input, and keeps the name by which messages refer to it.

use std::cell::{Ref, RefCell};
use std::fmt::{self, Display, Formatter};
use std::fs::File;
use std::io::{self, BufReader, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;
use io_fast::Position;

use crate::errors::Error;
use crate::text::shown;

const HEAD_BYTES: usize = 4096;

/// Something wrong with the content of an input.
#[derive(Debug)]
pub struct InputFault {
    pub name: String,
    pub at: Position,
    pub cause: String,
}

impl Display for InputFault {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.name, self.at, self.cause)
    }
}

impl std::error::Error for InputFault {}

/// It is read through a shared reference, so that it can be asked about while a parser has it.
pub struct Input {
    pub name: String,
    /// `None` for standard input.
    file: Option<File>,
    /// The first bytes that were read, for a second look: standard input cannot be read twice.
    head: RefCell<Vec<u8>>,
}

impl Input {
    /// Opens `path`, or standard input if it is absent or `-`.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let path = path.filter(|&path| path != Path::new("-"));
        let name = path.map_or_else(|| "<stdin>".to_owned(), shown);
        let file =
            path.map(File::open).transpose().with_context(|| Error::CannotOpen(name.clone()))?;
        Ok(Self { name, file, head: RefCell::default() })
    }

    pub fn is_terminal(&self) -> bool {
        self.file.as_ref().map_or_else(|| io::stdin().is_terminal(), File::is_terminal)
    }

    /// Whether it is the regular file at `path`, under whatever name.
    pub fn is_file(&self, path: &Path) -> bool {
        let ours = match &self.file {
            Some(file) => file.try_clone().and_then(same_file::Handle::from_file),
            None => same_file::Handle::stdin(),
        };
        path.is_file()
            && matches!((ours, same_file::Handle::from_path(path)), (Ok(a), Ok(b)) if a == b)
    }

    /// What is left of it, as UTF-8.
    pub fn text(&self) -> Box<dyn Read + '_> {
        // The decoder first reads three bytes by themselves. A typed line may have only two, and
        // without a buffer they would be all of the head when a fault is found in them.
        if self.is_terminal() { Box::new(self) } else { Box::new(as_utf8(BufReader::new(self))) }
    }

    /// The first bytes that were read, as they were.
    pub fn head(&self) -> Ref<'_, Vec<u8>> {
        self.head.borrow()
    }

    pub fn fault(&self, at: Position, cause: impl Display) -> anyhow::Error {
        InputFault { name: self.name.clone(), at, cause: cause.to_string() }.into()
    }
}

/// Decodes `bytes` that start with UTF-16's byte-order mark, and passes any others through.
pub fn as_utf8(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).build(bytes)
}

impl Read for &Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = match self.file.as_ref() {
            Some(mut file) => file.read(buffer)?,
            None => io::stdin().read(buffer)?,
        };
        let mut head = self.head.borrow_mut();
        let kept = count.min(HEAD_BYTES - head.len());
        head.extend_from_slice(&buffer[..kept]);
        Ok(count)
    }
}
