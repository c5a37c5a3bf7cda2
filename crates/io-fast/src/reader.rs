//! Records of numbers, from whichever of the two paths can read them.
//!
//! A record never spans lines and a batch holds whole lines, so each record comes wholly from the
//! batch or wholly from the scanner.

use std::fmt::{self, Debug, Formatter};
use std::io::Read;
use std::ops::RangeInclusive;

use crate::batch::Batch;
use crate::error::{Fault, Position, ReadError};
use crate::scanner::{Scanner, Token};

/// Reads records: runs of unsigned numbers that stay within one line. A line may hold several.
///
/// It buffers its input, takes O(1) time a byte, and its memory does not depend on the text.
/// After an error, what further calls return is unspecified.
pub struct Reader<R> {
    scanner: Scanner<R>,
    batch: Box<Batch>,
    /// The batch's index of the record's first number, or 0 if the scanner reads the record.
    first: usize,
    /// Where the record's numbers start, if the scanner reads it.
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
        Self { scanner: Scanner::new(input), batch: Batch::new(), first: 0, starts: Vec::new() }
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
    #[inline(always)]
    pub fn field(
        &mut self,
        name: &'static str,
        range: RangeInclusive<u64>,
    ) -> Result<u64, ReadError> {
        let (min, max) = range.into_inner();
        match self.batch.next_on_line() {
            Some(value) if min <= value && value <= max => Ok(value),
            found => self.unusual_field(found, name, min, max),
        }
    }

    /// Where the record's number `index` starts, counting from 0. An index past the numbers read
    /// so far means the latest.
    #[inline]
    pub fn position(&self, index: usize) -> Position {
        if self.first > 0 {
            return self.batch.start_of(self.first.saturating_add(index).min(self.batch.taken()));
        }
        *self.starts.get(index).or(self.starts.last()).unwrap_or(&self.scanner.position)
    }

    /// The next numbers, unchecked, as far as they happen to be converted already: often hundreds,
    /// sometimes none. A caller can use them to fetch memory ahead of need.
    #[inline]
    pub fn upcoming(&self) -> &[u64] {
        self.batch.remaining()
    }

    /// Starts a record if that takes no more than a look at the batch.
    #[inline(always)]
    pub(crate) fn first_in_batch(&mut self) -> Option<u64> {
        let value = self.batch.next()?;
        self.first = self.batch.taken();
        Some(value)
    }

    /// Starts a record with whatever comes next.
    pub(crate) fn first_token(&mut self) -> Result<Option<Token>, ReadError> {
        if let Some(value) = self.first_in_batch() {
            return Ok(Some(Token::Number(value)));
        }
        if let Some((bytes, position)) = self.batch.clear() {
            self.scanner.jump(bytes, position);
        }
        self.first = 0;
        self.starts.clear();
        self.scanner.skip_blanks()?;
        let Position { line, column } = self.scanner.position;
        if column == 1 {
            self.batch.fill(self.scanner.source.buffered_utf8(), line);
        }
        match self.first_in_batch() {
            Some(value) => Ok(Some(Token::Number(value))),
            None => self.scan(),
        }
    }

    /// Goes on with whatever comes next on the line, and never waits for another line.
    pub(crate) fn token_on_line(&mut self) -> Result<Option<Token>, ReadError> {
        if self.first > 0 {
            return Ok(self.batch.next_on_line().map(Token::Number));
        }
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

    #[cold]
    fn unusual_field(
        &mut self,
        found: Option<u64>,
        name: &'static str,
        min: u64,
        max: u64,
    ) -> Result<u64, ReadError> {
        let after_latest = match self.first {
            0 => self.scanner.position,
            _ => self.batch.end_of(self.batch.taken()),
        };
        let token = match found {
            Some(value) => Some(Token::Number(value)),
            None => self.token_on_line()?,
        };
        let token = token.ok_or(ReadError::Format(after_latest, Fault::Missing { name }))?;
        self.check(token, name, min..=max)
    }

    fn scan(&mut self) -> Result<Option<Token>, ReadError> {
        let start = self.scanner.position;
        let token = self.scanner.token()?;
        self.starts.extend(token.as_ref().map(|_| start));
        Ok(token)
    }
}
