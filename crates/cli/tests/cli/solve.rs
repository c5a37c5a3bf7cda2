//! The solvers on large and on damaged input.

use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::*;

#[test]
fn a_roster_300_000_deep() {
    let (joins, drops) = ("1 1\n".repeat(300_000), "1 0\n".repeat(300_000));
    let log = format!("600002 1000003 0\n{joins}{drops}2 300000 2 300000 3\n3 300000 1 300000\n");
    assert_eq!(cli("relay", log).success(), format!("{}\n", 1 + 3 * 299_999));
}

#[test]
fn the_other_problems_samples_get_a_hint() {
    cli("relay", fixture("banana/sample-4.in")).assert_error(1, "try `cli banana`");
    cli("banana", fixture("relay/sample-2.in")).assert_error(1, "try `cli relay`");
}

#[test]
fn utf_16_is_read_as_the_same_text_by_every_command() {
    let logs = [
        fixture("relay/sample-2.in").replace('\n', "\r\n"),
        fixture("banana/sample-1.in"),
        "2 7 0\n1\u{3000}5\n3 1 🍌 1\n".to_owned(),
        "300001 7 0\n".to_owned(),
    ];
    let commands = ["relay", "banana", "explain relay", "decrypt", "validate relay"];
    for (log, command) in itertools::iproduct!(logs, commands) {
        let text = format!("\u{feff}{log}");
        let expected = cli(command, &text);
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
            assert_eq!(cli(command, bytes), expected, "{command}: {log}");
        }
    }
}

/// Answers, or answers and then one message in the documented form.
fn assert_clean(problem: &str, bytes: &[u8]) {
    let Ran { code, out, err } = cli(problem, bytes);
    assert!(out.lines().all(|line| line.parse::<u64>().is_ok()), "{out}");
    if code != Some(0) || !err.is_empty() {
        assert_eq!(code, Some(1), "{err}");
        let mut parts = err.strip_prefix("error: <stdin>:").unwrap().splitn(3, ':');
        assert!(parts.by_ref().take(2).all(|part| part.parse::<u64>().unwrap() > 0));
        assert!(!parts.next().unwrap().strip_suffix('\n').unwrap().contains(char::is_control));
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    #[cfg_attr(windows, ignore = "under Wine, one start in a few thousand fails")]
    fn mutated_bytes_yield_answers_or_a_clean_error(
        problem in prop::sample::select(&PROBLEMS[..]),
        edits in prop::collection::vec(
            (any::<Index>(), 0..3_usize, prop_oneof!["[0-9 \n]{0,3}", "[0-9]{17,21}", ".?"]),
            1..4,
        ),
    ) {
        let mut bytes = fixture(&format!("{problem}/sample-2.in")).into_bytes();
        for (place, removed, added) in edits {
            let start = place.index(bytes.len() - removed);
            bytes.splice(start..start + removed, added.bytes());
        }
        assert_clean(problem, &bytes);
    }

    #[test]
    #[cfg_attr(windows, ignore = "under Wine, one start in a few thousand fails")]
    fn random_bytes_yield_answers_or_a_clean_error(
        problem in prop::sample::select(&PROBLEMS[..]),
        start in prop::sample::select(vec![&b""[..], b"\xff\xfe", b"\xfe\xff", b"9\n", b"9 7 1\n"]),
        bytes in prop::collection::vec(any::<u8>(), 0..200),
    ) {
        assert_clean(problem, &[start, &bytes].concat());
    }
}
