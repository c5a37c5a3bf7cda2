//! The examples in the manuals and in `--help` work as they are shown.

use std::fs;

use itertools::Itertools;
use tempfile::{TempDir, tempdir};

use crate::shell::*;
use crate::support::*;

/// An empty folder from which the repository's files have their usual paths.
fn stand_in_for_the_repository() -> TempDir {
    let folder = tempdir().unwrap();
    shell(folder.path(), "ln -s $ROOT/fixtures $ROOT/crates $ROOT/scripts .").success();
    folder
}

/// Runs each `$` line of a page's console blocks. Output may end in `...`, for what varies.
fn check(page: &str) {
    let (text, folder) =
        (fs::read_to_string(root().join(page)).unwrap(), stand_in_for_the_repository());
    let blocks = text.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0);
    let examples = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect_vec();
    assert!(examples.len() >= 2);
    for example in examples {
        let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
        let printed = shell(folder.path(), &format!("exec 2>&1; {command}")).out;
        match shown.strip_suffix("...") {
            Some(start) => assert!(printed.starts_with(start), "{command}\n{printed}"),
            None => assert_eq!(unmeasured(&printed), unmeasured(shown), "{command}"),
        }
    }
}

/// The lines of `text`, with a mark in place of each time, size and compile line, which vary.
fn unmeasured(text: &str) -> Vec<String> {
    let mark = |word: &str| {
        if word.contains('.') && word.parse::<f64>().is_ok() {
            "#".to_owned()
        } else {
            word.to_owned()
        }
    };
    let line = |line: &str| {
        if line.starts_with("compiled with: g++ -std=c++") {
            "the compiler's own options".to_owned()
        } else if line.contains(" MiB ") {
            line.split_whitespace().map(mark).join(" ")
        } else {
            line.to_owned()
        }
    };
    text.trim_end().lines().map(line).collect()
}

/// Each row of a page's table of mistakes links a wrong program, then gives an input and its answers.
fn check_mistakes(problem: &str) {
    let page = fs::read_to_string(root().join(format!("crates/{problem}-core/README.md"))).unwrap();
    let rows =
        page.lines().filter(|line| line.starts_with('|') && line.contains(".patch)")).collect_vec();
    assert!(rows.len() >= 6);
    for row in rows {
        let (folder, path) =
            (tempdir().unwrap(), row.split_once("(../../").unwrap().1.split_once(')').unwrap().0);
        solution(folder.path(), path);
        let texts = row.split('`').skip(1).step_by(2).map(|text| text.replace(" / ", "\n") + "\n");
        let (input, answers) = texts.tail(2).collect_tuple().unwrap();
        cli(&format!("validate {problem}"), &input).success();
        assert_eq!(cli(problem, &input).success(), answers, "{row}");
        assert_ne!(run(bash(folder.path(), "./program"), &input).out, answers, "{row}");
    }
}

#[test]
fn the_editorials() {
    for problem in PROBLEMS {
        check(&format!("crates/{problem}-core/README.md"));
        check_mistakes(problem);
    }
}

#[test]
fn every_link_to_a_file_leads_to_one() {
    for folder in [".", "crates/cli", "crates/io-fast", "crates/relay-core", "crates/banana-core"] {
        let page = fs::read_to_string(root().join(folder).join("README.md")).unwrap();
        for link in page.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap()) {
            assert!(
                link.starts_with("https:") || root().join(folder).join(link).exists(),
                "{folder}: {link}"
            );
        }
    }
}

#[test]
fn the_main_page() {
    check("README.md");
}

#[test]
fn the_manual() {
    check("crates/cli/README.md");
}

#[test]
fn every_help_page_has_an_example_that_runs() {
    let folder = stand_in_for_the_repository();
    let overview = cli("--help", "").success();
    assert!(overview.contains("Examples:\n  cli "));
    let listed =
        overview.split_once("Commands:\n").unwrap().1.lines().take_while(|line| !line.is_empty());
    for name in
        listed.map(|line| line.split_whitespace().next().unwrap()).filter(|&name| name != "help")
    {
        let help = cli(&format!("{name} --help"), "").success();
        let example = help.split_once("\nExample").unwrap().1.lines().nth(1).unwrap();
        assert!(example.starts_with(&format!("  cli {name} ")), "{help}");
        let ran = shell(folder.path(), example);
        if name == "stress" || name == "score" {
            ran.assert_error(2, "cannot read main.cpp");
        } else {
            ran.success();
        }
    }
}
