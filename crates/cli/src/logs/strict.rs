//! Checks the strict text format: numbers with no leading zero, one space between them, and LF after
//! each line. It does not need to know what the numbers mean.

use io_fast::Position;

/// A way to depart from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Untidiness {
    LeadingZero,
    SpaceAtTheEnd,
    ExtraSpace,
    BlankLine,
    CarriageReturn,
    Tab,
    ControlZ,
    ByteOrderMark,
    OtherSpace,
    NoFinalNewline,
}

/// Letters and signs pass, since the parser has more to say of those.
pub fn first_departure(text: &[u8]) -> Option<(Position, Untidiness)> {
    let (mut at, mut latest) = (Position { line: 1, column: 1 }, [b'\n'; 2]);
    for byte in text.iter().copied().map(Some).chain([None]) {
        let previous = Position { column: at.column - 1, ..at };
        return Some(match (latest, byte) {
            ([b' ' | b'\n', b'0'], Some(b'0'..=b'9')) => (previous, Untidiness::LeadingZero),
            ([_, b' '], Some(b'\n' | b'\r') | None) => (previous, Untidiness::SpaceAtTheEnd),
            ([_, b' ' | b'\n'], Some(b' ')) => (at, Untidiness::ExtraSpace),
            ([_, b'\n'], Some(b'\n')) => (at, Untidiness::BlankLine),
            ([_, b'\n'], None) => break,
            (_, None) => (at, Untidiness::NoFinalNewline),
            (_, Some(b'\r')) => (at, Untidiness::CarriageReturn),
            (_, Some(b'\t')) => (at, Untidiness::Tab),
            (_, Some(0x1a)) => (at, Untidiness::ControlZ),
            (_, Some(0xef | 0xfe | 0xff)) => (at, Untidiness::ByteOrderMark),
            (_, Some(0x80..)) => (at, Untidiness::OtherSpace),
            (_, Some(byte)) => {
                latest = [latest[1], byte];
                at = match byte {
                    b'\n' => Position { line: at.line + 1, column: 1 },
                    _ => Position { column: at.column + 1, ..at },
                };
                continue;
            }
        });
    }
    None
}
