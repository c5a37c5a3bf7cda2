//! A compiler that cannot build every check still gives those that it can, and the user is told.

use crate::contestant::*;
use crate::shell::shell;
use crate::support::*;

const OVERRUN: &str =
    "static int few[4]; volatile int index = 4; few[index] = 1; return few[0] + 3;";
const NULL: &str = "volatile int *volatile none = 0; *none = 1;";

/// Stresses a program that starts with `start`, with a g++ that refuses the options in `pattern`.
fn without(pattern: &str, start: &str) -> Ran {
    let contestant = Contestant::with("main.cpp", with_prelude("", start));
    let compiler = format!("#!/bin/sh\nfor it; do case $it in {pattern}) exit 1;; esac; done\n");
    contestant.write("g++", compiler);
    let script = r#"echo "exec $(type -P g++)" '"$@"' >> g++; chmod +x g++; PATH=$PWD:$PATH
        cli stress relay --input $ROOT/fixtures/relay/sample-1.in --shrink-time 0 --time-limit 60 main.cpp"#;
    shell(contestant.path(), script)
}

#[track_caller]
fn assert_found(ran: &Ran, notes: &[&str]) {
    let found = ran.out.split_once("\nfound:   ").expect(&ran.out).1;
    assert!(found.lines().nth(1).unwrap().starts_with("  main.cpp:4 in main: "), "{ran:?}");
    let said: Vec<_> = ran.err.lines().filter(|line| line.starts_with("note: ")).collect();
    assert!(
        said.len() == notes.len() && said.iter().zip(notes).all(|(line, it)| line.contains(it)),
        "{ran:?}"
    );
}

#[test]
fn shared_sanitizers_do_as_well_as_static_ones() {
    for start in [OVERRUN, "volatile int big = 1 << 30; big = big * 4; return 3;"] {
        assert_found(&without("-static-*", start), &[]);
    }
}

#[test]
fn with_no_sanitizer_library_indices_are_still_checked() {
    let libraries = "-static-*|-fsanitize=address";
    assert_found(&without(libraries, OVERRUN), &["AddressSanitizer"]);
    assert!(
        without(libraries, "").success().contains("\nchecked: no index past an array on 1 log\n")
    );
}

#[test]
fn an_old_compiler_still_shows_the_line_of_a_crash() {
    let newer = "-fsanitize*|-fno-sanitize*";
    assert_found(&without(newer, NULL), &["AddressSanitizer", "GCC 5"]);
    assert!(without(newer, "").success().contains("\nchecked: nothing"));
}
