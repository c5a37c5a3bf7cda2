//! Commands for the user to paste: into PowerShell on Windows, and into sh elsewhere.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;

use itertools::Itertools;
use os_display::Quotable;

/// This program by the path that started it, as every command that we suggest begins.
pub fn cli() -> String {
    // In PowerShell, plain `cli` is an alias of `Clear-Item`.
    let name = std::env::args_os().next().filter(|name| name != "cli");
    command_line([name.unwrap_or_else(|| format!("cli{EXE_SUFFIX}").into())])
}

/// A program and its arguments, as a line that the shell reads back.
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
