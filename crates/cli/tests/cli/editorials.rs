//! What the editorials say of their programs is true, and their two editions say the same.

use std::process::Command;

use itertools::Itertools;
use tempfile::tempdir;

use crate::manual::links;
use crate::support::*;

/// The edition in the file `name`, without the notes on the library that may follow it.
fn editorial(problem: &str, name: &str) -> String {
    let page = text_of(&root().join(format!("crates/{problem}-core/{name}")));
    page.split("\n---\n").next().unwrap().to_owned()
}

/// Each row of the tables of mistakes: the program's path, then its score and the cells after that.
fn mistakes(page: &str) -> Vec<Vec<&str>> {
    let rows = page.lines().filter(|line| line.starts_with("| ["));
    rows.map(|row| {
        let path = links(row).next().unwrap().trim_start_matches("../../");
        let cells = row.trim_end_matches(" |").split(" | ").skip(2);
        [path].into_iter().chain(cells.map(|cell| cell.trim_matches('`'))).collect()
    })
    .collect()
}

/// So the examples that run in English hold in Chinese too.
#[test]
fn both_editions_have_the_same_examples_programs_and_pictures() {
    let shared = |page: &str| {
        // The words in a diagram are translated.
        let unlabelled = |block: &str| match block.starts_with("text") {
            true => block.replace(|it: char| it.is_alphabetic() || it == ' ', ""),
            false => block.to_owned(),
        };
        let blocks = page.split("```").skip(1).step_by(2).map(unlabelled).sorted();
        let files = links(page).filter(|link| !link.contains("README") && !link.starts_with('#'));
        let files = files.map(|link| link.replace(".zh.svg", ".svg")).sorted().dedup();
        let events = page.lines().filter(|line| line.starts_with('|'));
        let events = events.flat_map(|row| row.split('`').skip(1).step_by(2));
        blocks.chain(files).chain(events.map(str::to_owned)).collect_vec()
    };
    for problem in PROBLEMS {
        let [english, chinese] = ["README.md", "README.zh.md"].map(|it| editorial(problem, it));
        assert_eq!(shared(&english), shared(&chinese));
        assert_eq!(mistakes(&english), mistakes(&chinese));
    }
}

#[test]
fn each_picture_is_what_explain_draws_in_that_language() {
    let days = [5, 9, 13, 14].map(|day| ("relay", day, format!("pictures/day-{day}")));
    for (problem, event, name) in days.into_iter().chain([("banana", 4, "tree".to_owned())]) {
        let (folder, log) = (tempdir().unwrap(), fixture(&format!("{problem}/worked-example.in")));
        for (lang, kind) in [("en", "svg"), ("zh", "zh.svg")] {
            let args = format!("explain {problem} --at {event} --svg a.{kind} --lang {lang}");
            cli_in(folder.path(), &args, &log).success();
            let kept = text_of(&root().join(format!("crates/{problem}-core/{name}.{kind}")));
            assert_eq!(kept, text_of(&folder.path().join(format!("a.{kind}"))), "{name}.{kind}");
        }
    }
}

#[test]
fn every_program_of_the_ladder_is_in_its_editorial() {
    for problem in PROBLEMS {
        let page = editorial(problem, "README.md");
        let folder = root().join("fixtures/solutions").join(problem);
        for program in [files(&folder, "cpp"), files(&folder.join("wrong"), "patch")].concat() {
            let name = program.file_name().unwrap().to_str().unwrap();
            assert!(page.contains(&format!("/{name})")), "{problem}: {name}");
        }
    }
}

/// What the C++ program at `path` prints for `input`.
fn printed(path: &str, input: &str) -> String {
    let folder = tempdir().unwrap();
    run(Command::new(solution(folder.path(), path)), input).out
}

fn check_mistakes(problem: &str) {
    let page = editorial(problem, "README.md");
    let rows = mistakes(&page);
    assert!(rows.len() > 20);
    let lines = |cell: &str| cell.replace(" / ", "\n") + "\n";
    for row in rows {
        let program = text_of(&root().join(row[0]));
        assert!(
            program.contains(&format!("Score: {}\n", row[1].replace('≤', "at most"))),
            "{row:?}"
        );
        match row[2..] {
            [input, right, wrong] => {
                cli(&format!("validate {problem}"), lines(input)).success();
                assert_eq!(cli(problem, lines(input)).success(), lines(right), "{row:?}");
                assert_eq!(printed(row[0], &lines(input)), lines(wrong), "{row:?}");
                assert_ne!(right, wrong);
            }
            [shape] => {
                let input = cli(&format!("gen {problem} --shape {shape} --seed 1"), "").success();
                // That a program is too slow is for the timed ladder to show.
                if !program.contains("Timed: yes") {
                    let folder = tempdir().unwrap();
                    solution(folder.path(), row[0]);
                    let args = format!("stress {problem} --input - --shrink-time 0 -- ./program");
                    cli_in(folder.path(), &args, input).assert_verdict("saved:");
                }
            }
            _ => panic!("{row:?}"),
        }
    }
}

#[test]
fn the_mistakes_in_relay() {
    check_mistakes("relay");
}

#[test]
fn the_mistakes_in_banana() {
    check_mistakes("banana");
}

/// No test set has one, so the ladder does not show this.
#[test]
fn the_programs_that_win_point_4_ignore_a_drop_from_an_empty_roster() {
    let input = text_of(&root().join("fixtures/relay/drop-from-empty-roster.in"));
    let names =
        "walk_parents flat_roster walk_streaks lifting heavy_light online_chains link_cut_tree";
    for name in names.split(' ') {
        assert_eq!(
            printed(&format!("fixtures/solutions/relay/{name}.cpp"), &input),
            "4\n",
            "{name}"
        );
    }
}
