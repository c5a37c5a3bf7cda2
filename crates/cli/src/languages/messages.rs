//! What is worth showing of a compiler's messages.

use itertools::Itertools;

use super::{Language, Source};
use crate::text::{clipped, indented, lines, shown};

const SHOWN_LINES: usize = 20;
const SHOWN_WARNINGS: usize = 8;
/// GCC gives these for most right programs too, so they are the first to make room for others.
const COMMON_WARNINGS: [&str; 4] =
    ["[-Wunused", "[-Wsign-compare", "[-Wmisleading-indentation", "[-Wparentheses"];

pub fn class_rule(source: &Source) -> String {
    format!(
        "the class must be called {}, and be in no package",
        shown(&source.copy.with_extension(""))
    )
}

/// A line of the form "main.cpp:7:3: warning: text". javac and older GCCs give no column.
struct Message<'a> {
    file: &'a str,
    line: usize,
    severity: Severity,
    text: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
enum Severity {
    Error,
    Warning,
    Note,
}

impl<'a> Message<'a> {
    fn parse(whole: &'a str) -> Option<Self> {
        let (place, rest) = whole.split_once(": ").filter(|_| !whole.starts_with(' '))?;
        let (severity, text) = rest.split_once(": ")?;
        let severity = match severity {
            "error" | "fatal error" => Severity::Error,
            "warning" => Severity::Warning,
            "note" => Severity::Note,
            _ => return None,
        };
        let file = place.trim_end_matches(|it: char| it == ':' || it.is_ascii_digit());
        let line = place[file.len()..].split(':').nth(1)?.parse().ok()?;
        Some(Self { file, line, severity, text })
    }
}

fn is_error(line: &str) -> bool {
    Message::parse(line).is_some_and(|message| message.severity == Severity::Error)
}

pub fn count_errors(messages: &[u8]) -> usize {
    lines(messages).filter(|line| is_error(line)).count()
}

/// The messages of a compiler that failed, from its first error on.
pub fn errors(messages: &[u8], source: &Source) -> String {
    let lines = lines(messages).collect_vec();
    let first_error = lines.iter().position(|line| {
        is_error(line) || line.ends_with("required from here") || line.starts_with("error")
    });
    // If the compiler found no error then the linker did, and it speaks after the last warning.
    let start = first_error.unwrap_or_else(|| {
        let Some(warning) = lines.iter().rposition(|it| Message::parse(it).is_some()) else {
            return 0;
        };
        warning + 1 + lines[warning + 1..].iter().take_while(|it| it.starts_with(' ')).count()
    });
    let quoted = lines[start..].iter().take(SHOWN_LINES).map(|line| match Message::parse(line) {
        // javac would have the file renamed, but the judge chooses its name.
        Some(Message { file, line, text, .. })
            if source.language == Language::Java && text.contains(" is public, should be") =>
        {
            format!("{file}:{line}: error: {}. No other class may be public", class_rule(source))
        }
        Some(Message { file, line: number, text, .. })
            if text.ends_with("No such file or directory")
                && source.place(file, number, "").is_some_and(|it| it.text.contains('"')) =>
        {
            format!("{line}. A judge gets one file: paste the header in")
        }
        _ => line.clone(),
    });
    indented(quoted.map(|line| clipped(&source.renamed(&line))))
}

/// The first of those [`errors`] that names a line of the source, or else the one that says most.
pub fn first_error(errors: &str) -> Option<&str> {
    let lines = || errors.lines().map(str::trim_start);
    let says_why = |line: &&str| line.contains("Error: ") || line.contains("undefined reference");
    lines()
        .find(|line| is_error(line))
        .or_else(|| lines().find(says_why))
        .or_else(|| lines().next())
}

/// Each warning on one of the user's lines, with that line.
pub fn warnings(messages: &[u8], source: &Source) -> String {
    let lines = lines(messages).collect_vec();
    let warnings = lines.iter().filter_map(|line| Message::parse(line));
    let warnings = warnings.filter(|message| message.severity == Severity::Warning);
    let placed = warnings.filter_map(|it| Some((source.place(it.file, it.line, "")?, it.text)));
    let is_common = |text: &str| COMMON_WARNINGS.iter().any(|option| text.contains(option));
    let placed = placed.unique().sorted_by_key(|&(_, text)| is_common(text)).collect_vec();

    let mut report = String::new();
    for (place, text) in placed.iter().take(SHOWN_WARNINGS) {
        report += &format!("warning: {}:{}: {}\n", place.file, place.line, clipped(text));
        report += &indented([&place.text]);
    }
    if placed.len() > SHOWN_WARNINGS {
        report += &format!("warning: the compiler gave {} more\n", placed.len() - SHOWN_WARNINGS);
    }
    report
}
