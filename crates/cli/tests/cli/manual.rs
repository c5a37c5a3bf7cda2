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

/// Where each link or picture of a page leads.
pub fn links(page: &str) -> impl Iterator<Item = &str> {
    page.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0)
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
        if line.starts_with("judge: Luogu, compiled with: g++ -std=c++14 -O2 ") {
            "the compiler's own options".to_owned()
        } else if line.contains(" MiB ") {
            line.split_whitespace().map(mark).join(" ")
        } else {
            line.to_owned()
        }
    };
    text.trim_end().lines().map(line).collect()
}

#[test]
fn the_editorials() {
    for problem in PROBLEMS {
        check(&format!("crates/{problem}-core/README.md"));
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading_in_it() {
    let crates = names(&root().join("crates")).into_iter().map(|name| format!("crates/{name}"));
    let folders = crates.chain([".", "crates"].map(String::from)).map(|it| root().join(it));
    for folder in folders.filter(|folder| folder.is_dir()) {
        for page in files(&folder, "md") {
            for link in links(&text_of(&page)).filter(|link| !link.starts_with("https:")) {
                let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
                let target = if path.is_empty() { page.clone() } else { folder.join(path) };
                assert!(target.exists(), "{page:?}: {link}");
                let is_named = |line: &str| {
                    let title = line.trim_start_matches('#').trim().to_lowercase();
                    line.starts_with('#') && title.replace(' ', "-").replace('?', "") == anchor
                };
                assert!(anchor.is_empty() || text_of(&target).lines().any(is_named), "{link}");
            }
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
    for (name, term) in [("  stress ", "对拍"), ("  score ", "评分")] {
        assert!(overview.lines().any(|line| line.starts_with(name) && line.contains(term)));
    }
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
