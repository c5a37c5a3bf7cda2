//! The solvers among files, pipes and terminals.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use tempfile::tempdir;

use crate::shell::*;
use crate::support::*;

/// Sends each line and waits for its answer. Returns what follows once `typist` has gone quiet.
fn converse(problem: &str, stdin: Stdio, typist: &mut impl Write, talk: &[(&str, &str)]) -> i32 {
    let mut child =
        Command::new(CLI).arg(problem).stdin(stdin).stdout(Stdio::piped()).spawn().unwrap();
    let (sender, lines) = mpsc::channel();
    let stdout = BufReader::new(child.stdout.take().unwrap());
    thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
    let next = || lines.recv_timeout(Duration::from_secs(60));
    for (typed, answer) in talk {
        typist.write_all(typed.as_bytes()).unwrap();
        assert_eq!(next().as_deref(), Ok(*answer));
    }
    assert_eq!(next(), Err(mpsc::RecvTimeoutError::Disconnected));
    child.wait().unwrap().code().unwrap()
}

#[test]
fn a_terminal_gets_each_answer_at_once_and_needs_no_end_of_input() {
    let relay = [("3 10 1\n1 7\n3 1 1 1\n", "7"), ("3 3 1 1\n", "7")];
    let banana = [("3\n3\n", "1"), ("1 1 2 5\n3\n", "5")];
    for (problem, talk) in [("relay", &relay[..]), ("banana", &banana), ("banana", &[])] {
        let terminal = nix::pty::openpty(None, None).unwrap();
        let mut typist = File::from(terminal.master);
        if talk.is_empty() {
            // A whole log in two bytes, which is fewer than a byte-order mark may have.
            typist.write_all(b"0\n").unwrap();
        }
        assert_eq!(converse(problem, terminal.slave.into(), &mut typist, talk), 0);
    }
}

#[test]
fn relay_answers_a_pipe_before_it_reads_on_and_then_reads_to_the_end() {
    let (reader, mut writer) = std::io::pipe().unwrap();
    let talk = [("3 10 1\r1 7\r3 1 1 1\r", "7"), ("3 3 1 1\n\nsurplus\n", "7")];
    assert_eq!(converse("relay", reader.into(), &mut writer, &talk), 1);
}

#[test]
fn files_are_read_and_named() {
    let folder = tempdir().unwrap();
    let here = |script| shell(folder.path(), script);
    fs::write(folder.path().join("a\x1b.in"), "2\n3\n9\n").unwrap();
    here("cli banana a*.in").assert_error(1, "error: a\\u{1b}.in:3:1: unknown event kind 9");
    here("cli banana - < a*.in").assert_error(1, "error: <stdin>:3:1: ");
    here("cli relay absent").assert_error(2, "error: cannot open absent: ");
    here("cli relay .").assert_error(2, "error: cannot read .: ");
    here("cli relay a b").assert_error(2, "Usage");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_and_a_closed_pipe_is_not() {
    for problem in PROBLEMS {
        let solve = format!("cli {problem} fixtures/{problem}/sample-1.in");
        shell(&root(), &format!("{solve} > /dev/full")).assert_error(2, "cannot write");
        let closed = std::io::pipe().unwrap().1;
        let output = bash(&root(), &solve).stdout(closed).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn memory_follows_neither_the_header_nor_a_token() {
    for (problem, header) in [("relay", "10000000 7 0"), ("banana", "10000000")] {
        let solve = |rest: &str| {
            let script = format!("ulimit -v 262144; (echo {header}; {rest}) | cli {problem}");
            shell(&root(), &script)
        };
        solve("true").assert_error(1, "2:1: too few events");
        solve("tr '\\0' 1 < /dev/zero").assert_error(1, "longer than 64 characters");
        solve("cat /dev/zero").assert_error(1, "2:1: the event kind must be a number");
    }
}
