//! The reader gives the same numbers, places and faults however its input is cut into reads.

use std::io::{self, ErrorKind, Read};

use io_fast::{Countdown, Fault, Position, ReadError, Reader};
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, RngSeed};

/// Yields `first` bytes, then `rest` at a time, and is interrupted before each read.
struct Pieces<'a> {
    bytes: &'a [u8],
    next: usize,
    rest: usize,
    interrupt: bool,
}

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.interrupt = !self.interrupt;
        if self.interrupt {
            return Err(ErrorKind::Interrupted.into());
        }
        let count = std::mem::replace(&mut self.next, self.rest).min(buffer.len());
        self.bytes.read(&mut buffer[..count])
    }
}

/// The numbers of records of two, as (value, line, column), and the fault that ended them.
type Reading = (Vec<(u64, u64, u64)>, Option<String>);

fn read_in_pieces(bytes: &[u8], first: usize, rest: usize) -> Reading {
    let mut reader = Reader::new(Pieces { bytes, next: first, rest, interrupt: false });
    let mut numbers = Vec::new();
    let mut read = || -> Result<(), ReadError> {
        while let Some(a) = reader.record("a", 0..=u64::MAX)? {
            let Position { line, column } = reader.position(0);
            numbers.push((a, line, column));
            let b = reader.field("b", 0..=u64::MAX)?;
            assert_eq!(reader.position(0), Position { line, column });
            numbers.push((b, reader.position(1).line, reader.position(1).column));
        }
        Ok(())
    };
    let fault = read().err().map(|error| error.to_string());
    (numbers, fault)
}

/// Reads a byte at a time, which leaves no room for a batch, and at every split.
fn read(bytes: &[u8]) -> Reading {
    let reading = read_in_pieces(bytes, 1, 1);
    for split in 1..=bytes.len() {
        assert_eq!(read_in_pieces(bytes, split, usize::MAX), reading, "split at {split}");
    }
    reading
}

#[test]
fn places_count_characters_with_or_without_a_byte_order_mark() {
    let text = "1 2\r\n\r\u{3000}03\u{a0}\u{200b}4\t5 6\n\n7 18446744073709551615\x1a";
    let numbers =
        vec![(1, 1, 1), (2, 1, 3), (3, 3, 2), (4, 3, 6), (5, 3, 8), (6, 3, 10), (7, 5, 1)];
    let expected = ([numbers, vec![(u64::MAX, 5, 3)]].concat(), None);
    assert_eq!(read(text.as_bytes()), expected);
    assert_eq!(read(format!("\u{feff}{text}").as_bytes()), expected);
}

#[test]
fn faults_name_the_place_and_the_text() {
    let not_a_number = |text| format!("1:3: b must be a number in plain digits, but is \"{text}\"");
    let fault = |bytes: &[u8]| read(bytes).1.unwrap();
    assert_eq!(fault(b"1 \n2"), "1:2: b is missing: the line ends before it");
    assert_eq!(fault(b"1 -2"), not_a_number("-2"));
    assert_eq!(fault(b"1 2\x1a3"), not_a_number("2\\u{1a}"));
    assert_eq!(fault(b"1 2\xa0\xe3\x80"), not_a_number("2\\xa0\\xe3\\x80"));
    assert_eq!(fault(b"1 \x1b[2J"), not_a_number("\\u{1b}[2J"));
    assert_eq!(fault("1 \u{feff}2".as_bytes()), not_a_number("\\u{feff}2"));
    assert_eq!(fault("1 2🍌".as_bytes()), not_a_number("2🍌"));
    for utf16 in [b"\xff\xfe1\x00", b"\xfe\xff\x001"] {
        assert_eq!(fault(utf16), "1:1: this is UTF-16's byte-order mark: save the input as UTF-8");
    }
    assert_eq!(
        fault(b"1 18446744073709551616"),
        "1:3: b is 18446744073709551616, but must be from 0 to 18446744073709551615"
    );
}

#[test]
fn tokens_stop_at_64_characters() {
    assert_eq!(read(format!("1 {:064}", 7).as_bytes()), (vec![(1, 1, 1), (7, 1, 3)], None));
    let endless = Reader::new(io::repeat(b'0')).record("a", 0..=9).unwrap_err();
    assert!(matches!(endless, ReadError::Format(_, Fault::TooLong { .. })), "{endless}");
    assert!(read(format!("1 {:065}", 7).as_bytes()).1.unwrap().contains("longer than 64"));
}

#[test]
fn endless_blanks_are_refused_where_they_start() {
    for (start, blank, place) in [("", b' ', "1:1"), ("1", b'\t', "1:2"), ("1 2", b'\n', "1:4")] {
        let mut reader = Reader::new(start.as_bytes().chain(io::repeat(blank)));
        let error = loop {
            if let Err(error) = reader.record("a", 0..=9).and_then(|_| reader.field("b", 0..=9)) {
                break error.to_string();
            }
        };
        assert!(error.starts_with(&format!("{place}: more than 16777216 spaces")), "{error}");
    }
    let most = io::repeat(b' ').take(1 << 24).chain("7".as_bytes());
    assert_eq!(Reader::new(most).record("a", 0..=9).unwrap(), Some(7));
}

#[test]
fn a_record_is_returned_without_reading_past_its_line() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("this read would have blocked"))
        }
    }
    for line_end in ["\n", "\r", "\r\n", " \n"] {
        for events in [0, 1, 31, 32, 100] {
            let text = format!("{events}{line_end}{}", format!("3{line_end}").repeat(events));
            let mut reader = Reader::new(text.as_bytes().chain(Silent));
            let mut countdown = Countdown::read(&mut reader, 100).unwrap();
            countdown.stop_at_last_event();
            let kinds = std::iter::from_fn(|| countdown.next_kind(&mut reader, 3).unwrap());
            assert_eq!(kinds.collect::<Vec<_>>(), vec![3; events]);
        }
    }
}

#[test]
fn long_input_crosses_many_buffers() {
    let text: String = (0..50_000_u64).map(|i| format!("{i} {}\n", i.pow(4))).collect();
    let (numbers, fault) = read_in_pieces(text.as_bytes(), usize::MAX, usize::MAX);
    let expected = (0..50_000_u64)
        .flat_map(|i| [(i, i + 1, 1), (i.pow(4), i + 1, i.to_string().len() as u64 + 2)]);
    assert!(numbers.into_iter().eq(expected));
    assert_eq!(fault, None);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_algorithm: RngAlgorithm::XorShift,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn splits_change_nothing(
        text in "(([0-9]{1,19} [0-9]{1,19}([ \t][0-9] [0-9])?[ \t]{0,2}\r?\n){0,8}[ \t\r\n\u{a0}]?){0,4}",
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 0..2),
        cut in prop::option::of(any::<prop::sample::Index>()),
    ) {
        let mut bytes = text.clone().into_bytes();
        bytes.push(b'\n');
        for (place, byte) in &damage {
            *place.get_mut(&mut bytes) = *byte;
        }
        if let Some(place) = cut {
            bytes.insert(place.index(bytes.len()), b'\n');
        }
        let (numbers, fault) = read(&bytes);
        if damage.is_empty() && cut.is_none() {
            let expected = text.split_whitespace().map(|word| word.parse::<u64>().unwrap());
            prop_assert!(numbers.iter().map(|number| number.0).eq(expected));
            prop_assert_eq!(fault, None);
        }
    }
}
