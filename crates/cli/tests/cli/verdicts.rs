//! Verdicts that are the same on every system.

use tempfile::tempdir;

use crate::support::*;

fn judge(options: &str, actions: &str) -> Ran {
    try_once(tempdir().unwrap().path(), options, &format!("SCRIPTED {actions}"))
}

#[test]
fn sleeping_past_the_time_limit_is_no_failure() {
    judge("--time-limit 1.5", "sleep 1600").success();
}

#[test]
fn an_endless_loop_is_stopped() {
    judge("--time-limit 0.2", "burn 1000000").assert_verdict("time limit: still running");
}

#[test]
fn only_resident_memory_counts() {
    judge("--time-limit 60", "fill 700 sleep 200").assert_verdict("and the limit is 512 MiB");
    judge("--time-limit 60 --memory-limit 800", "fill 700").success();
    judge("--time-limit 60 --memory-limit 64", "array").success();
}

#[test]
fn a_runaway_is_stopped_before_its_end() {
    let folder = tempdir().unwrap();
    let ran =
        try_once(folder.path(), "--time-limit 60 --memory-limit 32", "SCRIPTED fill 4000 mark");
    ran.assert_verdict("memory limit: it held ");
    assert!(!folder.path().join("marked").exists());
}

#[test]
fn options_that_an_input_overrides_get_a_warning() {
    let ran = judge("--time-limit 60 --seed 1 --cases 600", "");
    ran.assert_error(0, "warning: --seed has no effect");
    ran.assert_error(0, "warning: --cases has no effect");
    assert!(!judge("--time-limit 60", "").err.contains("no effect"));
}
