//! Generated inputs are legal, repeatable and worth running.

use itertools::Itertools;

use crate::support::*;

#[test]
fn full_size_inputs_are_legal_and_their_answers_do_not_decay() {
    for problem in PROBLEMS {
        for shape in shapes(problem) {
            let log = cli_large(&format!("gen {problem} --shape {shape} --seed 7"), "");
            let size = if problem == "relay" { 300_000 } else { 100_000 };
            let verdict = cli_large(&format!("validate {problem}"), &log);
            assert!(verdict.contains(&format!(" {size} events")));
            let answers: Vec<u64> =
                cli_large(problem, &log).lines().map(str::parse).try_collect().unwrap();
            let late = &answers[answers.len() / 2..];
            let trivial =
                late.iter().filter(|&&answer| answer <= u64::from(problem == "banana")).count();
            let is_tiny = ["tiny-modulus", "stairs-modulo-2"].contains(&shape.as_str());
            let is_often_trivial = is_tiny || ["edge-values", "powers-of-two"].contains(&&*shape);
            assert!(trivial * 10 < late.len() * if is_often_trivial { 8 } else { 1 }, "{shape}");
            // Few of the scattered chains share a depth.
            assert!(
                is_tiny || shape == "scattered-chains" || late.iter().unique().count() > 20,
                "{shape}"
            );
        }
    }
}

/// Pins what the generator makes, which is no claim that it is right: the unit tests of `sets` see to that.
/// A seed and a version fix the bytes, so a change to them after a release needs a new version.
#[test]
fn a_seed_gives_the_same_bytes_everywhere() {
    let checksum = |problem: &str| {
        let mut bytes = Vec::new();
        for shape in shapes(problem) {
            let args = format!("gen {problem} --shape {shape} --size 500 --seed 2026");
            bytes.extend(cli(&args, "").success().bytes());
        }
        rawzip::crc32(&bytes)
    };
    assert_eq!(PROBLEMS.map(checksum), [1_850_934_554, 137_696_106]);
}

#[test]
fn a_seed_that_we_chose_is_reported() {
    let first = cli("gen banana --size 50", "");
    let seed = first.err.strip_prefix("seed: ").unwrap();
    assert_eq!(cli(&format!("gen banana --size 50 --seed {seed}"), "").success(), first.out);
}

#[test]
fn limits_on_the_options() {
    let oversized = cli("gen banana --shape small --size 100001 --seed 1", "");
    oversized.assert_error(0, "warning: the statement allows at most 100000 events");
    cli("validate banana", oversized.out).assert_error(1, "1:1: m is 100001");
    for (args, message) in [
        ("relay --size 0", "1..=10000000"),
        ("relay --size 10000001", "1..=10000000"),
        ("relay --size 5001 --subtask 1", "subtask 1 allows at most 5000"),
        ("banana --subtask 6", "banana has 1 to 5"),
        ("banana --subtask 0", "banana has 1 to 5"),
        ("banana --shape stairs", "banana has random, small"),
        ("relay --shape churn --subtask 2", "it is made of drops"),
        ("banana --shape long-chain --subtask 4", "it needs long chains"),
    ] {
        cli(&format!("gen {args}"), "").assert_error(2, message);
    }
}
