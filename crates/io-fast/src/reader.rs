//! Reads lines of numbers, and checks each number against its range.

use std::fmt::{self, Debug, Formatter};
use std::io::Read;
use std::ops::RangeInclusive;

use crate::error::{Fault, Position, ReadError};
use crate::scanner::{Scanner, Token};
use crate::skim::{Cursor, Glimpse, skim};

/// Reads records: runs of unsigned numbers that stay within one line. A line may hold several.
///
/// It buffers its input, takes O(1) time a byte, and its memory does not depend on the text.
/// After an error, what further calls return is unspecified.
pub struct Reader<R> {
    scanner: Scanner<R>,
    /// Where the record's numbers start.
    starts: Vec<Position>,
}

impl<R> Debug for Reader<R> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}

impl<R: Read> Reader<R> {
    /// Wraps `input`, of which nothing is read yet.
    pub fn new(input: R) -> Self {
        Self { scanner: Scanner::new(input), starts: Vec::new() }
    }

    /// The wrapped input.
    #[inline]
    pub fn input_mut(&mut self) -> &mut R {
        &mut self.scanner.source.input
    }

    /// Starts a record and returns its first number, or `None` at the end of the input.
    ///
    /// # Errors
    ///
    /// Fails if the input does, or holds anything but a number in `range`. The fault cites `name`.
    pub fn record(
        &mut self,
        name: &'static str,
        range: RangeInclusive<u64>,
    ) -> Result<Option<u64>, ReadError> {
        self.first_token()?.map(|token| self.check(token, name, range)).transpose()
    }

    /// Returns the record's next number.
    ///
    /// # Errors
    ///
    /// Fails as [`record`](Self::record) does, and also if the line ends first.
    pub fn field(
        &mut self,
        name: &'static str,
        range: RangeInclusive<u64>,
    ) -> Result<u64, ReadError> {
        let missing = ReadError::Format(self.scanner.position, Fault::Missing { name });
        let token = self.token_on_line()?.ok_or(missing)?;
        self.check(token, name, range)
    }

    /// Where the record's number `index` starts, counting from 0. An index past the numbers read
    /// so far means the latest.
    #[inline]
    pub fn position(&self, index: usize) -> Position {
        *self.starts.get(index).or(self.starts.last()).unwrap_or(&self.scanner.position)
    }

    /// Offers `take` up to `most` buffered events, and returns how many it accepts.
    #[inline(always)]
    pub(crate) fn skim(
        &mut self,
        most: u32,
        take: impl FnMut(&mut Glimpse<'_>) -> Option<()>,
    ) -> u32 {
        let (text, start) = self.scanner.source.buffer_and_start();
        let cursor = Cursor { index: start, position: self.scanner.position };
        let (events, stop) = skim(text, cursor, most, take);
        if events > 0 {
            self.scanner.jump(stop.index - start, stop.position);
            self.starts.clear();
        }
        events
    }

    /// Starts a record with whatever comes next.
    pub(crate) fn first_token(&mut self) -> Result<Option<Token>, ReadError> {
        self.starts.clear();
        self.scanner.skip_blanks()?;
        self.scan()
    }

    /// Goes on with whatever comes next on the line, and never waits for another line.
    pub(crate) fn token_on_line(&mut self) -> Result<Option<Token>, ReadError> {
        self.scanner.skip_spaces()?;
        self.scan()
    }

    /// Judges the latest token.
    pub(crate) fn check(
        &self,
        token: Token,
        name: &'static str,
        range: RangeInclusive<u64>,
    ) -> Result<u64, ReadError> {
        let (min, max) = (*range.start(), *range.end());
        Err(self.blame(match token {
            Token::Number(value) if range.contains(&value) => return Ok(value),
            Token::Number(value) => Fault::OutOfRange { name, value: value.to_string(), min, max },
            Token::Huge(value) => Fault::OutOfRange { name, value, min, max },
            Token::Endless(text) => Fault::TooLong { name, text },
            Token::Text(text) => Fault::NotANumber { name, text },
        }))
    }

    /// Places `fault` at the record's latest token, or at the end of the input if it has none.
    pub(crate) fn blame(&self, fault: Fault) -> ReadError {
        ReadError::Format(self.position(usize::MAX), fault)
    }

    fn scan(&mut self) -> Result<Option<Token>, ReadError> {
        let start = self.scanner.position;
        let token = self.scanner.token()?;
        self.starts.extend(token.as_ref().map(|_| start));
        Ok(token)
    }
}
