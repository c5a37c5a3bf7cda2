//! What is worth showing of a program's standard error. All that is returned is fit to be shown.

use itertools::Itertools;

use crate::text::{excerpt, indented};

const SHOWN_LINES: usize = 10;
const SHOWN_CHARACTERS: usize = 200;

/// The first complaint of `-fsanitize=undefined`.
pub fn undefined_behaviour(stderr: &[u8]) -> Option<String> {
    let text = String::from_utf8_lossy(stderr);
    text.lines().find(|line| line.contains(": runtime error: ")).map(shown)
}

/// What a program that crashed had to say, to follow the words for how it ended.
pub fn last_words(stderr: &[u8]) -> String {
    let text = String::from_utf8_lossy(stderr);
    let lines = text.trim_end().lines();
    // A sanitizer's report starts with the cause and the frames, and ends in a long legend.
    let is_headline = |line: &&str| line.contains("ERROR: ") && line.contains("Sanitizer");
    let report = lines.clone().skip_while(|line| !is_headline(line));
    let report = report.filter(|line| !line.is_empty()).take(SHOWN_LINES).collect_vec();
    if !report.is_empty() {
        format!("; the sanitizer reports\n{}", indented(report.into_iter().map(shown)))
    } else if text.trim().is_empty() {
        "\n".to_owned()
    } else {
        format!("; its standard error ends with\n{}", indented(lines.tail(SHOWN_LINES).map(shown)))
    }
}

fn shown(line: &str) -> String {
    excerpt(line.trim_end().as_bytes(), SHOWN_CHARACTERS)
}
