//! Plain events, read straight from the buffer.
//!
//! Once the caller has looked at an event's kind, it says how many operands follow and how long each
//! may be. One mask then finds all their ends, and each is converted eight digits a step. Nothing
//! branches on a number's length, which is what makes a plain reader slow.
//!
//! ```text
//! text     2 _ 1 7 _ 3 LF     (_ is a space)
//! others       0 0 1 0 1      a bit for each byte that is no digit
//! ```
//!
//! This path never reports a fault. It stops before what it does not like, and the scanner, which
//! defines what we accept, reads that again.

mod digits;

use self::digits::{STEP, number_before, others};
use crate::error::Position;

/// The bytes that must be buffered before an event, since a number is loaded by its end.
const BEHIND: usize = 24;
/// A kind and its blank.
const KIND: usize = 2;
/// The bytes after those within which the operands must end.
const REACH: usize = 3 * STEP;
/// Any count of a mask's trailing zeros is an index into it, which spares the bounds checks.
type Window = [u8; BEHIND + KIND + 64 + 2];

/// A place in the buffer. Skimming passes ASCII alone, so each byte is a column.
#[derive(Clone, Copy, Debug)]
struct Cursor {
    index: usize,
    line: u64,
    /// The index that column 0 would have, which may wrap.
    origin: u64,
}

impl Cursor {
    #[inline(always)]
    fn position(self) -> Position {
        Position { line: self.line, column: (self.index as u64).wrapping_sub(self.origin) }
    }

    #[inline(always)]
    fn after(self, bytes: usize) -> Self {
        Self { index: self.index + bytes, ..self }
    }

    #[inline(always)]
    fn after_line_end(self, bytes: usize) -> Self {
        let index = self.index + bytes;
        Self { index, line: self.line + 1, origin: index as u64 - 1 }
    }

    /// At the first byte from here on that is no ASCII blank or line end.
    #[inline(always)]
    fn after_blanks(mut self, text: &[u8]) -> Self {
        loop {
            self = match text[self.index..] {
                [b'\r', b'\n', ..] => self.after_line_end(2),
                [b'\r' | b'\n', ..] => self.after_line_end(1),
                [b' ' | b'\t', ..] => self.after(1),
                _ => return self,
            };
        }
    }
}

/// An event that starts with one digit: see [`Countdown::skim`](crate::Countdown::skim).
#[derive(Debug)]
pub struct Glimpse<'a> {
    window: &'a Window,
    start: Cursor,
    /// In bytes, once its operands are read.
    length: Option<usize>,
}

impl Glimpse<'_> {
    /// Its first digit. If it starts with anything else, this is above 9.
    #[inline(always)]
    pub fn kind(&self) -> u8 {
        self.window[BEHIND].wrapping_sub(b'0')
    }

    /// Where its first operand starts.
    #[inline(always)]
    pub fn position(&self) -> Position {
        self.start.after(KIND).position()
    }

    /// Its `N` operands, if they stand one blank apart and within 48 bytes, and each has at most so
    /// many `digits`, up to 19. It is fastest if `digits` is a constant.
    #[inline(always)]
    pub fn operands<const N: usize>(&mut self, digits: [usize; N]) -> Option<[u64; N]> {
        // From the blank after the kind. Each `end` is the index in it of the byte after a number.
        let text = &self.window[BEHIND + KIND - 1..];
        let steps = (digits.iter().sum::<usize>() + N).div_ceil(STEP).min(REACH / STEP);
        let (mut ends, mut end, mut operands) =
            (others(&text[1..][..steps * STEP]) << 1, 0, [0; N]);
        for index in 0..N {
            let blank = std::mem::replace(&mut end, ends.trailing_zeros() as usize);
            ends &= ends.wrapping_sub(1);
            let (length, most) = (end.wrapping_sub(blank + 1), digits[index].min(19));
            if length.wrapping_sub(1) >= most || !is_blank(text[blank]) {
                return None;
            }
            operands[index] = number_before(&self.window[..BEHIND + KIND - 1 + end], length, most);
        }
        if self.kind() > 9 || text[end] != b'\n' && text[end] != b'\r' && !is_blank(text[end]) {
            return None;
        }
        self.length = Some(end + 1);
        Some(operands)
    }
}

#[inline(always)]
fn is_blank(byte: u8) -> bool {
    /// The call keeps the compiler from merging the two tests, which would slow the usual one.
    #[cold]
    #[inline(never)]
    fn is_tab(byte: u8) -> bool {
        byte == b'\t'
    }
    byte == b' ' || is_tab(byte)
}

/// Offers `take` up to `most` events of `text`, from `index` on, which is `at` that position.
/// Returns how many it accepts, and the index and position just after them.
#[inline(always)]
pub(crate) fn skim(
    text: &[u8],
    (index, at): (usize, Position),
    most: u32,
    mut take: impl FnMut(&mut Glimpse<'_>) -> Option<()>,
) -> (u32, usize, Position) {
    let mut done = Cursor { index, line: at.line, origin: (index as u64).wrapping_sub(at.column) };
    let (mut start, mut left) = (done.after_blanks(text), most);
    while left > 0 {
        let rest = text.get(start.index.wrapping_sub(BEHIND)..);
        let Some(window) = rest.and_then(<[u8]>::first_chunk) else { break };
        let mut glimpse = Glimpse { window, start, length: None };
        let Some(length) = take(&mut glimpse).and(glimpse.length) else { break };
        (done, left) = (start.after(length), left - 1);
        let is_plain = window[BEHIND + length] == b'\n' && window[BEHIND + length + 1] > b' ';
        start = if is_plain { done.after_line_end(1) } else { done.after_blanks(text) };
    }
    (most - left, done.index, done.position())
}
