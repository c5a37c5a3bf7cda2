//! The strict format: an input's bytes against its lines as we would print them.

use io_fast::Position;
use itertools::Itertools;

/// Follows an input line by line, up to its first departure. Each method is given all of the
/// input that has been read so far.
#[derive(Default)]
pub struct StrictFormat {
    /// The bytes and lines that were strict.
    offset: usize,
    lines: u64,
    pub departure: Option<(Position, &'static str)>,
    /// Whether the departure is that the input ends within a line.
    pub is_cut_short: bool,
}

impl StrictFormat {
    /// The input must go on with the whole line `strict`, given that it spells the same numbers.
    pub fn expect_line(&mut self, input: &[u8], strict: &str) {
        if self.departure.is_some() {
            return;
        }
        let found = &input[self.offset..];
        let same = found.iter().zip(strict.bytes()).take_while(|&(&a, b)| a == b).count();
        self.lines += 1;
        if same == strict.len() {
            self.offset += same;
        } else {
            self.is_cut_short = same == found.len();
            self.depart(same, cause(&found[same..], same + 1 == strict.len()));
        }
    }

    /// Checks the spacing of a line whose numbers were refused.
    pub fn expect_any_line(&mut self, input: &[u8]) {
        /// Longer than any record.
        const LOOKED_AT: usize = 1000;
        let rest =
            String::from_utf8_lossy(&input[self.offset..input.len().min(self.offset + LOOKED_AT)]);
        let line = rest.trim_start_matches('\u{feff}').lines().next().unwrap_or_default();
        let plain =
            |word: &str| word.parse::<u64>().map_or_else(|_| word.to_owned(), |it| it.to_string());
        match line.split_whitespace().map(plain).join(" ") {
            strict if strict.is_empty() => self.expect_end(input),
            strict => self.expect_line(input, &(strict + "\n")),
        }
    }

    pub fn expect_end(&mut self, input: &[u8]) {
        if self.departure.is_none() && self.offset < input.len() {
            self.lines += 1;
            self.depart(0, cause(&input[self.offset..], false));
        }
    }

    fn depart(&mut self, index: usize, cause: &'static str) {
        self.departure = Some((Position { line: self.lines, column: index as u64 + 1 }, cause));
    }
}

fn cause(found: &[u8], is_line_end: bool) -> &'static str {
    match found {
        [] => "the last line must end with a newline (LF)",
        [0xef | 0xfe | 0xff, ..] => "a byte-order mark: the file must be plain ASCII",
        [b'\r', ..] => "a carriage return (CR): lines must end with LF alone",
        [b'\n', ..] => "a blank line",
        [b'0', ..] => "a leading zero",
        [b' ', ..] if is_line_end => "a space where the line must end",
        [b' ', ..] => "an extra space: numbers must have exactly one between them",
        [b'\t', ..] => "a tab: only spaces may separate numbers",
        [0x1a, ..] => "a Ctrl-Z: the file must end with its last newline",
        _ => "a space that is not ASCII",
    }
}
