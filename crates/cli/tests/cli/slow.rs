//! A program that runs out of time is shown where the time goes, and how it grows.

#[cfg(unix)]
use tempfile::tempdir;

use crate::contestant::*;
#[cfg(unix)]
use crate::support::*;

/// The lines under `label`, without their indentation.
fn block<'a>(report: &'a str, label: &str) -> Vec<&'a str> {
    let lines = report.lines().skip_while(|line| !line.starts_with(label)).skip(1);
    lines.take_while(|line| line.starts_with(' ')).map(str::trim).collect()
}

#[test]
fn an_endless_loop_is_shrunk_and_shown_with_its_caller() {
    let base = "if (place[runner] < l) return 0;";
    let text = planted("relay.c", base, "for (volatile int spin = 1; spin;) {}");
    let ran =
        Contestant::with("main.cpp", text).cli("stress relay --input - --time-limit 0.5 main.cpp");
    ran.assert_verdict("shrunk from 8 events to ");
    let hottest = format!("%  main.cpp:{} in walk: for (volatile", line_of("relay.c", base));
    assert!(block(&ran.out, "hottest:")[0].contains(&hottest), "{ran:?}");
    let caller = ran.out.lines().find(|line| line.starts_with("caller:  main.cpp:")).unwrap();
    assert!(caller.contains(" in main: ") && caller.contains("walk(last_on[s], "), "{ran:?}");
    assert!(!ran.out.contains("growth:"), "{ran:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn time_in_a_library_counts_for_the_line_that_called_it_and_the_log_is_not_shrunk() {
    let prelude = "#include <algorithm>\n#include <vector>\nstd::vector<int> all;
        void tidy(int today) {
            all.push_back(today * 7919u % 10007);
            std::stable_sort(all.begin(), all.end());
        }\n";
    let text = prelude.to_owned() + &planted("relay.c", "int last =", "tidy(today); int last =");
    let contestant = Contestant::with("main.cpp", text);
    for command in ["stress relay --cases 2", "score relay"] {
        let ran =
            contestant.cli(&format!("{command} --subtask 2 --seed 1 --time-limit 0.3 main.cpp"));
        let (share, place) = block(&ran.out, "hottest:")[0].split_once("%  ").expect(&ran.out);
        assert!(
            share.parse::<u32>().unwrap() > 50 && place.starts_with("main.cpp:6 in tidy: std::")
        );
        ran.assert_verdict(&format!(
            "caller:  main.cpp:{} in",
            7 + line_of("relay.c", "int last =")
        ));
        ran.assert_verdict("growth:  its CPU time on logs of the shape most-answers\n");
        assert!(!ran.out.contains("shrunk") && !ran.out.contains("shrinking"), "{ran:?}");
    }
}

#[test]
#[cfg(unix)]
fn an_executable_gets_the_growth_alone_up_to_a_size_that_takes_an_eighth_of_the_limit() {
    let args =
        "stress banana --cases 2 --seed 1 --time-limit 1 -- SCRIPTED work 80 from 50000 burn 99999";
    let ran = cli_in(tempdir().unwrap().path(), args, "");
    let rows = block(&ran.out, "growth:");
    let sizes: Vec<_> = rows.iter().map(|row| row.split(' ').next().unwrap()).collect();
    assert_eq!(sizes, ["3125", "6250", "12500", "100000"], "{ran:?}");
    assert!(rows[2].ends_with(" times as long") && rows[3].ends_with("over 1 s"), "{ran:?}");
    ran.assert_verdict("score banana --time-limit 1 -- ");
    assert!(!ran.out.contains("hottest") && !ran.out.contains("explain"), "{ran:?}");
}

#[test]
#[cfg(unix)]
fn a_loop_behind_a_slow_start_is_still_shrunk() {
    let args = "stress banana --input - --time-limit 1 -- SCRIPTED burn 200 from 3 burn 99999";
    let ran = cli_in(tempdir().unwrap().path(), args, "8\n".to_owned() + &"3\n".repeat(8));
    ran.assert_verdict("shrunk from 8 events to 3\n");
}

#[test]
#[cfg(unix)]
fn a_slow_start_is_not_taken_for_the_loop() {
    let args = "stress banana --input - --time-limit 0.5 -- SCRIPTED burn 250 from 23 burn 99999";
    let ran = cli_in(tempdir().unwrap().path(), args, "23\n".to_owned() + &"3\n".repeat(23));
    ran.assert_verdict("input:\n  23\n");
    assert!(!ran.out.contains("every time"), "{ran:?}");
}
