//! Programs that misbehave as processes.

use std::fs;
use std::io::Read;
use std::path::Path;

use tempfile::{TempDir, tempdir};

use crate::support::*;

/// A folder with a shell script, `program`, and a banana input larger than any pipe's buffer.
fn setting(script: &str) -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("program"), script).unwrap();
    fs::write(folder.path().join("big.in"), format!("100000\n{}", "3\n".repeat(100_000))).unwrap();
    folder
}

fn stress(options: &str, script: &str) -> Ran {
    shell(setting(script).path(), &format!("cli stress banana --seed 1 {options} -- sh program"))
}

#[track_caller]
fn assert_verdict(ran: Ran, verdict: &str) {
    assert!(ran.code == Some(1) && ran.out.contains(verdict), "{ran:?}");
}

/// Runs `script`, and waits for every process that it started: each holds a pipe open.
fn run_until_all_are_gone(folder: &Path, script: &str) -> Option<i32> {
    let (mut reader, writer) = std::io::pipe().unwrap();
    let status =
        bash(folder, &format!("exec 9>&1 >report; {script}")).stdout(writer).status().unwrap();
    let mut survivors = String::new();
    reader.read_to_string(&mut survivors).unwrap();
    assert_eq!(survivors, "");
    status.code()
}

const LINGERING_CHILD: &str = "(sleep 60; echo survived >&9) &";

#[test]
fn an_endless_loop_meets_the_time_limit() {
    let ran = stress("--time-limit 0.1 --shrink-time 1", "while :; do :; done");
    assert_verdict(ran, "time limit: still running");
}

#[test]
fn endless_printing_meets_the_output_limit() {
    for (redirect, stream) in [("", "standard output"), (">&2", "standard error")] {
        let verdict = format!("output limit: it kept printing to {stream}");
        assert_verdict(stress("--time-limit 60", &format!("yes {redirect}")), &verdict);
        let slow = format!("head -c 100000 /dev/zero {redirect}; sleep 60");
        assert_verdict(stress("--time-limit 2 --shrink-time 0.001", &slow), &verdict);
    }
}

#[test]
fn a_program_need_not_read_its_input() {
    stress("--input big.in --time-limit 60", "yes 1 | head -n 100000").success();
    assert_verdict(
        stress("--input big.in --time-limit 60", "exit 0"),
        "shrunk from 100000 events to 1\n",
    );
}

#[test]
fn a_program_may_print_a_lot_before_it_reads() {
    let script = "yes '' | head -n 1000000; yes | head -n 1000000 >&2; cli banana";
    stress("--input big.in --time-limit 60", script).success();
}

#[test]
fn a_crash_shows_its_cause_and_the_escaped_end_of_its_messages() {
    assert_verdict(stress("--time-limit 60", "kill -SEGV $$"), "crash: signal 11 (SIGSEGV)\n");
    let ran = stress("--time-limit 60", "seq 5000 >&2; printf '\\033[2J\\377\\n' >&2; exit 3");
    assert!(
        ran.out.contains("  5000\n  \\u{1b}[2J\u{fffd}\n") && !ran.out.contains("4990"),
        "{ran:?}"
    );
    assert_verdict(ran, "crash: exit code 3; its standard error ends with");
    assert_verdict(
        stress("--time-limit 60", "printf '\\033]0;x\\007'"),
        "actual:   \\u{1b}]0;x\\u{7}\n",
    );
}

#[test]
fn children_die_with_a_wrapper_that_times_out_or_exits() {
    for (rest, limit, code) in [("wait", 0.2, 1), ("cli banana", 50.0, 0)] {
        let folder = setting(&format!("{LINGERING_CHILD} {rest}"));
        let script = format!(
            "cli stress banana --seed 1 --cases 1 --time-limit {limit} --shrink-time 0.5 -- sh program"
        );
        assert_eq!(run_until_all_are_gone(folder.path(), &script), Some(code));
    }
}

#[test]
fn ctrl_c_kills_the_children() {
    let folder = setting(&format!("{LINGERING_CHILD} kill -INT $PPID; wait"));
    let script = "cli stress banana --seed 1 --time-limit 100 -- sh program";
    assert_eq!(run_until_all_are_gone(folder.path(), script), Some(130));
    assert!(!folder.path().join("counterexample.in").exists());
}

#[test]
fn ctrl_c_keeps_the_smallest_input_so_far() {
    // It fails from 1000 events on. The run after its first smaller failure is interrupted.
    let folder = setting(&format!(
        "read m
         if [ -e shrunk ]; then {LINGERING_CHILD} kill -INT $PPID; wait; fi
         if [ $m -lt 1000 ]; then yes 1 | head -n $m; exit; fi
         [ $m -lt 100000 ] && touch shrunk
         exit 1"
    ));
    let script = "cli stress banana --input big.in --time-limit 100 -- sh program";
    assert_eq!(run_until_all_are_gone(folder.path(), script), Some(130));
    let kept = fs::read_to_string(folder.path().join("counterexample.in")).unwrap();
    assert_eq!(rows(&kept)[0], [1024]);
}
