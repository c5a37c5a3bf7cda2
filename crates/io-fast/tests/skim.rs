//! Skimming against the scanner.

use io_fast::{Countdown, Position, ReadError, Reader};
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, RngSeed};

/// A kind, its operands, and where the first starts.
type Event = (u64, Vec<u64>, Option<Position>);

/// The events of a log in which kind k has k − 1 operands, how it ends, and how many were skimmed.
fn read(text: &[u8], skims: bool) -> (Vec<Event>, Result<(), String>, u32) {
    let (mut reader, mut events, mut skimmed) = (Reader::new(text), Vec::new(), 0);
    let mut read_all = || {
        let mut countdown = Countdown::read(&mut reader, 1000)?;
        while let Some(kind) = countdown.next_kind(&mut reader, 4)? {
            let operands = (1..kind).map(|_| reader.field("it", 0..=u64::MAX));
            let operands = operands.collect::<Result<_, _>>()?;
            events.push((kind, operands, (kind > 1).then(|| reader.position(1))));
            countdown.skim(&mut reader, |event| {
                let operands = match event.kind() {
                    1 if skims => event.operands([])?.to_vec(),
                    2 if skims => event.operands([19])?.to_vec(),
                    3 if skims => event.operands([7, 10])?.to_vec(),
                    4 if skims => event.operands([19, 19, 19])?.to_vec(),
                    _ => return None,
                };
                let kind = u64::from(event.kind());
                events.push((kind, operands, (kind > 1).then(|| event.position())));
                skimmed += 1;
                Some(())
            });
        }
        Ok(())
    };
    let ending = read_all().map_err(|error: ReadError| error.to_string());
    (events, ending, skimmed)
}

/// Checks `middle` amid enough events to be skimmed, and returns how many were.
fn assert_read_alike(middle: &[u8], events: usize) -> u32 {
    let lead = format!("{}\n{}", events + 60, "1\n".repeat(20));
    let text = [lead.as_bytes(), middle, &b"1\n".repeat(40)].concat();
    let (fast, slow) = (read(&text, true), read(&text, false));
    assert_eq!((fast.0, fast.1), (slow.0, slow.1), "{}", middle.escape_ascii());
    fast.2
}

#[test]
fn every_length_in_every_place() {
    let number = |length| "1827364509".chars().cycle().take(length).collect::<String>();
    let without = assert_read_alike(b"", 0);
    for (a, b) in (1..=70).flat_map(|a| (1..=22).map(move |b| (a, b))) {
        for (line, fits) in [
            (format!("2 {}\n", number(a)), a <= 19),
            (format!("3 {} {}\r\n", number(a), number(b)), a <= 7 && b <= 10),
            (format!("4\t{} 99999999 {} \n", number(b), number(a)), a.max(b) <= 19 && a + b <= 38),
        ] {
            assert_eq!(assert_read_alike(line.as_bytes(), 1) > without, fits, "{line}");
        }
    }
}

#[test]
fn every_byte_at_every_place() {
    let tidy = b"3 12 345\n1\r\n2 7 \n4 1 22 333 1\n";
    for (byte, place) in (0..=u8::MAX).flat_map(|byte| (0..tidy.len()).map(move |it| (byte, it))) {
        let mut text = *tidy;
        text[place] = byte;
        assert_read_alike(&text, 5);
    }
}

#[test]
fn lines_as_editors_save_them_are_skimmed() {
    for line in ["2 2\n", "2 2\r\n", "2 2\r", "2 2 \n", "2 2  \r\n\r\n", " 2\t2\t\n"] {
        assert!(assert_read_alike(line.repeat(900).as_bytes(), 900) >= 900, "{line:?}");
    }
}

#[test]
fn the_guess_at_the_next_operand_is_right_in_a_tidy_log() {
    let operands = (0..200_u32).map(|index| 7_654_321 / 10_u32.pow(index % 8) + index);
    let lines: String = operands.map(|operand| format!("1 {operand} 12\n")).collect();
    let log = format!("200\n{lines}");
    let (mut reader, mut guess, mut checked) = (Reader::new(log.as_bytes()), None, 0);
    let mut countdown = Countdown::read(&mut reader, 200).unwrap();
    while countdown.next_kind(&mut reader, 1).unwrap().is_some() {
        (0..2).for_each(|_| drop(reader.field("it", 0..=u64::MAX)));
        countdown.skim(&mut reader, |event| {
            let [operand, _] = event.operands([8, 8])?;
            if let Some(guess) = guess.replace(event.guess_next_operand()) {
                assert_eq!(u64::from(guess), operand);
                checked += 1;
            }
            Some(())
        });
    }
    assert!(checked > 180, "{checked}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_algorithm: RngAlgorithm::XorShift,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn random_events(
        text in "((1|0?2 [0-9]{1,20}|3( [0-9]{1,9}){2}|4([ \t]{1,2}[0-9]{1,19}){3})(\n|\r\n|[ \t\r\n\u{a0}]{1,4})){30}",
        events in 29..=31_usize,
    ) {
        assert_read_alike(text.as_bytes(), events);
    }
}
