//! The fixtures, and the script that checks them.

use std::fs;

use tempfile::tempdir;

use crate::shell::*;
use crate::support::*;

#[test]
fn every_fixture_passes() {
    let count = PROBLEMS.map(|problem| files(&root().join("fixtures").join(problem), "in").len());
    let report = shell(tempdir().unwrap().path(), "$ROOT/scripts/check.sh").success();
    assert_eq!(report, format!("{} passed, 0 failed\n", count[0] + count[1]));
}

#[test]
fn the_script_fails_on_each_kind_of_difference_and_on_nothing_to_check() {
    let folder = tempdir().unwrap();
    let check = || shell(folder.path(), "$ROOT/scripts/check.sh .");
    check().assert_error(1, "no fixtures");

    fs::create_dir(folder.path().join("banana")).unwrap();
    let write = |name, text| fs::write(folder.path().join("banana").join(name), text).unwrap();
    for input in ["right.in", "answer.in", "accepted.in", "unanswered.in"] {
        write(input, "1\n3\n");
    }
    write("right.out", "1\n");
    write("answer.out", "2\n");
    write("accepted.out", "1\n");
    write("accepted.err", "");
    write("message.in", "x");
    write("message.out", "");
    write("message.err", "another message\n");
    let ran = check();
    assert_eq!(ran.code, Some(1));
    assert!(ran.out.contains("    -2\n    +1\n"), "{ran:?}");
    assert!(ran.out.ends_with("1 passed, 4 failed\n"), "{ran:?}");
}
