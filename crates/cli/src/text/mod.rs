//! Small conversions to and from text.

pub mod shell;

use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use itertools::Itertools;

/// In characters.
const LONGEST_LINE: usize = 200;

/// `text` with every character that a terminal might act on, or hide, spelled as an escape.
pub fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for symbol in text.chars() {
        // `escape_debug` knows what is printable, but would also double a path's backslashes.
        match symbol {
            '\\' | '\'' | '"' => escaped.push(symbol),
            _ => escaped.extend(symbol.escape_debug()),
        }
    }
    escaped
}

/// The same for bytes, of which those that are not UTF-8 are spelled as `\xNN`.
pub fn printable(bytes: &[u8]) -> String {
    let chunks = bytes.utf8_chunks();
    chunks
        .map(|chunk| format!("{}{}", escaped(chunk.valid()), chunk.invalid().escape_ascii()))
        .collect()
}

pub fn shown(path: &Path) -> String {
    printable(path.as_os_str().as_encoded_bytes())
}

/// The lines of what a tool printed, fit to be shown, with spaces for the tabs that indent a trace.
pub fn lines(text: &[u8]) -> impl Iterator<Item = String> {
    let lines = text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n');
    lines.map(|line| line.trim_ascii_end().split(|&byte| byte == b'\t').map(printable).join("    "))
}

/// The same for the end of a stream that may be very long. A Java trace of 1,024 frames fits.
pub fn last_lines(text: &[u8]) -> Vec<String> {
    const LOOKED_AT: usize = 1 << 18;
    lines(&text[text.len().saturating_sub(LOOKED_AT)..]).collect()
}

/// The start of a line that may be long.
pub fn clipped(line: &str) -> String {
    match line.char_indices().nth(LONGEST_LINE) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line.to_owned(),
    }
}

/// The start of what a program printed, fit to be shown.
pub fn excerpt(bytes: &[u8]) -> String {
    // No character takes more than four bytes.
    clipped(&printable(&bytes[..bytes.len().min(4 * LONGEST_LINE + 4)]))
}

/// Appends a line of the strict format. That is much of the work of a test set, and `write!` is slow.
pub fn push_row(text: &mut String, numbers: &[u64]) {
    for &number in numbers {
        text.push_str(itoa::Buffer::new().format(number));
        text.push(' ');
    }
    text.pop();
    text.push('\n');
}

/// "1 node", "2 nodes".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A time in seconds, to the millisecond.
pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    let seconds = seconds.ok_or("it must be a number of seconds from 0.001 to 86400")?;
    Ok(Duration::from_millis((seconds * 1000.0).round() as u64))
}

/// The same, or else 0.
pub fn parse_seconds_or_none(text: &str) -> Result<Duration, String> {
    if text.parse() == Ok(0.0) {
        return Ok(Duration::ZERO);
    }
    parse_seconds(text).map_err(|rule| format!("{rule}, or 0"))
}

/// Each line after two spaces.
pub fn indented(lines: impl IntoIterator<Item = impl Display>) -> String {
    lines.into_iter().map(|line| format!("  {line}\n")).collect()
}
