//! Wrong programs get small counterexamples, and right ones pass.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::tempdir;

use crate::support::*;

/// Runs `stress`, checks that its counterexample is legal, small and real, and returns that.
fn counterexample(
    folder: &Path,
    (problem, bug): (&str, &str),
    options: &str,
    subtask: &str,
) -> String {
    let program = flawed(problem);
    let script = format!(
        "rm -f counterexample.*; cli stress {problem} {options} {subtask} --time-limit 60 --shrink-time 200 -- '{program}' {bug}"
    );
    let ran = shell(folder, &script);
    assert!(ran.code == Some(1) && ran.out.contains("wrong answer: answer"), "{bug}: {ran:?}");
    let [input, output] = ["in", "out"]
        .map(|kind| fs::read_to_string(folder.join(format!("counterexample.{kind}"))).unwrap());

    cli(&format!("validate {problem} {subtask}"), &input).success();
    assert_eq!(crate::naive::answers(problem, &input), Some(output.clone()));
    let mut wrong = Command::new(program);
    wrong.arg(bug);
    assert_ne!(run(wrong, &input).out, output);
    let rows = rows(&input);
    assert!(rows[0][0] <= 8, "{bug}: {input}");
    assert!(
        bug == "overflow" || rows.concat().iter().all(|&number| number <= 20),
        "{bug}: {input}"
    );
    input
}

#[test]
fn each_wrong_program_gets_a_small_counterexample() {
    let folder = tempdir().unwrap();
    for bug in BUGS {
        for seed in 1..=3 {
            let input = counterexample(folder.path(), bug, &format!("--seed {seed}"), "");
            if bug.0 == "relay" {
                assert_eq!(rows(&input)[0][2], u64::from(bug.1 == "unkeyed-factor"), "{input}");
            }
        }
    }
}

#[test]
fn a_full_size_input_shrinks_within_its_subtask() {
    let folder = tempdir().unwrap();
    for (bug, shape, subtask) in
        [(BUGS[3], "binary", "--subtask 9"), (BUGS[5], "recut", "--subtask 1")]
    {
        let generate = format!("cli gen {} --shape {shape} --seed 1 {subtask} > big.in", bug.0);
        shell(folder.path(), &generate).success();
        counterexample(folder.path(), bug, "--input big.in", subtask);
    }
}

#[test]
fn correct_programs_pass() {
    let folder = tempdir().unwrap();
    for problem in PROBLEMS {
        let naive = format!("--cases 100 --subtask 1 -- '{}'", flawed(problem));
        for (rest, summary) in [
            (naive, "passed 100 cases;"),
            (format!("--cases 30 -- cli {problem}"), "passed 30 cases;"),
        ] {
            let report = shell(
                folder.path(),
                &format!("cli stress {problem} --seed 1 --time-limit 60 {rest}"),
            )
            .success();
            assert!(report.starts_with(summary) && report.contains("the slowest took"), "{report}");
        }
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn full_size_cases_are_included() {
    let folder = tempdir().unwrap();
    let program = "sh -c 'read m; [ $m -lt 100000 ] && { echo $m; cat; } | cli banana'";
    let script = format!(
        "cli stress banana --seed 1 --cases 5 --time-limit 60 --shrink-time 0.2 -- {program}"
    );
    let ran = shell(folder.path(), &script);
    assert!(
        ran.out.contains("shrunk from 100000 events to 100000 (stopped early: out of time)"),
        "{ran:?}"
    );
    assert!(!ran.out.contains("input:") && ran.code == Some(1));
    shell(folder.path(), "cli validate banana counterexample.in").success();
}

#[test]
fn the_printed_command_repeats_the_run_and_no_file_is_overwritten() {
    let folder = tempdir().unwrap();
    let script = "mkdir 'a b'; echo mine > 'a b/counterexample.out'
                  cli stress banana --out 'a b' -- sh -c 'echo \"$1\"' $'\\e' \"it's\"";
    let first = shell(folder.path(), script).out;
    assert!(first.contains("actual:   it's") && !first.contains('\x1b'), "{first}");
    let second = shell(folder.path(), first.split_once("repeat:").unwrap().1).out;
    assert_eq!(second, first.replace("counterexample-2", "counterexample-3"));
    let names = shell(folder.path(), "cd 'a b'; cat counterexample.out; ls | wc -l").success();
    assert_eq!(names.split_whitespace().collect::<Vec<_>>(), ["mine", "5"]);
}

#[test]
fn missing_and_surplus_answers_are_wrong_but_spacing_is_not() {
    let folder = tempdir().unwrap();
    let stress = |program: &str| {
        let input = "--input $ROOT/fixtures/banana/sample-1.in --time-limit 60";
        shell(folder.path(), &format!("cli stress banana {input} -- sh -c '{program}'"))
    };
    stress("cli banana | tr \"\\n\" \" \"").success();
    assert!(stress("true").out.contains("expected: 1\n  actual:   (nothing"));
    assert!(stress("cli banana; echo 7").out.contains("expected: (nothing)\n  actual:   7"));
}

#[test]
fn only_the_programs_faults_exit_with_1() {
    let folder = tempdir().unwrap();
    let here = |script| shell(folder.path(), script);
    here("cli stress relay -- ./absent").assert_error(2, "cannot start ./absent");
    here("cli stress relay").assert_error(2, "COMMAND");
    here("cli stress relay --input $ROOT/fixtures/relay/refused-r.in -- true")
        .assert_error(2, "5:7: rank 5");
    here("cli stress relay --input $ROOT/fixtures/relay/sample-1.in --subtask 9 -- true")
        .assert_error(2, "T is 0");
    here("cli stress relay --input $ROOT/fixtures/relay/text-crlf.in -- cli relay")
        .assert_error(0, "strict format");
    for (program, code) in [("false", 1), ("cli banana", 0)] {
        let script = format!("cli stress banana --seed 1 --cases 1 -- {program}");
        let closed = std::io::pipe().unwrap().1;
        assert_eq!(
            bash(folder.path(), &script).stdout(closed).status().unwrap().code(),
            Some(code)
        );
    }
}
