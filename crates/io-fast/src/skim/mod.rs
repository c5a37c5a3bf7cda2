//! The fast path, which reads ordinary events straight from the buffer.
//!
//! It never reports a fault. It stops before anything unusual, and the scanner, which defines what we
//! accept, reads that part again.

mod digits;
mod glimpse;

pub use self::glimpse::Glimpse;
use self::glimpse::{BEHIND, Window};
use crate::error::Position;

/// A place in the buffer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor {
    pub(crate) index: usize,
    pub(crate) position: Position,
}

impl Cursor {
    /// So many `bytes` further on the line. Skimming passes ASCII alone, so each byte is a column.
    #[inline(always)]
    fn after(self, bytes: usize) -> Self {
        let column = self.position.column + bytes as u64;
        Self { index: self.index + bytes, position: Position { column, ..self.position } }
    }

    /// After a line end of so many `bytes`.
    #[inline(always)]
    fn after_line_end(self, bytes: usize) -> Self {
        let position = Position { line: self.position.line + 1, column: 1 };
        Self { index: self.index + bytes, position }
    }

    /// At the next digit of `text`, if only ASCII blanks and line ends come before it.
    #[inline(always)]
    fn at_next_event(mut self, text: &[u8]) -> Option<Self> {
        loop {
            self = match text[self.index..] {
                [b'0'..=b'9', ..] => return Some(self),
                [b'\r', b'\n', ..] => self.after_line_end(2),
                [b'\r' | b'\n', ..] => self.after_line_end(1),
                [b' ' | b'\t', ..] => self.after(1),
                _ => return None,
            };
        }
    }
}

/// Offers `take` up to `most` events of `text` that come after `cursor`. Returns how many it
/// accepts, and a place between those and the next.
#[inline(always)]
pub(crate) fn skim(
    text: &[u8],
    cursor: Cursor,
    most: u32,
    mut take: impl FnMut(&mut Glimpse<'_>) -> Option<()>,
) -> (u32, Cursor) {
    let Some(mut start) = cursor.at_next_event(text).filter(|_| most > 0) else {
        return (0, cursor);
    };
    let mut left = most;
    let stop = loop {
        let rest = text.get(start.index.wrapping_sub(BEHIND)..);
        let Some(window): Option<&Window> = rest.and_then(<[u8]>::first_chunk) else { break start };
        let mut glimpse = Glimpse::new(window, start.position);
        let Some(length) = take(&mut glimpse).and(glimpse.length()) else { break start };
        let end = start.after(length);
        left -= 1;
        if left == 0 {
            break end;
        }
        // Nearly always the next event follows a line feed, which needs no loop to tell.
        start = if let [b'\n', b'0'..=b'9', ..] = window[BEHIND + length..] {
            end.after_line_end(1)
        } else {
            let Some(next) = end.at_next_event(text) else { break end };
            next
        };
    };
    (most - left, stop)
}
