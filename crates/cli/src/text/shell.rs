//! Commands for the user to paste: into PowerShell on Windows, and into sh elsewhere.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;

use itertools::Itertools;

use super::escaped;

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
    if cfg!(windows) { powershell_word(&word.to_string_lossy()) } else { sh_word(word) }
}

/// What cannot be shown raw takes the `$'...'` form.
fn sh_word(word: &OsStr) -> String {
    let printable = word.to_str().filter(|text| escaped(text) == *text);
    // An option cannot be taken for an assignment, which is why shlex quotes these signs.
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.,=+".contains(&byte);
    if let Some(option) = printable.filter(|it| it.starts_with('-') && it.bytes().all(is_plain)) {
        return option.to_owned();
    }
    match printable.and_then(|text| shlex::try_quote(text).ok()) {
        Some(quoted) => quoted.into_owned(),
        None => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}

fn powershell_word(word: &str) -> String {
    // PowerShell splits a bare `-a.b` or `-a:b` in two.
    let plain = if word.starts_with('-') { "-_=+" } else { "-_+./\\:" };
    if !word.is_empty() && word.chars().all(|it| it.is_alphanumeric() || plain.contains(it)) {
        return word.to_owned();
    }
    if escaped(word) != word {
        let spelled = |unit: u16| match char::from_u32(unit.into()) {
            Some(plain) if plain.is_ascii_alphanumeric() => plain.to_string(),
            _ => format!("$([char]{unit})"),
        };
        return format!("\"{}\"", word.encode_utf16().map(spelled).join(""));
    }
    // Curly quotes end a string too, and each kind is escaped by doubling it.
    let times = |symbol: char| if "'‘’‚‛".contains(symbol) { 2 } else { 1 };
    format!("'{}'", word.chars().flat_map(|it| std::iter::repeat_n(it, times(it))).join(""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn powershell_gets_each_word_back_as_text() {
        for (word, quoted) in [
            (r"C:\题解\a.exe", r"C:\题解\a.exe"),
            ("--seed", "--seed"),
            ("", "''"),
            ("a b", "'a b'"),
            ("$x;@y,z", "'$x;@y,z'"),
            ("it's ‘so’", "'it''s ‘‘so’’'"),
            ("-Dx.y", "'-Dx.y'"),
            ("a\x1b$", "\"a$([char]27)$([char]36)\""),
        ] {
            assert_eq!(powershell_word(word), quoted);
        }
    }
}
