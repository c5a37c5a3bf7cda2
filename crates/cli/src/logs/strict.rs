//! The strict format: lines of numbers with no leading zero, one space between them, and LF after
//! each line. That needs no knowledge of a log, so the bytes are checked on their way to its parser.

use std::io::{self, Read};

use io_fast::Position;

pub const SPACE_AT_THE_END: &str = "a space where the line must end";

/// Passes its input on as it is, and notes the first departure from the format.
pub struct StrictFormat<R> {
    input: R,
    /// Whether to end the input once the line of the departure has been passed on.
    stops: bool,
    /// The place of the next byte, and the two before it.
    at: Position,
    latest: [u8; 2],
    departure: Option<(Position, &'static str)>,
    has_line_ended: bool,
}

impl<R> StrictFormat<R> {
    pub fn new(input: R, stops: bool) -> Self {
        let at = Position { line: 1, column: 1 };
        Self { input, stops, at, latest: [b'\n'; 2], departure: None, has_line_ended: false }
    }

    /// The first departure within the bytes so far.
    pub fn departure(&self) -> Option<(Position, &'static str)> {
        self.departure
    }

    /// The same, for an input that has ended.
    pub fn departure_at_the_end(&self) -> Option<(Position, &'static str)> {
        self.departure.or(match self.latest[1] {
            b'\n' => None,
            b' ' => Some((self.previous(), SPACE_AT_THE_END)),
            _ => Some((self.at, "the last line must end with a newline (LF)")),
        })
    }

    /// Letters and signs pass, since the parser has more to say of those.
    fn objection(&self, byte: u8) -> Option<(Position, &'static str)> {
        let cause = match (self.latest, byte) {
            ([b' ' | b'\n', b'0'], b'0'..=b'9') => {
                return Some((self.previous(), "a leading zero"));
            }
            ([_, b' '], b'\n' | b'\r') => return Some((self.previous(), SPACE_AT_THE_END)),
            ([_, b' ' | b'\n'], b' ') => {
                "an extra space: numbers must have exactly one between them"
            }
            ([_, b'\n'], b'\n') => "a blank line",
            (_, b'\r') => "a carriage return (CR): lines must end with LF alone",
            (_, b'\t') => "a tab: only spaces may separate numbers",
            (_, 0x1a) => "a Ctrl-Z: the file must end with its last newline",
            (_, 0xef | 0xfe | 0xff) => "a byte-order mark: the file must be plain ASCII",
            (_, 0x80..) => "a space that is not ASCII",
            _ => return None,
        };
        Some((self.at, cause))
    }

    fn previous(&self) -> Position {
        Position { column: self.at.column - 1, ..self.at }
    }
}

impl<R: Read> Read for StrictFormat<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.stops && self.departure.is_some() && self.has_line_ended {
            return Ok(0);
        }
        let count = self.input.read(buffer)?;
        for &byte in &buffer[..count] {
            self.departure = self.departure.or_else(|| self.objection(byte));
            self.has_line_ended |= self.departure.is_some() && matches!(byte, b'\n' | b'\r');
            self.latest = [self.latest[1], byte];
            self.at = match byte {
                b'\n' => Position { line: self.at.line + 1, column: 1 },
                _ => Position { column: self.at.column + 1, ..self.at },
            };
        }
        Ok(count)
    }
}
