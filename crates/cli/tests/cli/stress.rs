//! Wrong programs get small counterexamples, and right ones pass.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::tempdir;

use crate::shell::*;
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
                assert!(rows(&input)[0][1] >= 10, "a readable modulus: {input}");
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
    assert!(ran.out.contains("\nshrinking stopped early: out of time\n"), "{ran:?}");
    assert!(!ran.out.contains("shrunk") && !ran.out.contains("input:") && ran.code == Some(1));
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
fn output_is_compared_by_line_as_the_judges_do() {
    let folder = tempdir().unwrap();
    let stress = |program: &str| {
        let input = "--input $ROOT/fixtures/banana/sample-1.in --time-limit 60";
        shell(folder.path(), &format!("cli stress banana {input} -- sh -c '{program}'"))
    };
    for forgiven in ["sed s/$/\\\\r/", "sed \"s/$/ \\t /\"", "head -c -1", "cat; echo; echo \" \""]
    {
        stress(&format!("cli banana | {forgiven}")).success();
    }
    for misplaced in ["xargs", "sed \"s/^/ /\"", "sed G", "{ echo; cat; }", "tr \"\\n\" \"\\r\""] {
        stress(&format!("cli banana | {misplaced}"))
            .assert_verdict("wrong answer: the numbers are right, but the lines are not");
    }
    for (encoding, printed) in [
        ("UTF-8", "printf \"\\357\\273\\277\"; cli banana"),
        ("UTF-16", "cli banana | iconv -t UTF-16"),
    ] {
        stress(printed).assert_verdict(&format!("{encoding} byte-order mark (BOM)"));
    }
    stress("cli banana | sed s/^/0/").assert_verdict("expected: 1\n  actual:   01");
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

#[test]
fn a_program_that_cannot_start_gets_the_cause_and_the_remedy() {
    let folder = tempdir().unwrap();
    let setting = r"echo 'int main() {}' | tee main.cpp > run.cc; chmod +x run.cc; mkdir dir
        echo 'print(1)' > a.py; echo 'cli banana' | tee x.sh > bare; printf 'MZ\0' > a.exe
        printf '#!/bin/sh\ncli banana\n' | tee prog test > locked
        printf '#!/bin/sh\r\ncli banana\r\n' > crlf; echo '#!/no/such' > orphan
        printf '#!/usr/bin/env bash\r\ncli banana\r\n' > env-crlf
        chmod +x env-crlf bare prog test crlf orphan a.exe";
    shell(folder.path(), setting).success();
    for (program, advice) in [
        ("./main.cpp", "g++ -std=c++14 -O2 -o ./main ./main.cpp"),
        ("main.cpp", "g++ -std=c++14 -O2 -o ./main main.cpp"),
        ("./run.cc", "it is source code"),
        ("./main", "g++ -std=c++14 -O2 -o ./main ./main.cpp"),
        ("prog", "write ./prog"),
        ("'sh x.sh'", "Leave out the quotes: -- sh x.sh"),
        ("'./prog --fast'", "Leave out the quotes: -- ./prog --fast"),
        ("./locked", "chmod +x ./locked"),
        ("./crlf", "CRLF"),
        ("./env-crlf", "CRLF"),
        ("./a.py", "-- python3 ./a.py"),
        ("./bare", "-- sh ./bare"),
        ("./orphan", "install /no/such"),
        ("./a.exe", "a Windows program"),
        ("./dir", "it is a folder"),
        ("no-such-program", "no such program on PATH"),
    ] {
        for command in ["stress", "score"] {
            let ran = shell(folder.path(), &format!("cli {command} banana -- {program}"));
            ran.assert_error(2, advice);
            assert_eq!(ran.out, "");
        }
    }
    shell(folder.path(), "cli stress banana -- test").assert_error(1, "write ./test");
}

#[test]
#[cfg(target_os = "linux")]
fn a_folder_that_takes_no_counterexample_is_refused_before_the_first_run() {
    let folder = tempdir().unwrap();
    for (limit, out) in [("", "/proc"), ("", "/dev/null/x"), ("trap '' XFSZ; ulimit -f 0;", ".")] {
        let script = format!("{limit} cli stress banana --out {out} -- touch ran");
        shell(folder.path(), &script).assert_error(2, &format!(" {out}"));
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_failure_that_does_not_come_back_is_called_unsteady() {
    let folder = tempdir().unwrap();
    let stress =
        |program| shell(folder.path(), &format!("cli stress banana --seed 1 -- sh -c '{program}'"));
    stress("[ -e ran ] && cli banana; touch ran").assert_verdict("does not fail every time");
    assert!(!stress("echo 0").out.contains("every time"));
}

#[test]
fn shrinking_keeps_to_the_verdict_that_was_found() {
    let folder = tempdir().unwrap();
    // Smaller inputs fail too, but in another way.
    for (large, small, verdict) in [
        ("echo 0", "exit 1", "wrong answer: "),
        ("exit 1", "echo 0", "crash: "),
        ("echo 0", "echo; { echo $m; cat; } | cli banana", "wrong answer: "),
    ] {
        let program = format!("read m; if [ $m -ge 5 ]; then {large}; else {small}; fi");
        let ran = shell(
            folder.path(),
            &format!(
                "cli stress banana --input $ROOT/fixtures/banana/sample-1.in -- sh -c '{program}'"
            ),
        );
        ran.assert_verdict("shrunk from 23 events to 5\n");
        ran.assert_verdict(verdict);
    }
}
