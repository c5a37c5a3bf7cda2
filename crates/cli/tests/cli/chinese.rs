//! The Chinese page explains every verdict and every line of a report, and no others.

use std::collections::BTreeSet;

use crate::support::*;

/// Where reports are written.
const SOURCES: [&str; 9] = [
    "commands/counterexample.rs",
    "commands/program.rs",
    "commands/marking",
    "commands/score.rs",
    "commands/stress",
    "diagnosis",
    "dice.rs",
    "judging",
    "languages/messages.rs",
];
/// These have a label's form, but start no line of a report.
const NO_LABELS: [&str; 3] = ["an abort:", "error:", "s:"];
/// These start a line or stand for a verdict, and have no colon.
const PHRASES: [&str; 3] = ["endless or too deep recursion", "passed", "shrunk from"];

fn code(path: &str) -> String {
    text_of(&root().join("crates/cli/src").join(path))
}

/// The strings in the body of the method that starts with `signature`.
fn strings_in(path: &str, signature: &str) -> Vec<String> {
    let code = code(path);
    let body = code.split_once(signature).unwrap().1.split_once("\n    }").unwrap().0;
    body.split('"').skip(1).step_by(2).map(String::from).collect()
}

/// A word or two and a colon, at the start of a string, of a line in it, or after a placeholder.
fn labels(code: &str) -> Vec<String> {
    let pieces = code.split(['"', '}']).flat_map(|piece| piece.split_inclusive("\\n"));
    let labels = pieces.filter_map(|piece| {
        let (words, rest) = piece.trim_start_matches(' ').split_once(':')?;
        let is_label = words.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b' ')
            && (1..=2).contains(&words.split_whitespace().count())
            && (rest.starts_with(' ') || rest.starts_with("\\n"));
        is_label.then(|| format!("{words}:"))
    });
    labels.filter(|label| !NO_LABELS.contains(&label.as_str())).collect()
}

#[test]
fn the_tables_are_in_step_with_the_code() {
    let all = SOURCES.map(code).concat();
    let mut printed = BTreeSet::from_iter(labels(&all));
    printed.remove("compile error:");
    printed.extend(strings_in("judging/verdict.rs", "fn name("));
    printed.extend(strings_in("commands/marking/entry.rs", "fn verdict("));
    printed.extend(
        PHRASES.into_iter().filter(|it| all.contains(&format!("\"{it}"))).map(String::from),
    );

    let page = text_of(&root().join("README.md"));
    let section = page.split_once("### 看懂报告").unwrap().1.split_once("\n## ").unwrap().0;
    let first_cells = section.lines().filter_map(|row| row.split('|').nth(1));
    let explained = first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2));
    assert_eq!(BTreeSet::from_iter(explained.map(String::from)), printed);
}
