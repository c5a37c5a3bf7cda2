//! One event in the buffer, and its numbers.
//!
//! One mask finds the ends of all the operands. The caller looks at the event's kind, and says how
//! many follow and how long each may be. Nothing branches on a number's actual length, which is what
//! makes a plain reader slow.
//!
//! ```text
//! text     2 _ 1 7 _ 3 LF     (_ is a space)
//! ends         0 0 1 0 1      a bit for each byte that is no digit
//! ```

use super::digits::{self, Digits, HALF, LOADED, MOST_DIGITS, STEP};
use crate::error::Position;

/// The bytes that must be buffered before an event, since a number is loaded by its end.
pub(super) const BEHIND: usize = LOADED;
/// The bytes of a kind and its blank.
const KIND: usize = 2;
/// Where in a window the first operand starts.
const FIRST: usize = BEHIND + KIND;
/// The bytes from there within which the operands must end.
const REACH: usize = 3 * STEP;

/// An event and its surroundings. They go on so far that any bit of a 64-bit mask is known to be a
/// valid index, which spares the bounds checks.
pub(super) type Window = [u8; FIRST + 64 + 2];

/// An event that starts with one digit: see [`Countdown::skim`](crate::Countdown::skim).
#[derive(Debug)]
pub struct Glimpse<'a> {
    window: &'a Window,
    start: Position,
    /// A bit for each byte from [`FIRST`] on that is no digit, and so may end an operand.
    ends: u64,
    /// The event's length in bytes, once its operands are read.
    length: Option<usize>,
}

impl<'a> Glimpse<'a> {
    /// The mask is made before the caller branches on the kind. That branch is often mispredicted,
    /// and the processor can then work on the mask while it recovers.
    #[inline(always)]
    pub(super) fn new(window: &'a Window, start: Position) -> Self {
        let ends = !digits::digit_bits(&window[FIRST..][..REACH]);
        Self { window, start, ends, length: None }
    }

    #[inline(always)]
    pub(super) fn length(&self) -> Option<usize> {
        self.length
    }

    /// Its first digit.
    #[inline(always)]
    pub fn kind(&self) -> u8 {
        self.window[BEHIND] - b'0'
    }

    /// Where its first operand starts.
    #[inline(always)]
    pub fn position(&self) -> Position {
        Position { column: self.start.column + KIND as u64, ..self.start }
    }

    /// Its `N` operands, if they stand one blank apart and within 48 bytes, and each has at most so
    /// many `digits`, up to 19. It is fastest if `digits` is a constant.
    #[inline(always)]
    pub fn operands<const N: usize>(&mut self, digits: [usize; N]) -> Option<[u64; N]> {
        let mut numbers = [Digits::new(self.window, 0); N];
        // An operand's `start` and `end` count from `FIRST`.
        let (mut ends, mut start) = (self.ends, 0);
        for (number, most) in numbers.iter_mut().zip(digits) {
            let end = ends.trailing_zeros() as usize;
            let length = end.wrapping_sub(start);
            let fits = length.wrapping_sub(1) < most.min(MOST_DIGITS);
            if !fits || !is_blank(&self.window[FIRST + start - 1]) {
                return None;
            }
            *number = Digits::new(&self.window[..FIRST + end], length);
            ends &= ends.wrapping_sub(1);
            start = end + 1;
        }
        // A number that runs past the mask seems to end there, but then a digit follows it.
        let length = KIND + start - 1;
        if !may_end_event(&self.window[BEHIND + length]) {
            return None;
        }
        self.length = Some(length);
        Some(values(numbers, digits))
    }

    /// A quick guess at the first operand of the next event, once this one's are read. It is right
    /// if one line feed parts the two events and the operand has at most seven digits.
    ///
    /// Nothing is checked, so it may be any number. It is meant for prefetching.
    #[inline(always)]
    pub fn guess_next_operand(&self) -> u32 {
        let next_event = self.length.unwrap_or(0).min(KIND + REACH) + 1;
        digits::number_at_start(self.window[FIRST + next_event..].as_chunks().0[0])
    }
}

/// The values of `numbers` that have at most so many `digits`.
#[inline(always)]
fn values<const N: usize>(numbers: [Digits<'_>; N], digits: [usize; N]) -> [u64; N] {
    let mut values = [0; N];
    for index in 0..N {
        values[index] = numbers[index].value(digits[index]);
    }
    // Two short neighbours share one step, and the compiler drops the two steps above.
    for second in (1..N).step_by(2) {
        let first = second - 1;
        if digits[first].max(digits[second]) <= HALF {
            (values[first], values[second]) = numbers[first].value_with(numbers[second]);
        }
    }
    values
}

#[inline(always)]
fn is_blank(byte: &u8) -> bool {
    *byte == b' ' || is_rarely(byte, b"\t")
}

#[inline(always)]
fn may_end_event(byte: &u8) -> bool {
    *byte == b'\n' || is_rarely(byte, b"\r \t")
}

/// Whether `byte` is one of the `rare` ones. As a call of its own, this test cannot be merged with
/// the one for the usual byte, which it would slow.
#[cold]
#[inline(never)]
fn is_rarely<const N: usize>(byte: &u8, rare: &[u8; N]) -> bool {
    rare.iter().any(|other| other == byte)
}
