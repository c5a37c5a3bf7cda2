//! No command waits for input that cannot matter, and no input makes one take memory without bound.

use std::io::Write;

use crate::shell::*;
use crate::support::*;

#[test]
fn a_fault_is_refused_without_waiting_for_more_input() {
    for (command, start, code, message) in [
        ("relay", "5 7 0\n9\n", 1, "2:1: unknown event kind"),
        ("explain relay", "5 7 0\n3 1 1 1\n", 1, "2:"),
        ("explain banana --at 6", "5\n3\n", 2, "--at is 6"),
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
