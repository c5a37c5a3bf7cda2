//! Wrong programs get small counterexamples, and right ones pass, on every system.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::tempdir;

use crate::support::*;

/// Wine takes much longer to start a program.
const CASES: u32 = if cfg!(windows) { 10 } else { 100 };

fn build_wrong(folder: &Path, problem: &str, bug: &str) {
    solution(folder, &format!("fixtures/solutions/{problem}/wrong/{bug}.patch"));
}

/// Stresses `./program`, checks that its counterexample is legal, small and real, and returns that.
fn counterexample(folder: &Path, problem: &str, options: &str, subtask: &str) -> Vec<Vec<u64>> {
    let limits = "--time-limit 60 --shrink-time 200";
    let ran =
        cli_in(folder, &format!("stress {problem} {options} {subtask} {limits} -- ./program"), "");
    ran.assert_verdict("wrong answer: answer");
    let [input, output] = ["in", "out"].map(|kind| {
        let path = folder.join(format!("counterexample.{kind}"));
        fs::read_to_string(&path).inspect(|_| fs::remove_file(&path).unwrap()).unwrap()
    });
    cli(&format!("validate {problem} {subtask}"), &input).success();
    assert_eq!(crate::naive::answers(problem, &input), Some(output.clone()));
    assert!(run(Command::new(folder.join("program")), &input).out.lines().ne(output.lines()));
    assert!(rows(&input)[0][0] <= 8, "{input}");
    rows(&input)
}

#[test]
fn each_wrong_program_gets_a_small_counterexample() {
    let folder = tempdir().unwrap();
    let bugs = [
        ("relay", "same_day"),
        ("relay", "unreduced_strength"),
        ("relay", "multiple_drops"),
        ("relay", "product_32"),
        ("relay", "unkeyed_factor"),
        ("banana", "tail_twice"),
        ("banana", "left_standing"),
    ];
    for (problem, bug) in bugs {
        build_wrong(folder.path(), problem, bug);
        for seed in 1..=2 {
            let rows = counterexample(folder.path(), problem, &format!("--seed {seed}"), "");
            // That program reduces a sum by one subtraction at each step, which hides a smaller x.
            let most = if bug == "unreduced_strength" { 50 } else { 20 };
            let is_small = rows.concat().iter().all(|&number| number <= most);
            assert!(is_small || bug == "product_32", "{bug}: {rows:?}");
            if problem == "relay" {
                assert_eq!(rows[0][2], u64::from(bug == "unkeyed_factor"), "{bug}: {rows:?}");
                assert!(rows[0][1] >= 10, "{bug} lacks a readable modulus: {rows:?}");
            }
        }
    }
}

#[test]
fn a_full_size_input_shrinks_within_its_subtask() {
    let folder = tempdir().unwrap();
    for (problem, bug, shape, subtask) in [
        ("relay", "product_32", "binary", "--subtask 9"),
        ("banana", "tail_twice", "cuts-above-cuts", "--subtask 1"),
    ] {
        build_wrong(folder.path(), problem, bug);
        let log = cli(&format!("gen {problem} --shape {shape} --seed 1 {subtask}"), "").success();
        fs::write(folder.path().join("big.in"), log).unwrap();
        counterexample(folder.path(), problem, "--input big.in", subtask);
    }
}

#[test]
fn correct_programs_pass() {
    let folder = tempdir().unwrap();
    for (problem, naive) in [("relay", "walk_parents"), ("banana", "every_node")] {
        solution(folder.path(), &format!("fixtures/solutions/{problem}/{naive}.cpp"));
        let before = names(folder.path());
        for (cases, rest) in
            [(CASES, "--subtask 1 -- ./program"), (CASES * 3 / 10, &format!("-- CLI {problem}"))]
        {
            let args = format!("stress {problem} --seed 1 --time-limit 60 --cases {cases} {rest}");
            let report = cli_in(folder.path(), &args, "").success();
            assert!(report.starts_with(&format!("passed {cases} cases; ")), "{report}");
            assert!(cfg!(windows) || report.contains("the slowest took"), "{report}");
        }
        assert_eq!(names(folder.path()), before);
    }
}

#[test]
fn full_size_cases_are_included() {
    let folder = tempdir().unwrap();
    let args = "stress banana --seed 1 --cases 5 --time-limit 60 --shrink-time 0.2";
    let ran = cli_in(folder.path(), &format!("{args} -- SCRIPTED from 100000 exit 1"), "");
    ran.assert_verdict("\nshrinking stopped early: out of time\n");
    assert!(!ran.out.contains("shrunk") && !ran.out.contains("input:"), "{ran:?}");
    cli_in(folder.path(), "validate banana counterexample.in", "").success();
}

#[test]
fn no_counterexample_replaces_a_file_or_is_saved_twice() {
    let folder = tempdir().unwrap();
    let mine = folder.path().join("counterexample.out");
    fs::write(&mine, "mine").unwrap();
    // The last run finds what the first did, whose files are named again though a name before them is free.
    for (seed, saved, files) in [(1, 2, 3), (2, 3, 5), (1, 2, 4)] {
        if files == 4 {
            assert_eq!(fs::read_to_string(&mine).unwrap(), "mine");
            fs::remove_file(&mine).unwrap();
        }
        let args = format!(
            "stress banana --seed {seed} --time-limit 60 --shrink-time 0 -- SCRIPTED exit 1"
        );
        cli_in(folder.path(), &args, "")
            .assert_verdict(&format!("saved:   counterexample-{saved}.in"));
        assert_eq!(names(folder.path()).len(), files);
    }
}

#[test]
fn a_failure_that_does_not_come_back_is_called_unsteady() {
    let folder = tempdir().unwrap();
    let stress = |actions| {
        cli_in(
            folder.path(),
            &format!("stress banana --seed 1 --time-limit 60 -- SCRIPTED {actions}"),
            "",
        )
    };
    stress("first exit 0").assert_verdict("does not fail every time");
    assert!(!stress("exit 0").out.contains("every time"));
}

#[test]
fn shrinking_keeps_to_the_verdict_that_was_found() {
    let folder = tempdir().unwrap();
    // Smaller inputs fail too, but in another way.
    for (large, small, verdict) in [
        ("print 0", "exit 1", "wrong answer: "),
        ("exit 1", "print 0", "crash: "),
        ("exit 1", "exit 2", "crash: exit code 1"),
        ("print 0", "blank", "wrong answer: "),
    ] {
        let args = format!(
            "stress banana --input - --time-limit 60 -- SCRIPTED from 5 {large} else {small}"
        );
        let ran = cli_in(folder.path(), &args, fixture("banana/sample-1.in"));
        ran.assert_verdict("shrunk from 23 events to 5\n");
        ran.assert_verdict(verdict);
    }
}
