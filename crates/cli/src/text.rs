//! Other people's text, made safe to show.

use std::path::Path;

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
