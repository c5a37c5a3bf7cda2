//! Time, memory and sanitizers on Unix. The programs here use up a set amount of CPU time, whatever the
//! machine's speed.

use std::fs;

use tempfile::tempdir;

use crate::shell::*;
use crate::support::*;

fn judge(options: &str, actions: &str) -> Ran {
    try_once(tempdir().unwrap().path(), options, &format!("SCRIPTED {actions}"))
}

/// Stresses a shell script, in which `$M` is the scripted program, once. `around` holds `CLI` for that call.
fn judge_script(around: &str, options: &str, script: &str) -> Ran {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("program"), format!("M='{}'; {script}", scripted())).unwrap();
    let input = "--input $ROOT/fixtures/banana/sample-1.in --shrink-time 0";
    shell(
        folder.path(),
        &around.replace("CLI", &format!("cli stress banana {input} {options} -- sh program")),
    )
}

#[test]
fn cpu_time_counts_threads_children_and_orphans() {
    judge("--time-limit 0.3", "thread 400").assert_verdict("of CPU time");
    for script in [
        "for i in 1 2 3 4; do echo 0 | $M burn 100; done; $M",
        "(echo 0 | $M burn 400 mark &); until [ -e marked ]; do sleep 0.1; done; rm marked; $M",
        "while :; do $M burn 10 exit 0; done",
    ] {
        judge_script("CLI", "--time-limit 0.3", script).assert_verdict("of CPU time");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn waiting_for_a_processor_is_neither_time_nor_idleness() {
    // With fourteen rivals for one processor, its thread takes over 7 s by the clock.
    let crowded = "taskset -pc $(taskset -pc $$ | grep -o '[0-9]*$') $$ >/dev/null
        for i in {1..14}; do timeout 200 sh -c 'while :; do :; done' & done; trap 'kill $(jobs -p)' EXIT; CLI";
    judge_script(crowded, "--time-limit 1", "exec $M thread 500").success();
}

#[test]
fn a_program_runs_on_while_we_are_suspended() {
    // It prints more than a pipe holds. We are woken whether or not it gets that far.
    let script = "kill -STOP $(cat pid); timeout 60 head -c 999999 /dev/zero >&2 && $M
                  kill -CONT $(cat pid)";
    judge_script("echo $$ > pid; exec CLI", "--time-limit 60", script).success();
}

#[test]
fn a_program_that_only_waits_is_called_idle() {
    // Its second run, which looks for an unsteady failure, need not wait again.
    judge("", "first sleep 600000").assert_verdict("time limit: still running, but idle for 6 s");
}

#[test]
#[cfg(target_os = "linux")]
fn the_stack_is_as_large_as_the_memory_limit() {
    judge_script("ulimit -Ss 8192; CLI", "--time-limit 60", "exec $M recurse 300000").success();
    judge("--time-limit 60 --memory-limit 64", "recurse 300000").assert_verdict("memory limit");
}

#[test]
#[cfg(target_os = "linux")]
fn memory_is_summed_over_processes_but_shared_pages_count_once() {
    let options = "--time-limit 60 --memory-limit 100";
    judge(options, "fill 60 twin sleep 300").success();
    let script = "for i in 1 2; do $M fill 60 sleep 600000 & done; wait";
    judge_script("CLI", options, script).assert_verdict("memory limit");
}

#[test]
fn our_own_memory_is_not_the_programs() {
    // We hold far more than this for a full-size case.
    let folder = tempdir().unwrap();
    let script = "cli gen relay --seed 1 > big.in; cli relay big.in > big.out
                  cli stress relay --input big.in --memory-limit 8 --time-limit 60 -- cat big.out";
    shell(folder.path(), script).success();
}

#[test]
fn a_brief_peak_is_seen() {
    judge("--time-limit 60 --memory-limit 8", "fill 8 exit 0").assert_verdict("memory limit");
}

#[test]
fn the_report_of_the_users_own_sanitizer_is_quoted() {
    let folder = tempdir().unwrap();
    compile(
        &root().join(SCRIPTED),
        &folder.path().join("checked"),
        "-g -fsanitize=address,undefined",
    );
    let stress = |actions| {
        let stress = "cli stress banana --seed 1 --cases 3 --time-limit 60 --shrink-time 0";
        shell(folder.path(), &format!("{stress} -- sh -c 'seq 9999 >&2; ./checked {actions}'"))
    };
    let overrun = stress("overrun");
    overrun.assert_verdict("ERROR: AddressSanitizer: heap-buffer-overflow");
    overrun.assert_verdict("#0 ");
}
