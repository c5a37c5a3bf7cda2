//! What is particular to Windows. All of it also runs under Wine.

use std::fs;
use std::time::Duration;

use tempfile::tempdir;

use crate::contestant::*;
use crate::support::*;

#[test]
fn crashes_are_named() {
    for (actions, name) in [
        ("null", "0xC0000005: access violation"),
        ("divide", "0xC0000094: integer division by zero"),
        // Under Wine a real overflow exits with 0.
        ("exit 0xC00000FD", "'-Wl,--stack=536870912'"),
        ("exit 0xC0000139", "add -static"),
        ("exit 0xC000007B", "add -static"),
        ("exit 3", "crash: exit code 3\n"),
    ] {
        let folder = tempdir().unwrap();
        try_once(folder.path(), "--time-limit 60", &format!("SCRIPTED {actions}"))
            .assert_verdict(name);
    }
}

#[test]
fn a_source_that_overflows_is_not_told_to_set_the_stack_that_it_has() {
    let ran = Contestant::with("main.c", "int main() { return 0xC00000FD; }").once("");
    ran.assert_error(1, "--stack=536870912");
    assert!(ran.out.contains("stack overflow") && !ran.out.contains("--stack"), "{ran:?}");
}

#[test]
fn children_die_with_the_run() {
    let folder = tempdir().unwrap();
    try_once(folder.path(), "--time-limit 60", "SCRIPTED child").success();
    // The child holds this file for ten minutes, or until it is killed.
    let is_released = |_| {
        std::thread::sleep(Duration::from_millis(100));
        fs::remove_file(folder.path().join("marked")).is_ok()
    };
    assert!((0..600).any(is_released));
}

#[test]
fn printed_commands_are_for_powershell() {
    let ran = try_once(tempdir().unwrap().path(), "--out it's", "SCRIPTED exit 1 $x");
    ran.assert_verdict("cli.exe explain banana \"it's\\counterexample.in\"\n");
    ran.assert_verdict(" exit 1 '$x'\n");
}

#[test]
fn a_source_is_built_under_a_chinese_user_name() {
    let contestant = Contestant::with("main.cpp", ANSWERS);
    let temporary = contestant.path().join("张三");
    fs::create_dir(&temporary).unwrap();
    let mut command = in_english();
    command.args(["stress", "relay", "--input", "-", "main.cpp"]).current_dir(contestant.path());
    command.env("TMP", &temporary).env("TEMP", &temporary);
    run(command, fixture("relay/sample-1.in")).success();
}
