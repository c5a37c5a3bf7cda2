//! The examples in the manuals and in `--help` work as they are shown.

use std::fs;

use itertools::Itertools;
use tempfile::{TempDir, tempdir};

use crate::shell::*;
use crate::support::*;

/// An empty folder from which the repository's files have their usual paths.
fn stand_in_for_the_repository() -> TempDir {
    let folder = tempdir().unwrap();
    shell(folder.path(), "ln -s $ROOT/fixtures $ROOT/crates .").success();
    folder
}

/// Runs each `$` line of a page's console blocks. Output may end in `...`, for what varies.
fn check(page: &str) {
    let (text, folder) =
        (fs::read_to_string(root().join(page)).unwrap(), stand_in_for_the_repository());
    let blocks = text.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0);
    let examples = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect_vec();
    assert!(examples.len() >= 3);
    for example in examples {
        let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
        let printed = shell(folder.path(), &format!("exec 2>&1; {command}")).out;
        match shown.strip_suffix("...") {
            Some(start) => assert!(printed.starts_with(start), "{command}\n{printed}"),
            None => assert_eq!(printed.trim_end(), shown, "{command}"),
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
            ran.assert_error(2, "cannot start ./my-solution");
        } else {
            ran.success();
        }
    }
}
