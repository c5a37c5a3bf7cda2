//! The errors of reading a log, each with its line and column.

use std::error::Error;
use std::fmt::{self, Display, Formatter};
use std::io;

use crate::limits::{LONGEST_GAP, LONGEST_TOKEN};
use crate::tied::FlushFailure;

/// The two byte-order marks of UTF-16, as they are quoted.
const UTF_16: [&str; 2] = [r"\xff\xfe", r"\xfe\xff"];

/// A place in the input. Both parts count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The line. LF, CRLF and CR each end one.
    pub line: u64,
    /// The column, in characters. A byte-order mark is not one.
    pub column: u64,
}

impl Display for Position {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// A way in which text breaks its format. Quoted text is already escaped and cut short.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Fault {
    /// The input holds nothing but blanks.
    Empty,
    /// `text` stands where the number `name` should.
    NotANumber { name: &'static str, text: String },
    /// The number `name` starts with `text` and has more than 64 digits.
    TooLong { name: &'static str, text: String },
    /// The number `name` reads `value`, which is not in `min..=max`.
    OutOfRange { name: &'static str, value: String, min: u64, max: u64 },
    /// The line ends before the number `name`.
    Missing { name: &'static str },
    /// An event starts with `value`, which is not in `1..=kinds`.
    UnknownKind { value: String, kinds: u64 },
    /// The input ends after `found` of the `expected` events.
    TooFewEvents { expected: u32, found: u32 },
    /// The input goes on with `text` after the `expected` events.
    TooManyEvents { expected: u32, text: String },
    /// More than 2²⁴ spaces and line ends follow one another.
    TooManyBlanks,
}

impl Display for Fault {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(f, "the input is empty: it must start with m, the event count"),
            Self::NotANumber { text, .. } if UTF_16.iter().any(|mark| text.starts_with(mark)) => {
                write!(f, "this is UTF-16's byte-order mark: save the input as UTF-8")
            }
            Self::NotANumber { name, text } => {
                write!(f, "{name} must be a number in plain digits, but is \"{text}\"")
            }
            Self::TooLong { name, text } => {
                write!(f, "{name} is \"{text}\", which is longer than {LONGEST_TOKEN} characters")
            }
            Self::OutOfRange { name, value, min, max } => {
                write!(f, "{name} is {value}, but must be from {min} to {max}")
            }
            Self::Missing { name } => write!(f, "{name} is missing: the line ends before it"),
            Self::UnknownKind { value, kinds } => {
                write!(f, "unknown event kind {value}: the kinds are 1 to {kinds}")
            }
            Self::TooFewEvents { expected, found } => {
                write!(f, "too few events: m is {expected}, but the input ends after {found}")
            }
            Self::TooManyEvents { expected, text } => {
                write!(f, "too many events: m is {expected}, but the input goes on with \"{text}\"")
            }
            Self::TooManyBlanks => {
                write!(f, "more than {LONGEST_GAP} spaces and line ends in a row start here")
            }
        }
    }
}

/// Why a [`Reader`](crate::Reader) could not supply a number.
#[derive(Debug)]
#[non_exhaustive]
pub enum ReadError {
    /// The input could not be read.
    Io(io::Error),
    /// The text at that place breaks the format.
    Format(Position, Fault),
}

impl Display for ReadError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::Format(at, fault) => write!(f, "{at}: {fault}"),
        }
    }
}

impl Error for ReadError {}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// Why a log could not be answered to its end. `E` is the problem's own reason to refuse an event.
#[derive(Debug)]
#[non_exhaustive]
pub enum SolveError<E> {
    /// The input could not be read.
    Read(io::Error),
    /// The answers could not be written.
    Write(io::Error),
    /// The text at that place breaks the format.
    Format(Position, Fault),
    /// The event at that place is well formed, but breaks the problem's rules.
    Illegal(Position, E),
}

impl<E: Display> Display for SolveError<E> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Read(error) => write!(f, "cannot read the input: {error}"),
            Self::Write(error) => write!(f, "cannot write the answers: {error}"),
            Self::Format(at, fault) => write!(f, "{at}: {fault}"),
            Self::Illegal(at, reason) => write!(f, "{at}: {reason}"),
        }
    }
}

impl<E: Error> Error for SolveError<E> {}

impl<E> From<ReadError> for SolveError<E> {
    #[cold]
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Format(at, fault) => Self::Format(at, fault),
            ReadError::Io(error) => match error.downcast::<FlushFailure>() {
                Ok(FlushFailure(error)) => Self::Write(error),
                Err(error) => Self::Read(error),
            },
        }
    }
}
