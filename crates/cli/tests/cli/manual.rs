//! The examples in the manuals and in `--help` work as they are shown.

use std::fs;
use std::path::Path;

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

fn check(page: &str) {
    check_in(stand_in_for_the_repository().path(), ":", page);
}

/// Runs each `$` line of a page's console blocks in `folder`, after the shell command `setting`. A line
/// `...` stands for all before the next.
fn check_in(folder: &Path, setting: &str, page: &str) {
    let text = fs::read_to_string(root().join(page)).unwrap();
    let blocks = text.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0);
    let examples = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect_vec();
    assert!(examples.len() >= 2);
    for example in examples {
        let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
        let ran = shell(folder, &format!("exec 2>&1; {setting}; {command}"));
        let mut printed = unmeasured(&ran.out);
        let shown = match shown.strip_prefix("...\n").map(unmeasured) {
            Some(end) => {
                printed.drain(..printed.len().saturating_sub(end.len()));
                end
            }
            None => unmeasured(shown),
        };
        assert_eq!(printed, shown, "{command}");
        assert!(!shown.is_empty() || ran.code == Some(0), "{command} fails without a word");
    }
}

/// The lines of `text`, with a mark in place of each time and size, which vary. So do the slowest
/// case, and the compile line outside Linux.
fn unmeasured(text: &str) -> Vec<String> {
    let line = |line: &str| {
        if !cfg!(target_os = "linux") && line.contains("g++ -std=") {
            "the compiler's line".to_owned()
        } else if line.contains(" MiB ") {
            let is_measured = |word: &str| word.contains('.') && word.parse::<f64>().is_ok();
            line.split_whitespace().map(|word| if is_measured(word) { "#" } else { word }).join(" ")
        } else {
            line.split("最慢的一组").next().unwrap().to_owned()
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
    let pages =
        folders.filter(|folder| folder.is_dir()).flat_map(|it| files(&it, "md")).collect_vec();
    assert_eq!(pages.len(), 10);
    for page in pages {
        for link in links(&text_of(&page)).filter(|link| !link.starts_with("https:")) {
            let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if path.is_empty() { page.clone() } else { page.with_file_name(path) };
            assert!(target.exists(), "{page:?}: {link}");
            assert!(
                anchor.is_empty() || anchors(&text_of(&target)).contains(&anchor.to_owned()),
                "{page:?}: {link}"
            );
        }
    }
}

/// Those of a page's headings. A `#` in a block of code starts none.
fn anchors(page: &str) -> Vec<String> {
    let prose = page.split("```").step_by(2).flat_map(str::lines);
    let titles =
        prose.filter(|line| line.starts_with('#')).map(|it| it.trim_start_matches(['#', ' ']));
    titles.map(|title| title.to_lowercase().replace(' ', "-").replace('?', "")).collect()
}

#[test]
fn the_main_page() {
    check("README.md");
}

#[test]
fn the_manual() {
    check("crates/cli/README.md");
}

/// It is written for Windows, so it calls `cli.exe`, and finds its wrong `main.cpp` already patched.
#[test]
fn the_chinese_manual() {
    let folder = stand_in_for_the_repository();
    let wrong = source("fixtures/solutions/banana/wrong/left_standing.patch");
    fs::write(folder.path().join("main.cpp"), wrong).unwrap();
    shell(folder.path(), "mkdir bin; ln -s $CLI bin/cli.exe").success();
    check_in(folder.path(), "LANGUAGE=zh_CN; PATH+=:$PWD/bin", "crates/cli/README.zh.md");
}

#[test]
fn every_example_of_every_help_page_runs() {
    let overview = cli("--help", "").success();
    for (name, term) in
        [("  stress ", "对拍"), ("  score ", "评分"), ("  contest ", "模拟赛"), ("  mark ", "评测")]
    {
        assert!(overview.lines().any(|line| line.starts_with(name) && line.contains(term)));
    }
    let listed =
        overview.split_once("Commands:\n").unwrap().1.lines().take_while(|it| !it.is_empty());
    let names =
        listed.map(|line| line.split_whitespace().next().unwrap()).filter(|&it| it != "help");

    // The programs that they name print nothing. `contest` comes first, and makes the class's folder.
    let folder = stand_in_for_the_repository();
    let files = r"cp fixtures/relay/sample-1.in input; echo 'int main() {}' > main.cpp; touch naive.py
        printf '#!/bin/sh\n' > main; chmod +x main";
    shell(folder.path(), files).success();
    let examples = names.chain([""]).flat_map(|name| {
        let help = cli(&format!("{name} --help"), "").success();
        let lines = help.split_once("\nExample").unwrap().1.lines().skip(1);
        let examples = lines.take_while(|it| !it.is_empty()).map(String::from).collect_vec();
        assert!(examples[0].starts_with(&format!("  cli {name}")), "{help}");
        examples
    });
    for example in examples.unique() {
        if example.contains(" class ") || example.contains(" mark ") {
            shell(folder.path(), "mkdir -p class/ann mock/source/ann").success();
            assert!(shell(folder.path(), &example).success().contains("no file"));
        } else if example.contains(" stress ") || example.contains(" score ") {
            shell(folder.path(), &example).assert_verdict("wrong answer");
        } else {
            shell(folder.path(), &example).success();
        }
    }
}
