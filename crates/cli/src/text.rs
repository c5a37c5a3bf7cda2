//! Escapes bytes so that a terminal can show them, and quotes words so that they can be pasted into a
//! shell.

use std::ffi::OsStr;
use std::fmt::Display;
use std::path::Path;

use itertools::Itertools;
use os_display::Quotable;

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

/// A source, or a compiler's quotation of one. Dev-C++ saves Chinese in GBK, and other editors in UTF-8.
pub fn source_text(bytes: &[u8]) -> String {
    let is_utf8 = str::from_utf8(bytes).is_ok();
    if is_utf8 { encoding_rs::UTF_8 } else { encoding_rs::GBK }.decode(bytes).0.into_owned()
}

/// The same as [`lines`] for the end of a stream that may be very long. A Java trace of 1,024 frames fits.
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

/// Each line after two spaces.
pub fn indented(lines: impl IntoIterator<Item = impl Display>) -> String {
    lines.into_iter().map(|line| format!("  {line}\n")).collect()
}

/// A program and its arguments, as a line that PowerShell on Windows, or sh elsewhere, reads back.
pub fn command_line(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> String {
    let line = words.into_iter().map(|it| word(it.as_ref())).join(" ");
    // PowerShell would take a quoted program for a string to print.
    if cfg!(windows) && line.starts_with(['\'', '"']) { format!("& {line}") } else { line }
}

pub fn word(word: &OsStr) -> String {
    // The crate quotes each `=`, lest it be an assignment. In an option it cannot be one.
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_=+".contains(&byte);
    match word.to_str() {
        Some(option) if option.starts_with('-') && option.bytes().all(is_plain) => {
            option.to_owned()
        }
        _ => word.maybe_quote().external(true).to_string(),
    }
}
