//! Many lines at once, as long as they are tidy: numbers of at most 19 digits, one space or tab
//! between them, any number after the last, and then LF or CRLF.
//!
//! One pass finds where the numbers end, 64 bytes at a time; a second converts them. Neither
//! branches on a number's length, which is what makes a plain reader slow. A batch holds whole
//! lines only, and stops before the first that is not tidy: the scanner takes that one.
//!
//! ```text
//! text     2 _ 1 7 LF 3 LF     (_ is a space)
//! digits   1 0 1 1 0  1 0      a bit for each byte
//! ends     0 1 0 0 1  0 1      not a digit, and after one
//! ```
//!
//! The byte at a number's end tells whether its line goes on: it does if that is a space.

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
    tabs: u64,
    line_feeds: u64,
    returns: u64,
}

/// What the first pass saw in the tidy start of a text.
#[derive(Default)]
struct Survey {
    /// How many bytes are tidy.
    length: usize,
    /// Whether some numbers may have more than 16 digits.
    has_long_numbers: bool,
    /// Whether there may be a tab, or a blank at a line's end.
    has_odd_blanks: bool,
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
    /// The index of that line's first number.
    line_first: usize,
}

impl Batch {
    pub(crate) fn new() -> Box<Self> {
        let text = [b'\n'; SPAN + MARGIN];
        Box::new(Self {
            text,
            ends: [0; SPAN],
            values: [0; SPAN],
            count: 0,
            taken: 0,
            line: 0,
            line_first: 0,
        })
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

    /// Empties the batch. Returns the bytes up to its last digit, and the place after that.
    pub(crate) fn clear(&mut self) -> Option<(usize, Position)> {
        let read =
            (self.count > 0).then(|| (self.end(self.count) - MARGIN, self.end_of(self.count)));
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
        if !self.line_goes_on(self.taken) {
            (self.line, self.line_first) = (self.line + 1, self.taken + 1);
        }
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
        let first_end = self.end(self.line_first);
        let digits = self.text[..first_end].iter().rev().take_while(|&&byte| byte != b'\n').count();
        let width = digits + self.end(index) - first_end;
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
        let survey = self.find_ends(&input[..input.len().min(WINDOW)], classify);
        // The numbers after the last line end belong to a line that is cut short or untidy.
        let tidy = &self.text[..MARGIN + survey.length];
        let line_end = tidy.iter().rposition(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(0);
        while self.end(self.count) > line_end {
            self.count -= 1;
        }
        if survey.has_odd_blanks {
            self.mark_line_ends();
        }
        convert(self);
        if survey.has_long_numbers {
            portable::add_digits(self, 16);
        }
    }

    /// Lists the numbers that end before the first untidy byte.
    #[inline(always)]
    fn find_ends(&mut self, input: &[u8], classify: impl Fn(&[u8; BLOCK]) -> Classes) -> Survey {
        let (mut count, mut survey) = (0, Survey::default());
        let mut previous = Classes::default();
        for (index, block) in input.as_chunks::<BLOCK>().0.iter().enumerate() {
            let offset = index * BLOCK;
            self.text[MARGIN + offset..][..BLOCK].copy_from_slice(block);
            let classes @ Classes { digits, spaces, tabs, line_feeds, returns } = classify(block);
            let (blanks, earlier_blanks) = (spaces | tabs, previous.spaces | previous.tabs);

            // A shift to the left asks about the byte before, which may be the last block's.
            let after_digit = digits << 1 | previous.digits >> 63;
            let after_blank = blanks << 1 | earlier_blanks >> 63;
            let after_two_blanks = after_blank & (blanks << 2 | earlier_blanks >> 62);
            let after_return = returns << 1 | previous.returns >> 63;
            let separators = blanks | line_feeds | returns;
            let tidy = digits & !after_return & !after_two_blanks
                | separators & (after_digit | after_blank)
                | line_feeds & after_return;
            survey.has_odd_blanks |= tabs | separators & after_blank != 0;

            // Each step doubles the run of digits that a bit vouches for: 2, 4, 8, 16, and then 20.
            let sixteen = [1, 2, 4, 8].iter().fold(digits, |runs, width| runs & runs << width);
            let twenty = sixteen & sixteen << 4;
            // Those shifts miss a number that began in the last block.
            let straddling = previous.digits.leading_ones() + digits.trailing_ones();
            survey.has_long_numbers |= (sixteen != 0) | (straddling > 16);

            let untidy = !tidy | twenty | u64::from(straddling >= 20);
            let before_untidy = untidy.wrapping_sub(1) & !untidy;
            let ends = separators & after_digit & before_untidy;
            count = self.list_ends(count, offset + 1, ends);
            survey.length = offset + untidy.trailing_zeros() as usize;
            if untidy != 0 {
                break;
            }
            previous = classes;
        }
        self.count = count;
        survey
    }

    /// Puts a space after each number whose line goes on, and no space after the others.
    #[inline]
    fn mark_line_ends(&mut self) {
        for index in 1..self.count + 1 {
            let end = self.end(index);
            let [after, next] = [self.text[end], self.text[end + 1]];
            let is_blank = (after == b' ') | (after == b'\t');
            let mark = if next.is_ascii_digit() { b' ' } else { b'\r' };
            self.text[end] = if is_blank { mark } else { after };
        }
    }

    /// Writes the places of the set bits of `ends` after the first `count` entries, and returns the
    /// new count. Each byte writes four entries, and the next overwrites those that were spare.
    #[inline(always)]
    fn list_ends(&mut self, count: usize, offset: usize, ends: u64) -> usize {
        const EACH: u64 = 0x0001_0001_0001_0001;
        let list = &mut self.ends[count % (SPAN / 2) + 1..][..BLOCK + 4];
        let mut listed = 0;
        for (index, byte) in ends.to_le_bytes().into_iter().enumerate() {
            let places = SET_BITS[usize::from(byte)]
                .wrapping_add(EACH.wrapping_mul((offset + 8 * index) as u64));
            list[listed..][..4]
                .copy_from_slice(&[0, 16, 32, 48].map(|shift| (places >> shift) as u16));
            listed += byte.count_ones() as usize;
        }
        count + listed
    }
}

/// For each byte, the places of its first four set bits, in 16 bits each. No two ends are
/// neighbours, so there are no more.
static SET_BITS: [u64; 256] = {
    let (mut table, mut byte) = ([0; 256], 1_usize);
    while byte < 256 {
        table[byte] = table[byte & (byte - 1)] << 16 | byte.trailing_zeros() as u64;
        byte += 1;
    }
    table
};
