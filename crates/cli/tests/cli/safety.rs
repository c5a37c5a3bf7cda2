//! Nothing is lost, and nothing is waited for that cannot matter.

use std::io::Write;

use tempfile::tempdir;

use crate::shell::*;
use crate::support::*;

#[test]
fn a_picture_never_replaces_a_log() {
    let folder = tempdir().unwrap();
    let here = |script: &str| shell(folder.path(), script);
    here(
        "cp $ROOT/fixtures/banana/sample-1.in x.in; ln -s x.in soft; ln x.in hard; echo 1 x > bad",
    )
    .success();
    for script in [
        "x.in --svg x.in",
        "--svg ./x.in < x.in",
        "x.in --svg soft",
        "hard --svg x.in",
        "<(cat x.in) --svg x.in",
        "bad --svg bad",
    ] {
        here(&format!("cli explain banana {script}")).assert_error(2, "is a log");
    }
    here("cmp x.in $ROOT/fixtures/banana/sample-1.in").success();
}

#[test]
fn an_earlier_picture_is_replaced_whole_or_not_at_all() {
    let folder = tempdir().unwrap();
    let here = |script: &str| shell(folder.path(), script);
    let draw = "cli explain banana $ROOT/fixtures/banana/sample-1.in --svg link";
    here(&format!("echo old > old.svg; chmod 640 old.svg; ln -s old.svg link; trap '' XFSZ; ulimit -f 1; {draw}"))
        .assert_error(2, "cannot write link");
    assert_eq!(here("ls -A; cat old.svg").success(), "link\nold.svg\nold\n");
    let replaced =
        here(&format!("{draw} >/dev/null; stat -c %a old.svg; head -c 4 old.svg")).success();
    assert_eq!(replaced, "640\n<svg");
}

#[test]
fn a_fault_is_refused_without_waiting_for_more_input() {
    for (command, start, code, message) in [
        ("validate banana", "10000000\n", 1, "1:1: m is 10000000"),
        ("stress banana --input - -- true", "10000000\n", 2, "1:1: m is 10000000"),
        ("validate relay --subtask 9", "5 7 0\n", 1, "1:1: T is 0"),
        ("validate relay", "5 7 0\n1 0\n", 1, "2:1: this drops"),
        ("validate banana", "5\n3 \n", 1, "2:2: a space"),
        ("explain banana --at 6", "5\n", 2, "--at is 6"),
    ] {
        // The pipe stays open. The time-out only keeps a hang from stalling the suite.
        let (reader, mut writer) = std::io::pipe().unwrap();
        writer.write_all(start.as_bytes()).unwrap();
        let output =
            bash(&root(), &format!("timeout 100 cli {command}")).stdin(reader).output().unwrap();
        assert_eq!(output.status.code(), Some(code), "{command}");
        assert!(String::from_utf8(output.stderr).unwrap().contains(message), "{command}");
    }
}

#[test]
fn endless_blanks_are_refused_by_every_command() {
    for command in ["relay", "banana", "explain relay", "decrypt", "validate banana"] {
        let ran = shell(&root(), &format!("yes ' ' | timeout 100 cli {command}"));
        ran.assert_error(1, "1:1: more than 16777216 spaces and line ends");
    }
}

#[test]
fn the_longest_logs_fit_in_a_gigabyte() {
    let log = |header: &str, line: &str| {
        format!("(echo 10000000{header}; yes {line} | head -n 9999999; echo 9)")
    };
    for script in [
        format!("{} | cli explain banana --at 1", log("", "1 1 1 1")),
        format!("{} | cli explain banana --at 9999999", log("", "1 1 1 1")),
        format!("{} | cli explain relay --at 1", log(" 7 0", "1 1")),
        format!("{} | cli encrypt", log(" 7 0", "1 1073741823")),
    ] {
        shell(&root(), &format!("ulimit -v 1000000; {script}"))
            .assert_error(1, "10000001:1: unknown event kind");
    }
}

#[test]
fn a_signal_ends_a_command_whose_output_nobody_reads() {
    for command in ["stress", "score"] {
        let folder = tempdir().unwrap();
        let script = format!(
            "{FULL_PIPE}
             timeout -s KILL 100 cli {command} banana --seed 1 -- touch ran >&3 2>&3 &
             until [ -e ran ]; do sleep 0.05; done; sleep 0.5; kill $!; wait $!"
        );
        assert_eq!(shell(folder.path(), &script).code, Some(130), "{command}");
    }
}
