//! Small conversions to and from text.

pub mod shell;

use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

/// `text` with every character that a terminal might act on, or hide, spelled as an escape.
pub fn escaped(text: &str) -> String {
    // `escape_debug` knows what is printable, but would also double a Windows path's backslashes.
    let is_plain = |symbol: char| matches!(symbol, '\\' | '\'' | '"');
    text.chars()
        .map(
            |symbol| {
                if is_plain(symbol) { symbol.into() } else { symbol.escape_debug().to_string() }
            },
        )
        .collect()
}

pub fn shown(path: &Path) -> String {
    escaped(&path.to_string_lossy())
}

/// The first `most` characters of what a program printed, escaped.
pub fn excerpt(bytes: &[u8], most: usize) -> String {
    let text = String::from_utf8_lossy(bytes);
    match text.char_indices().nth(most) {
        Some((end, _)) => escaped(&text[..end]) + "...",
        None => escaped(&text),
    }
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

/// Each line after two spaces.
pub fn indented(lines: impl IntoIterator<Item = impl Display>) -> String {
    lines.into_iter().map(|line| format!("  {line}\n")).collect()
}
