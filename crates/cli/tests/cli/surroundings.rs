//! Whatever the user's shell has set up, a right program is not blamed for it.

use tempfile::tempdir;

use crate::shell::*;
use crate::support::*;

/// Runs `script`, in which `TRY` stresses what follows it once, and `$M` is the scripted program.
fn around(script: &str) -> Ran {
    let stress = "cli stress banana --input $ROOT/fixtures/banana/sample-1.in --time-limit 60";
    let start = format!("M='{}'; cp $ROOT/scripts/baselines/banana.cpp main.cpp", scripted());
    shell(tempdir().unwrap().path(), &format!("{start}; {}", script.replace("TRY", stress)))
}

#[test]
fn a_program_can_start_threads_under_any_memory_limit() {
    around("TRY --memory-limit 65536 -- $M thread 1").success();
}

#[test]
fn a_failure_for_which_the_machine_is_to_blame_is_no_verdict() {
    let hungry =
        "sed -i 's/int main() {/& static char *volatile pool = new char[400 << 20];/' main.cpp
                  g++ main.cpp || exit; ulimit -v 400000; TRY ./a.out";
    around(hungry).assert_error(2, "this machine is short of memory");
    // The assembler is missing, as it seems to be when no process can be started.
    let broken = "printf '#!/bin/sh\\nexit 1\\n' > as; chmod +x as; PATH=$PWD:$PATH TRY main.cpp";
    around(broken).assert_error(2, "not even an empty program in C++ can be built");
    around("ulimit -f 9000; TRY -- dd if=/dev/zero of=log bs=1M count=20")
        .assert_error(2, "ulimit -f");
}

#[test]
fn a_caller_may_ignore_its_children() {
    around("trap '' CHLD; TRY main.cpp").success();
    around("trap '' CHLD; TRY --shrink-time 0 -- $M exit 3").assert_verdict("exit code 3");
}

#[test]
fn a_useless_temporary_folder_is_named() {
    // This compiler stands for a folder that is mounted noexec.
    let unrunnable = r#"printf '#!/bin/sh\n%s "$@" && chmod -f -x $TMPDIR/main14; :' $(type -P g++) > g++
        chmod +x g++; mkdir mine; PATH=$PWD:$PATH TMPDIR=$PWD/mine TRY main.cpp"#;
    for (script, action) in [
        ("TMPDIR=mine TRY $M".to_owned(), "create a folder"),
        (
            "mkdir mine; ulimit -f 1; TMPDIR=mine cli score banana --subtask 5 -- $M".to_owned(),
            "write the input",
        ),
        ("mkdir mine; ulimit -f 8; TMPDIR=mine TRY main.cpp".to_owned(), "compile"),
        (unrunnable.to_owned(), "run a program"),
    ] {
        let ran = around(&script);
        ran.assert_error(2, &format!("cannot {action} in the temporary folder "));
        ran.assert_error(2, "mine (set TMPDIR to name another)");
    }
}
