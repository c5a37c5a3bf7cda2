//! The log format: one parser, and one printer in the form of [`Display`].
//!
//! The header is m alone, a plain number.

use std::fmt::{self, Display, Formatter};
use std::io::Read;

use io_fast::{Countdown, Position, Reader};

use crate::{Error, MAX_EVENTS, MAX_NODES, SolveError, Tree};

/// One line of a log. It prints as that line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Event {
    /// `1 x l k`: `count` chains of `length` nodes are hung from `node`.
    Grow { node: u64, length: u64, count: u64 },
    /// `2 x`: `node` and everything below it are removed.
    Cut { node: u64 },
    /// `3`: what is the largest number of nodes at one depth?
    Query,
}

impl Event {
    /// Carries out the event, and returns its answer if it has one.
    ///
    /// # Errors
    ///
    /// Fails, changing nothing, if `tree` refuses it.
    pub fn apply(self, tree: &mut Tree) -> Result<Option<u64>, Error> {
        match self {
            Self::Grow { node, length, count } => tree.grow(node, length, count).map(|_| None),
            Self::Cut { node } => tree.cut(node).map(|_| None),
            Self::Query => Ok(Some(tree.fullest().count)),
        }
    }
}

impl Display for Event {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Grow { node, length, count } => write!(f, "1 {node} {length} {count}"),
            Self::Cut { node } => write!(f, "2 {node}"),
            Self::Query => write!(f, "3"),
        }
    }
}

/// Reads a log one event at a time, in constant memory. Whether nodes exist is for a [`Tree`]
/// to say.
#[derive(Debug)]
pub struct Parser<R> {
    pub(crate) reader: Reader<R>,
    pub(crate) countdown: Countdown,
}

impl<R: Read> Parser<R> {
    /// Reads the header.
    ///
    /// # Errors
    ///
    /// Fails if `input` does, or m is missing or out of range.
    pub fn new(input: R) -> Result<Self, SolveError> {
        let mut reader = Reader::new(input);
        let countdown = Countdown::read(&mut reader, MAX_EVENTS)?;
        Ok(Self { reader, countdown })
    }

    /// m, the number of events that the header announced.
    pub fn events(&self) -> u32 {
        self.countdown.expected()
    }

    /// Reads the next event, or makes sure that the input ends after the last.
    ///
    /// # Errors
    ///
    /// Fails if the input does, or breaks the format.
    pub fn next_event(&mut self) -> Result<Option<Event>, SolveError> {
        let Some(kind) = self.countdown.next_kind(&mut self.reader, 3)? else { return Ok(None) };
        if kind == 3 {
            return Ok(Some(Event::Query));
        }
        // Node 0 is let through, for the tree to say that it never existed.
        let node = self.reader.field("x", 0..=MAX_NODES)?;
        if kind == 2 {
            return Ok(Some(Event::Cut { node }));
        }
        let length = self.reader.field("l", 1..=MAX_NODES)?;
        let count = self.reader.field("k", 1..=MAX_NODES)?;
        Ok(Some(Event::Grow { node, length, count }))
    }

    /// Where the latest event starts, or the header if there has been none.
    pub fn position(&self) -> Position {
        self.reader.position(0)
    }

    /// Places a tree's refusal of the latest event at the operand that caused it.
    #[cold]
    pub fn blame(&self, error: Error) -> SolveError {
        let operand = match error {
            Error::NeverExisted { .. } | Error::WasCut { .. } | Error::CutRoot => NODE_OPERAND,
            Error::ZeroLength | Error::TooManyNodes { .. } => 2,
            Error::ZeroCount => 3,
        };
        SolveError::Illegal(self.reader.position(operand), error)
    }

    /// Where the latest event names its node.
    pub(crate) fn node_position(&self) -> Position {
        self.reader.position(NODE_OPERAND)
    }
}

// A parser is no `Iterator` itself, whose `position` would hide the parser's behind a `&mut`.
impl<R: Read> IntoIterator for Parser<R> {
    type Item = Result<Event, SolveError>;
    type IntoIter = Events<R>;

    fn into_iter(self) -> Events<R> {
        Events(Some(self))
    }
}

/// The events of a [`Parser`] as they are written. It ends after the first error.
#[derive(Debug)]
pub struct Events<R>(Option<Parser<R>>);

impl<R: Read> Iterator for Events<R> {
    type Item = Result<Event, SolveError>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = self.0.as_mut()?.next_event().transpose();
        self.0.take_if(|_| !matches!(item, Some(Ok(_))));
        item
    }
}

const NODE_OPERAND: usize = 1;
