//! The tricks that shorten the wait for a report do not change the report. `scripts/waits.sh` measures
//! the times.

use crate::contestant::*;
use crate::shell::shell;
use crate::support::*;

#[test]
fn a_wrong_answer_is_on_the_screen_before_the_checks_are_built() {
    // The checked build waits for a header, which comes only once the answer has been shown.
    let contestant = Contestant::with("main.c", "");
    let header = contestant.path().join("wait.h");
    let prelude = format!("#ifdef __SANITIZE_ADDRESS__\n#include {header:?}\n#endif");
    contestant.write("main.c", with_prelude(&prelude, "getchar(); puts(\"9\");"));
    let script =
        "mkfifo wait.h; timeout 20 cli stress relay --seed 1 --time-limit 60 main.c > report &
        until grep -q actual: report; do kill -0 $! || exit; sleep 0.05; done
        timeout 9 sh -c ': > wait.h' || exit; wait $!; cat report";
    assert!(shell(contestant.path(), script).success().contains("\nnext: "));
}

#[test]
fn a_run_that_is_out_of_time_beside_another_is_made_again_alone() {
    if std::thread::available_parallelism().unwrap().get() < 2 {
        return skip("a second core");
    }
    // Its first run alone is slow, as if a neighbour had been to blame.
    let contestant = Contestant::with("main.cpp", "");
    let seen = contestant.path().join("seen");
    let slow = format!("if (std::fopen({seen:?}, \"wx\")) for (volatile int on = 1; on;) {{}}");
    contestant.write("main.cpp", crate::mark::banana_after(&slow));
    compile(&contestant.path().join("main.cpp"), &contestant.path().join("main"), "-O2");
    for command in ["stress banana --cases 9", "score banana"] {
        contestant.cli(&format!("{command} --subtask 1 --seed 1 --time-limit 3 main")).success();
        std::fs::remove_file(&seen).unwrap();
    }
}

#[test]
fn a_large_log_is_not_shrunk_on_once_a_check_names_the_line() {
    let text = planted(
        "relay.c",
        "int last =",
        "static int few[99999]; volatile int at = today; few[at] = 1; if (at > 99999) return 3; int last =",
    );
    let contestant = Contestant::with("main.c", text);
    contestant.write("deep.in", deep_log());
    let ran = contestant.stress("--input deep.in --shrink-time 200");
    ran.assert_verdict(" (stopped early: a check has found the line)\n");
    ran.assert_verdict("\nfound:   index 99999 out of bounds");
}

#[test]
fn a_class_shares_a_precompiled_header_only_where_it_comes_first() {
    let plain = "#include <bits/stdc++.h>\nint main() { return 3; }\n";
    let coach = Contestant::with("class/a-macro.cpp", format!("#define _GLIBCXX_DEBUG\n{plain}"));
    (1..=9).for_each(|number| coach.write(&format!("class/{number}.cpp"), plain));
    // On one core the contestants take turns, so all from the third on find the header ready.
    let script = "mkdir tmp; TMPDIR=$PWD/tmp taskset -c $(taskset -pc $$ | grep -o '[0-9]*$') \
        strace -f --seccomp-bpf -e trace=openat -o trace cli score banana class --subtask 1 --seed 1 | grep -c crash
        grep '\\.gch\", O_RDONLY' trace | grep -vc ' = -1 '; ls -A tmp";
    assert_eq!(shell(coach.path(), script).success(), "10\n7\n");
}
