//! The writer against the standard library's formatting, and its tie to an input.

use std::io::{self, ErrorKind};

use io_fast::{Reader, SolveError, Tied, Writer};

#[test]
fn prints_what_std_prints() {
    let round = (0..20).flat_map(|power| [10_u64.pow(power) - 1, 10_u64.pow(power)]);
    let spread = (0..100_000_u64).map(|i| i.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (i % 64));
    let every_quad = (0..10_000).map(|quad| quad * 10_001);
    let values: Vec<u64> = round.chain(spread).chain(every_quad).chain([u64::MAX]).collect();
    let mut bytes = Vec::new();
    let mut writer = Writer::new(&mut bytes);
    values.iter().for_each(|&value| writer.line(value).unwrap());
    writer.flush().unwrap();
    let expected: String = values.iter().map(|value| format!("{value}\n")).collect();
    assert!(bytes == expected.as_bytes());
}

#[test]
fn many_at_once_are_printed_alike() {
    let round = (0..10).flat_map(|power| [10_u32.pow(power) - 1, 10_u32.pow(power)]);
    let spread = (0..100_000_u32).map(|i| i.wrapping_mul(0x9e37_79b9) >> (i % 32));
    let every_quad = (0..10_000).map(|quad| quad * 10_001);
    let values: Vec<u32> = round.chain(spread).chain(every_quad).chain([u32::MAX]).collect();
    let expected: String = values.iter().map(|value| format!("{value}\n")).collect();
    for at_once in [1, 63, 64, 65, values.len()] {
        let mut bytes = Vec::new();
        let mut writer = Writer::new(&mut bytes);
        values.chunks(at_once).for_each(|values| writer.lines(values).unwrap());
        writer.flush().unwrap();
        assert!(bytes == expected.as_bytes(), "{at_once}");
    }
}

#[test]
fn a_read_flushes_first() {
    let mut bytes = Vec::new();
    let mut tied = Tied::new(io::empty(), &mut bytes);
    tied.writer().line(42).unwrap();
    assert_eq!(Reader::new(tied).record("a", 0..=9).unwrap(), None);
    assert_eq!(bytes, b"42\n");
}

#[test]
fn a_failed_flush_is_an_error_of_the_output() {
    let mut full = [0; 1];
    let mut tied = Tied::new(io::empty(), &mut full[..]);
    tied.writer().line(42).unwrap();
    let error = SolveError::<()>::from(Reader::new(tied).record("a", 0..=9).unwrap_err());
    assert!(matches!(error, SolveError::Write(error) if error.kind() == ErrorKind::WriteZero));
}
