//! Every back end against the definition of a tidy line.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// The numbers that each back end finds in `input`, with their places.
fn read_by_each(input: &[u8]) -> Vec<Vec<(u64, Position)>> {
    let mut portable = Batch::new();
    portable.parse(input, portable::classify, portable::convert);
    let mut chosen = Batch::new();
    chosen.fill(input, 1);
    let drain = |mut batch: Box<Batch>| {
        std::iter::from_fn(|| Some((batch.next()?, batch.start_of(batch.taken())))).collect()
    };
    vec![drain(portable), drain(chosen)]
}

fn tidy_numbers(input: &[u8]) -> Vec<(u64, Position)> {
    let mut rest = &input[..input.len().min(WINDOW) / BLOCK * BLOCK];
    let mut numbers = Vec::new();
    for line in 1.. {
        let Some(end) = rest.iter().position(|byte| b"\r\n".contains(byte)) else { break };
        let is_blank = |byte: &u8| b" \t".contains(byte);
        let length = end - rest[..end].iter().rev().take_while(|byte| is_blank(byte)).count();
        let words: Vec<_> = rest[..length].split(is_blank).collect();
        let is_number = |w: &&[u8]| (1..20).contains(&w.len()) && w.iter().all(u8::is_ascii_digit);
        if !words.iter().all(is_number) {
            break;
        }
        let mut column = 1;
        for word in words {
            let value = std::str::from_utf8(word).unwrap().parse().unwrap();
            numbers.push((value, Position { line, column }));
            column += word.len() as u64 + 1;
        }
        let after = &rest[end..];
        let Some(next) = after.strip_prefix(b"\n").or(after.strip_prefix(b"\r\n")) else { break };
        rest = next;
    }
    numbers
}

fn assert_read_as_defined(input: &[u8]) {
    for numbers in read_by_each(input) {
        assert_eq!(numbers, tidy_numbers(input), "{}", input.escape_ascii());
    }
}

#[test]
fn every_length_at_every_alignment() {
    for length in 1..=90 {
        for shift in 0..2 * BLOCK {
            let number: String = "9876543210".chars().cycle().take(length).collect();
            let lead = "7\n".repeat(shift / 2) + &"1".repeat(shift % 2);
            assert_read_as_defined(format!("{lead}5 {number}\n{}", "3\n".repeat(64)).as_bytes());
        }
    }
}

#[test]
fn every_byte_at_every_place() {
    for byte in 0..=u8::MAX {
        for place in 0..2 * BLOCK {
            let mut input = b"12 345\n6\r\n7 \n8".repeat(18);
            input[place] = byte;
            assert_read_as_defined(&input);
        }
    }
}

#[test]
fn the_densest_text_fills_the_window() {
    for numbers in read_by_each(&b"3\n".repeat(WINDOW)) {
        assert_eq!(numbers.len(), WINDOW / 2);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn random_lines(text in "(([0-9]{1,19}[ \t]){0,4}[0-9]{1,19}[ \t]{0,3}\r?\n){0,150}[ 0-9\r\n]{64}") {
        assert_read_as_defined(text.as_bytes());
    }
}

#[test]
#[cfg(all(target_arch = "x86_64", not(no_avx2)))]
fn avx2_is_used_where_the_processor_has_it() {
    let mut batch = Batch::new();
    batch.fill(&[b"7\n8 9".as_slice(), &[b' '; BLOCK]].concat(), 1);
    // Only the vector code converts four numbers at a time, and so those past the last whole line.
    assert_eq!(batch.values[..3] == [0, 7, 8], is_x86_feature_detected!("avx2"));
}
