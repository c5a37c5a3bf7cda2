//! Many lines at once, as long as they are tidy: numbers of at most 19 digits, single spaces
//! between them, and LF or CRLF after the last.
//!
//! One pass finds where the numbers end, 64 bytes at a time; a second converts them. Neither
//! branches on a number's length, which is what makes a plain reader slow. A batch holds whole
//! lines only, and stops before the first that is not tidy: the scanner takes that one.

#[cfg(all(target_arch = "x86_64", not(no_avx2)))]
mod avx2;
mod portable;
#[cfg(test)]
mod tests;

use crate::error::Position;

const BLOCK: usize = 64;
/// Text, ends and values of one batch fit in the first-level cache together.
const WINDOW: usize = 4096 - BLOCK;
/// Line feeds before the text, so that the bytes before any number can be read.
const MARGIN: usize = 32;
/// Indices are taken modulo this, which changes none of them but spares the bounds checks.
const SPAN: usize = 4096;

type Text = [u8; SPAN + MARGIN];

/// Which bytes of a block are what: bit `i` speaks of byte `i`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Classes {
    digits: u64,
    spaces: u64,
    line_feeds: u64,
    returns: u64,
}

/// Numbers are indexed from 1. Index 0 stands for the end of the line before the batch.
pub(crate) struct Batch {
    text: Text,
    /// For each number, the length of the input up to and including the byte after it.
    ends: [u16; SPAN],
    values: [u64; SPAN],
    count: usize,
    /// How many numbers have been handed out.
    taken: usize,
    /// The line of the latest number handed out.
    line: u64,
}

impl Batch {
    pub(crate) fn new() -> Box<Self> {
        let text = [b'\n'; SPAN + MARGIN];
        Box::new(Self { text, ends: [0; SPAN], values: [0; SPAN], count: 0, taken: 0, line: 0 })
    }

    /// Takes the tidy lines at the start of `input`, the first of which is `line`.
    pub(crate) fn fill(&mut self, input: &[u8], line: u64) {
        (self.taken, self.line) = (0, line - 1);
        #[cfg(all(target_arch = "x86_64", not(no_avx2)))]
        if let Some(avx2) = avx2::Avx2::detect() {
            return avx2.parse(self, input);
        }
        self.parse(input, portable::classify, portable::convert);
    }

    /// Empties the batch. Returns the bytes up to its last digit, and that digit's line.
    pub(crate) fn clear(&mut self) -> Option<(usize, u64)> {
        let read = (self.count > 0).then(|| (self.end(self.count) - MARGIN, self.line));
        (self.count, self.taken) = (0, 0);
        read
    }

    /// How many numbers have been handed out, which is also the index of the latest.
    #[inline]
    pub(crate) fn taken(&self) -> usize {
        self.taken
    }

    /// The numbers yet to be handed out.
    #[inline]
    pub(crate) fn remaining(&self) -> &[u64] {
        &self.values[self.taken + 1..self.count + 1]
    }

    #[inline]
    pub(crate) fn next(&mut self) -> Option<u64> {
        if self.taken == self.count {
            return None;
        }
        self.line += u64::from(!self.line_goes_on(self.taken));
        self.taken += 1;
        Some(self.values[self.taken % SPAN])
    }

    #[inline]
    pub(crate) fn next_on_line(&mut self) -> Option<u64> {
        if !self.line_goes_on(self.taken) {
            return None;
        }
        self.taken += 1;
        Some(self.values[self.taken % SPAN])
    }

    /// Where number `index` starts. It must be on the line of the latest number handed out.
    #[inline]
    pub(crate) fn start_of(&self, index: usize) -> Position {
        if self.line_goes_on(index - 1) {
            let Position { line, column } = self.end_of(index - 1);
            Position { line, column: column + 1 }
        } else {
            Position { line: self.line, column: 1 }
        }
    }

    /// The place just after number `index`, under the same condition.
    #[inline]
    pub(crate) fn end_of(&self, index: usize) -> Position {
        let before = &self.text[..self.end(index)];
        let width = before.iter().rev().take_while(|&&byte| byte != b'\n').count();
        Position { line: self.line, column: width as u64 + 1 }
    }

    /// Where `text` holds the byte after number `index`.
    #[inline]
    fn end(&self, index: usize) -> usize {
        usize::from(self.ends[index % SPAN]) % SPAN + (MARGIN - 1)
    }

    #[inline]
    fn line_goes_on(&self, index: usize) -> bool {
        self.text[self.end(index)] == b' '
    }

    /// The `N` bytes that end `gap` bytes before the end of number `index`.
    #[inline]
    fn bytes_before<const N: usize>(&self, index: usize, gap: usize) -> [u8; N] {
        let mut bytes = [0; N];
        bytes.copy_from_slice(&self.text[self.end(index) - gap - N..][..N]);
        bytes
    }

    /// `convert` must set each value to that of its number's last 16 digits.
    #[inline(always)]
    fn parse(
        &mut self,
        input: &[u8],
        classify: impl Fn(&[u8; BLOCK]) -> Classes,
        convert: impl Fn(&mut Self),
    ) {
        let has_long_numbers = self.find_ends(&input[..input.len().min(WINDOW)], classify);
        while self.line_goes_on(self.count) {
            self.count -= 1;
        }
        convert(self);
        if has_long_numbers {
            portable::add_digits(self, 16);
        }
    }

    /// Lists the numbers that end before the first untidy byte. Returns whether some may have
    /// more than 16 digits.
    #[inline(always)]
    fn find_ends(&mut self, input: &[u8], classify: impl Fn(&[u8; BLOCK]) -> Classes) -> bool {
        let (mut count, mut has_long_numbers) = (0, false);
        let mut previous = Classes::default();
        for (index, block) in input.as_chunks::<BLOCK>().0.iter().enumerate() {
            let offset = index * BLOCK;
            self.text[MARGIN + offset..][..BLOCK].copy_from_slice(block);
            let classes = classify(block);
            let Classes { digits, spaces, line_feeds, returns } = classes;
            let after_digit = digits << 1 | previous.digits >> 63;
            let after_return = returns << 1 | previous.returns >> 63;
            let mut ends = (spaces | line_feeds | returns) & after_digit;

            let carried = previous.digits.leading_ones() + digits.trailing_ones();
            let runs = [1, 2, 4, 8].iter().fold(digits, |runs, width| runs & runs << width);
            has_long_numbers |= (runs != 0) | (carried > 16);
            let too_long = runs & runs << 4 | u64::from(carried >= 20);
            let tidy = digits & !after_return | ends | line_feeds & after_return;
            let untidy = !tidy | too_long;

            ends &= untidy.wrapping_sub(1) & !untidy;
            self.list_ends(count, offset + 1, ends);
            count += ends.count_ones() as usize;
            if untidy != 0 {
                break;
            }
            previous = classes;
        }
        self.count = count;
        has_long_numbers
    }

    /// Writes the set bits of `ends` after the first `count` entries. Going eight at a time
    /// leaves some rubbish behind them, but makes the loop's length predictable.
    #[inline(always)]
    fn list_ends(&mut self, mut count: usize, offset: usize, mut ends: u64) {
        while ends != 0 {
            for end in &mut self.ends[count % (SPAN / 2) + 1..][..8] {
                *end = (offset as u16).wrapping_add(ends.trailing_zeros() as u16);
                ends &= ends.wrapping_sub(1);
            }
            count += 8;
        }
    }
}
