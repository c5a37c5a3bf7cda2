//! What is worth showing of a compiler's messages, and of a program's standard error.

use itertools::Itertools;

use crate::languages::Source;
use crate::text::{clipped, indented, printable};

const SHOWN_LINES: usize = 10;
/// Of a long trace, so many lines from either end. Java's tells most at its top, Python's below.
const TRACE_END: usize = 6;

/// What the line that starts a trace has in it, in Java, Python and Rust.
const TRACE_STARTS: [&str; 3] = ["Exception in thread ", "Traceback (most recent", " panicked at "];
const OVERFLOWS: [&str; 3] = ["StackOverflowError", "RecursionError", "has overflowed its stack"];
/// What a compiler's or linker's first line about an error has in it.
const ERRORS: [&str; 5] =
    ["error:", "error[", "required from here", "undefined reference", "relocation truncated"];
/// The warnings of GCC that are nearly always a bug, and that no sanitizer repeats.
const TELLING_WARNINGS: [&str; 4] =
    ["[-Wuninitialized]", "[-Wreturn-type]", "[-Woverflow]", "expects argument of type"];

/// Its lines, escaped, and with spaces for the tabs that indent a trace.
pub fn lines(text: &[u8]) -> impl Iterator<Item = String> {
    let lines = text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n');
    lines.map(|line| line.trim_ascii_end().split(|&byte| byte == b'\t').map(printable).join("    "))
}

pub fn first_errors(messages: &[u8], source: &Source) -> String {
    let start = lines(messages).position(|line| has_any(&line, &ERRORS)).unwrap_or(0);
    block(lines(messages).skip(start).take(2 * SHOWN_LINES), Some(source))
}

pub fn telling_warning(messages: &[u8]) -> Option<String> {
    // Some MinGW builds take %lld for a mistake.
    let telling = &TELLING_WARNINGS[..TELLING_WARNINGS.len() - usize::from(cfg!(windows))];
    lines(messages).find(|line| has_any(line, telling)).map(|line| clipped(&line))
}

pub fn tells_of_a_stack_overflow(stderr: &[u8]) -> bool {
    has_any(&String::from_utf8_lossy(stderr), &OVERFLOWS)
}

/// The first exception or panic, from whichever thread.
pub fn trace(stderr: &[u8], source: Option<&Source>) -> Option<String> {
    // An exception that Java code caught and printed is known only by its frames.
    let starts = |(line, next): (String, String)| {
        has_any(&line, &TRACE_STARTS) || next.starts_with("    at ")
    };
    let start = lines(stderr).chain([String::new()]).tuple_windows().position(starts)?;
    let mut trace = lines(stderr).skip(start).filter(|line| !line.is_empty()).collect_vec();
    if trace.len() > 2 * TRACE_END + 1 {
        trace.splice(TRACE_END..trace.len() - TRACE_END, ["...".to_owned()]);
    }
    Some(block(trace, source))
}

/// What a program that crashed had to say, to follow the words for how it ended.
pub fn last_words(stderr: &[u8], source: Option<&Source>) -> String {
    // A sanitizer's report starts with the cause and the frames, and ends in a long legend.
    let is_headline = |line: &String| line.contains("ERROR: ") && line.contains("Sanitizer");
    let report = lines(stderr).skip_while(|line| !is_headline(line));
    let report = block(report.filter(|line| !line.is_empty()).take(SHOWN_LINES), source);
    if !report.is_empty() {
        format!("; the sanitizer reports\n{report}")
    } else if let Some(trace) = trace(stderr, source) {
        format!("; it threw\n{trace}")
    } else if stderr.trim_ascii().is_empty() {
        "\n".to_owned()
    } else {
        format!(
            "; its standard error ends with\n{}",
            block(lines(stderr).tail(SHOWN_LINES), source)
        )
    }
}

fn has_any(text: &str, marks: &[&str]) -> bool {
    marks.iter().any(|mark| text.contains(mark))
}

fn block(lines: impl IntoIterator<Item = String>, source: Option<&Source>) -> String {
    let renamed = |line: String| source.map(|it| it.renamed(&line)).unwrap_or(line);
    indented(lines.into_iter().map(|line| clipped(&renamed(line))))
}
