//! Programs that misbehave as processes.

use std::fs;
use std::io::Read;
use std::os::unix::process::CommandExt;
use std::path::Path;

use tempfile::{TempDir, tempdir};

use crate::shell::*;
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

/// Runs `script` as a terminal would, in a process group whose number it leaves in the file `pid`.
/// Then waits for every process that it started: each holds a pipe open.
fn run_until_all_are_gone(folder: &Path, script: &str) -> Option<i32> {
    let (mut reader, writer) = std::io::pipe().unwrap();
    let script = format!("echo $$ > pid; exec 9>&1 >report; exec {script}");
    let status = bash(folder, &script).process_group(0).stdout(writer).status().unwrap();
    let mut survivors = String::new();
    reader.read_to_string(&mut survivors).unwrap();
    assert_eq!(survivors, "");
    status.code()
}

/// What a terminal does: it signals the whole foreground group.
const CTRL_C: &str = "kill -INT -$(cat pid)";
const LINGERING_CHILD: &str = "(sleep 60; echo survived >&9) &";

#[test]
fn an_endless_loop_meets_the_time_limit() {
    let ran = stress("--time-limit 0.1 --shrink-time 1", "while :; do :; done");
    ran.assert_verdict("time limit: still running after 0.10 s of CPU time");
    let ran = stress("--input big.in --time-limit 0.1 --shrink-time 1", "while :; do :; done");
    ran.assert_verdict("shrunk from 100000 events to 1\n");
}

#[test]
fn endless_printing_meets_the_output_limit() {
    for (redirect, stream) in [("", "standard output"), (">&2", "standard error")] {
        let verdict = format!("output limit: it wrote more than 32 MiB to {stream}");
        stress("--time-limit 60", &format!("yes {redirect}")).assert_verdict(&verdict);
    }
}

#[test]
fn a_program_that_is_out_of_time_is_told_how_much_it_wrote_to_standard_error() {
    let script = "head -c 3145728 /dev/zero >&2; while :; do :; done";
    let ran = stress("--time-limit 0.5 --shrink-time 0", script);
    ran.assert_verdict("of CPU time\nstderr:  it wrote 3.0 MiB to standard error\n");
}

#[test]
fn a_program_need_not_read_its_input() {
    stress("--input big.in --time-limit 60", "yes 1 | head -n 100000").success();
    stress("--input big.in --time-limit 60", "exit 0")
        .assert_verdict("shrunk from 100000 events to 1\n");
}

#[test]
fn a_program_may_print_a_lot_before_it_reads() {
    let script = "yes 1 | head -n 99999; yes | head -n 1000000 >&2; cli banana | tail -n 1";
    stress("--input big.in --time-limit 60", script).success();
}

#[test]
fn a_crash_shows_its_cause_and_the_escaped_end_of_its_messages() {
    stress("--time-limit 60", "kill -SEGV $$").assert_verdict("crash: signal 11 (SIGSEGV)\n");
    let ran = stress("--time-limit 60", "seq 5000 >&2; printf '\\033[2J\\377\\n' >&2; exit 3");
    assert!(
        ran.out.contains("  5000\n  \\u{1b}[2J\\xff\n") && !ran.out.contains("4990"),
        "{ran:?}"
    );
    ran.assert_verdict(
        "crash: exit code 3\nstderr:  it wrote 23899 bytes to standard error, which",
    );
    stress("--time-limit 60", "printf '\\033]0;x\\007'")
        .assert_verdict("actual:   \\u{1b}]0;x\\u{7}\n");
}

#[test]
fn children_die_with_a_wrapper_that_times_out_or_exits() {
    for (rest, limit, code) in [("while :; do :; done", 0.2, 1), ("cli banana", 50.0, 0)] {
        let folder = setting(&format!("{LINGERING_CHILD} {rest}"));
        let script = format!(
            "cli stress banana --seed 1 --cases 1 --time-limit {limit} --shrink-time 0.5 -- sh program"
        );
        assert_eq!(run_until_all_are_gone(folder.path(), &script), Some(code));
    }
}

#[test]
fn ctrl_c_kills_the_children() {
    // The keeper has our name, so `pkill` may reach that alone.
    for signal in [CTRL_C, "kill -INT $PPID"] {
        let folder = setting(&format!("{LINGERING_CHILD} {signal}; wait"));
        let script = "cli stress banana --seed 1 --time-limit 100 -- sh program";
        assert_eq!(run_until_all_are_gone(folder.path(), script), Some(130));
        assert!(!folder.path().join("counterexample.in").exists());
    }
}

#[test]
fn ctrl_c_keeps_the_smallest_input_so_far() {
    // It fails from 1000 events on. The run after its first smaller failure is interrupted.
    let folder = setting(&format!(
        "read m
         if [ -e shrunk ]; then {LINGERING_CHILD} {CTRL_C}; wait; fi
         if [ $m -lt 1000 ]; then yes 1 | head -n $m; exit; fi
         [ $m -lt 100000 ] && touch shrunk
         exit 1"
    ));
    let script = "cli stress banana --input big.in --time-limit 100 -- sh program";
    assert_eq!(run_until_all_are_gone(folder.path(), script), Some(130));
    let kept = fs::read_to_string(folder.path().join("counterexample.in")).unwrap();
    assert_eq!(rows(&kept)[0], [1024]);
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_outlives_a_run_however_it_hides_and_however_we_end() {
    let hidden = "sh -c 'touch up; sleep 60; echo survived >&9'";
    for child in [format!("setsid {hidden} &"), format!("(timeout 100 {hidden} &);")] {
        for (rest, code) in [
            ("cli banana", Some(0)),
            ("kill -QUIT -$(cat pid); sleep 60", Some(130)),
            ("kill -HUP -$(cat pid); sleep 60", Some(130)),
            ("kill -KILL $(cat pid); sleep 60", None),
        ] {
            let folder = setting(&format!("{child} until [ -e up ]; do sleep 0.01; done; {rest}"));
            let script = "env --default-signal cli stress banana --seed 1 --cases 1 -- sh program";
            assert_eq!(run_until_all_are_gone(folder.path(), script), code, "{child} {rest}");
        }
    }
}

#[test]
fn under_nohup_a_hang_up_changes_nothing() {
    let folder = setting("kill -HUP $(cat pid) $PPID; cli banana");
    let script = "echo $$ > pid; exec nohup cli stress banana --seed 1 --cases 3 --time-limit 60 -- sh program";
    assert!(shell(folder.path(), script).success().starts_with("passed 3 cases"));
}

#[test]
fn a_program_that_dies_of_our_ctrl_c_gets_no_verdict() {
    for command in ["stress", "score"] {
        let folder = setting(&format!("{CTRL_C} $$"));
        let script = format!("cli {command} banana --seed 1 -- sh program");
        assert_eq!(run_until_all_are_gone(folder.path(), &script), Some(130));
        assert_eq!(fs::read_to_string(folder.path().join("report")).unwrap(), "");
    }
}
