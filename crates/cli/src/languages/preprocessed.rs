//! The user's code as the compiler proper sees it: the output of `g++ -E`, in tokens.
//!
//! Comments and the dead branches of `#if` are gone from it, and its macros are expanded. A line
//! such as `# 7 "main.cpp"` tells where the next one came from.

use std::path::Path;

use itertools::Itertools;

use crate::text::printable;

pub struct Preprocessed<'a> {
    /// Words and single signs. Literals and the system's headers are left out.
    tokens: Vec<Token<'a>>,
    /// The user's files. One is listed again each time that the text returns to it.
    files: Vec<String>,
}

struct Token<'a> {
    text: &'a [u8],
    /// An index into `files`.
    file: usize,
    line: usize,
}

impl<'a> Preprocessed<'a> {
    pub fn read(mut rest: &'a [u8]) -> Self {
        let (mut tokens, mut files) = (Vec::new(), Vec::new());
        let (mut file, mut line, mut is_line_start) = (None, 1, true);
        while !rest.is_empty() {
            if is_line_start && let Some(marker) = Marker::parse(rest) {
                file = (!marker.is_system).then_some(files.len());
                files.extend((!marker.is_system).then_some(marker.file));
                (line, rest) = (marker.line, &rest[marker.length..]);
                continue;
            }
            let (text, after) = rest.split_at(token_length(rest));
            let is_literal = matches!(text, [.., b'"' | b'\'']);
            if let Some(file) = file.filter(|_| !is_literal && !text[0].is_ascii_whitespace()) {
                tokens.push(Token { text, file, line });
            }
            line += text.iter().filter(|&&byte| byte == b'\n').count();
            (is_line_start, rest) = (text == b"\n", after);
        }
        Self { tokens, files }
    }

    /// The file and line of the first pragma or attribute `optimize`.
    pub fn optimize(&self) -> Option<(&str, usize)> {
        let texts = self.tokens.iter().map(|token| token.text).collect_vec();
        let found = (0..texts.len()).find_map(|start| {
            let offset = match &texts[start..] {
                [b"#", b"pragma", b"GCC", b"optimize", ..] => 0,
                [b"__attribute__" | b"__attribute", list @ ..] => 1 + optimize_in(list)?,
                list @ [b"[", b"[", ..] => optimize_in(list).filter(|&at| list[at - 1] == b":")?,
                _ => return None,
            };
            Some(&self.tokens[start + offset])
        })?;
        Some((&self.files[found.file], found.line))
    }
}

/// Where `optimize` is named in a `list` of attributes, which starts at its double brackets. Deeper
/// than those, the word is only some attribute's argument.
fn optimize_in(list: &[&[u8]]) -> Option<usize> {
    let mut depth = 0;
    for (index, &text) in list.iter().enumerate() {
        match text {
            b"(" | b"[" => depth += 1,
            b")" | b"]" => depth -= 1,
            b"optimize" | b"__optimize__" if depth == 2 => return Some(index),
            _ => {}
        }
        if depth <= 0 {
            break;
        }
    }
    None
}

/// A line such as `# 1 "/usr/include/stdio.h" 1 3`, in which the flag 3 means a system's header.
struct Marker {
    line: usize,
    file: String,
    is_system: bool,
    /// In bytes, with its line end.
    length: usize,
}

impl Marker {
    fn parse(text: &[u8]) -> Option<Self> {
        let whole = text.split_inclusive(|&byte| byte == b'\n').next()?;
        let rest = printable(whole.strip_prefix(b"# ")?.trim_ascii_end());
        let (line, rest) = rest.split_once(" \"")?;
        let (file, flags) = rest.rsplit_once('"')?;
        // The user's own file gets that flag too, where it expands a macro of the system's.
        let is_system = flags.contains('3') && Path::new(file).has_root();
        Some(Self {
            line: line.parse().ok()?,
            file: file.to_owned(),
            is_system,
            length: whole.len(),
        })
    }
}

/// The length of the word, number, literal or single byte with which `text` starts.
fn token_length(text: &[u8]) -> usize {
    if let quote @ (b'"' | b'\'') = text[0] {
        let mut length = 1;
        while text.get(length).is_some_and(|&byte| byte != quote && byte != b'\n') {
            length += if text[length] == b'\\' { 2 } else { 1 };
        }
        return text.len().min(length + 1);
    }
    // In a number, a quote separates digits.
    let is_part = |&&byte: &&u8| {
        byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'\'' && text[0].is_ascii_digit()
    };
    match text.split_at(text.iter().take_while(is_part).count()) {
        (prefix @ (b"R" | b"LR" | b"uR" | b"UR" | b"u8R"), [b'"', rest @ ..]) => {
            prefix.len() + 1 + raw_string_length(rest).unwrap_or_default()
        }
        (word, _) => word.len().max(1),
    }
}

/// The length of a raw string after its opening quote, as in `tag(any text)tag"`.
fn raw_string_length(text: &[u8]) -> Option<usize> {
    let tag = text.split(|&byte| byte == b'(').next()?;
    let end = [b")", tag, b"\""].concat();
    Some(text.windows(end.len()).position(|window| window == end)? + end.len())
}
