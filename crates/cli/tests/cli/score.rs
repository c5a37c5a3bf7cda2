//! `cli score`: its table, its last line and its advice.

use std::fs;

use itertools::Itertools;
use tempfile::tempdir;

#[cfg(unix)]
use crate::sets::{SEED, packed};
#[cfg(unix)]
use crate::shell::*;
use crate::support::*;

/// The cells of the table's rows.
fn table(report: &str) -> Vec<Vec<&str>> {
    let rows = report.lines().skip(1).take_while(|line| line.starts_with(char::is_numeric));
    rows.map(|row| row.split("  ").map(str::trim).filter(|it| !it.is_empty()).collect()).collect()
}

#[test]
fn a_right_program_gets_100_and_nothing_is_left_behind() {
    let folder = tempdir().unwrap();
    let report =
        cli_in(folder.path(), "score banana --seed 1 --time-limit 60 -- SCRIPTED", "").success();
    assert!(report.ends_with("\nscore: 100 of 100\n"), "{report}");
    let rows = table(&report);
    assert_eq!(rows.iter().map(|row| row[5]).join(" "), "10/10 20/20 20/20 20/20 30/30");
    assert_eq!(rows[3][..3], ["4", "l = 1", "accepted"]);
    for figure in rows.iter().flat_map(|row| &row[3..5]) {
        let number = figure.split(' ').next().unwrap().parse::<f64>();
        assert!(number.map_or(cfg!(windows) && *figure == "unknown", |it| it > 0.0), "{report}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_wrong_program_gets_0() {
    let ran = cli("score relay --seed 1 --time-limit 60 -- SCRIPTED exit 3", "");
    ran.assert_verdict("first failure: relay001, ");
    assert!(ran.out.ends_with("\nscore: 0 of 100\n"), "{ran:?}");
    assert_eq!(table(&ran.out).iter().map(|row| row[2]).collect_vec(), ["crash"; 10]);
}

#[test]
#[cfg(unix)]
fn it_runs_packs_tests_and_a_subtask_stops_at_its_first_failure() {
    let folder = tempdir().unwrap();
    std::os::unix::fs::symlink(&packed("relay").folder, folder.path().join("set")).unwrap();
    // The program fails on the second test of point 2, and logs every input.
    let script = r#"cli score relay --seed $seed --time-limit 60 -- sh -c \
            'cat > in; cksum < in >> seen; cmp -s in set/relay005.in || cli relay in'
        for test in set/*.in; do [ $test = set/relay006.in ] || cksum < $test; done | diff - seen"#;
    let report = shell(folder.path(), &format!("seed={SEED}; {script}")).success();
    assert!(report.ends_with("\nscore: 90 of 100\n"), "{report}");
    assert_eq!(table(&report)[1][1..3], ["T = 1, no drops", "wrong answer"]);
}

#[test]
#[cfg(unix)]
fn the_printed_command_finds_a_failure_that_only_one_test_shows() {
    let folder = tempdir().unwrap();
    let program = r#"sh -c 'cat > in; cmp -s in "the test" || cli relay in'"#;
    let test = packed("relay").folder.join("relay002.in");
    std::fs::copy(test, folder.path().join("the test")).unwrap();
    let script = format!("cli score relay --seed {SEED} --subtask 1 --time-limit 60 -- {program}");
    let report = shell(folder.path(), &script).out;
    let command = report.lines().find(|line| line.contains(" stress ")).unwrap();
    // No smaller input fails, so there is no use in looking for one.
    let command = command.replace(" --seed", " --shrink-time 0 --seed");
    shell(folder.path(), &command).assert_verdict("saved:");
    shell(folder.path(), "cmp counterexample.in 'the test'").success();
}
