//! The strict check refuses what the solvers forgive.

use crate::support::*;

#[test]
fn the_summary_lists_the_subtasks() {
    let summary = |problem, name| cli(&format!("validate {problem}"), fixture(name)).success();
    let relay = summary("relay", "relay/sample-1.in");
    assert_eq!(relay, "valid relay input: 8 events, 2 answers\nsubtasks: 5, 7, 8\n");
    assert!(summary("relay", "relay/sample-2.in").ends_with("subtasks: 1, 9, 10\n"));
    assert!(summary("banana", "banana/sample-1.in").ends_with("subtasks: 1, 2, 5\n"));
    assert!(summary("banana", "banana/sample-4.in").ends_with("subtasks: 5\n"));
}

#[test]
fn each_departure_from_the_format_is_named() {
    for (input, message) in [
        ("2\n3\n3", "3:2: the last line must end with a newline"),
        ("2\r\n3\r\n3\r\n", "1:2: a carriage return"),
        ("2\n3\n\n3\n", "3:1: a blank line"),
        ("1\n3\n\n", "3:1: a blank line"),
        ("1\n1 1 02 1\n", "2:5: a leading zero"),
        ("1\n1  1 2 1\n", "2:3: an extra space"),
        ("1\n 3\n", "2:1: an extra space"),
        ("1\n3 \n", "2:2: a space where the line must end"),
        ("2\n3 3\n", "2:2: a space where the line must end"),
        ("1 3\n", "1:2: a space where the line must end"),
        ("1\n3 ", "2:2: a space where the line must end"),
        ("1\n1\t1 2 1\n", "2:2: a tab"),
        ("1\n1\u{a0}1 2 1\n", "2:2: a space that is not ASCII"),
        ("\u{feff}1\n3\n", "1:1: a byte-order mark"),
        ("1\n3\n\x1a", "3:1: a Ctrl-Z"),
        ("0\n", "1:1: m is 0, but must be from 1 to 100000"),
    ] {
        cli("banana", input).success();
        cli("validate banana", input).assert_error(1, &format!("error: <stdin>:{message}"));
    }
}

#[test]
fn the_first_fault_is_the_one_reported() {
    cli("validate banana", "2\n3 \n2 5\n").assert_error(1, "2:2: a space");
    cli("validate banana", "2\n2 5\n3 \n").assert_error(1, "2:3: node 5 never existed");
    cli("validate relay", "2 7 0\n1 0\n1  1\n")
        .assert_error(1, "2:1: this drops a runner from an empty");
    for (args, input, message) in [
        ("banana", "2\n2  5\n3\n", "2:3: an extra space"),
        ("banana", "1\n1 01 x 1\n", "2:3: a leading zero"),
        ("banana", "1\n\n9\n", "2:1: a blank line"),
        ("banana", "1\n1 1 x 1\n", "2:5: l must be a number"),
        ("banana", "2\n3", "2:2: too few events"),
        ("banana --subtask 3", "1\n2 5\n", "2:1: this subtask has no operation 2"),
        ("relay", "400000 1 0\n", "1:1: m is 400000, but must be from 1 to 300000"),
        ("relay", "99999999999 7 0\n", "1:1: m is 99999999999, but must be from 1 to 300000"),
        ("relay --subtask 1", "99999999999 7 1\n", "from 1 to 5000"),
        (
            "relay",
            "2 7 0\n1 1\n3 1 1 99999999\n",
            "3:7: r is 99999999, but must be from 1 to 300000",
        ),
        ("relay --subtask 5", "3 7 0\n1 1\n1 1\n3 2 2 1\n", "4:5: the ranks run backwards"),
    ] {
        cli(&format!("validate {args}"), input).assert_error(1, message);
    }
    cli("validate relay", "").assert_error(1, "1:1: the input is empty");
}

#[test]
fn each_subtask_has_its_limit() {
    let joins = |count| "1 1\n".repeat(count);
    let ranges = |last| format!("13 7 0\n{}3 12 1 {last}\n", joins(12));
    for (args, within, beyond, message) in [
        (
            "relay 1",
            format!("5000 7 1\n{}", joins(5000)),
            format!("5001 7 1\n{}", joins(5001)),
            "1:1: m is 5001",
        ),
        (
            "relay 2",
            "3 7 1\n1 5\n3 1 1 1\n1 0\n".into(),
            "3 7 1\n1 5\n3 1 1 1\n1 5\n".into(),
            "4:1: x is 0",
        ),
        (
            "relay 3",
            "1 7 1\n1 5\n".into(),
            "2 7 1\n1 5\n2 1 1 1 1\n".into(),
            "3:1: this subtask has no event 2",
        ),
        ("relay 4", "1 7 0\n1 1\n".into(), "1 7 0\n1 2\n".into(), "2:1: x is 2"),
        ("relay 5", ranges(11), ranges(12), "14:1: r - l is 11"),
        ("relay 8", "1 7 0\n1 1\n".into(), "1 7 1\n1 1\n".into(), "1:1: T is 1, but must be 0"),
        ("relay 9", "1 7 1\n1 1\n".into(), "1 7 0\n1 1\n".into(), "1:1: T is 0, but must be 1"),
        ("banana 1", "1\n1 1 4999 1\n".into(), "1\n1 1 5000 1\n".into(), "2:1: n becomes 5001"),
        (
            "banana 2",
            "1\n1 1 1 499999\n".into(),
            "1\n1 1 1 500000\n".into(),
            "2:1: n becomes 500001",
        ),
        (
            "banana 3",
            "1\n1 1 1 1\n".into(),
            "2\n1 1 1 1\n2 2\n".into(),
            "3:1: this subtask has no operation 2",
        ),
        ("banana 4", "1\n1 1 1 2\n".into(), "1\n1 1 2 1\n".into(), "2:1: l is 2"),
    ] {
        let args = format!("validate {}", args.replace(' ', " --subtask "));
        cli(&args, within).success();
        cli(&args, beyond).assert_error(1, message);
    }
}
