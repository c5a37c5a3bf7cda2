//! Reads a source file once, and copies it to a private folder. It is alone there, as it would be on a
//! judge.
//!
//! Every build and every quoted line comes from that copy, so the user may save the file again during a
//! run. We give the copy a plain ASCII name, which any compiler can print in any code page.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::{Conditions, Language};
use crate::errors::{Action, Error};
use crate::streams::files::{failed_to, scratch_folder};
use crate::text::{clipped, escaped, shown, source_text};

/// The most that a source may hold. That is 32 times what Hydro takes.
const LONGEST_MEBIBYTES: u64 = 4;

pub struct Source {
    pub language: Language,
    /// What the user calls it, without its folder.
    pub name: PathBuf,
    /// The name of its copy.
    pub copy: PathBuf,
    pub text: Vec<u8>,
    /// As every compiler counts them: each ends in LF, CR LF or CR.
    lines: Vec<String>,
    scratch: TempDir,
}

/// A line of the user's. It is fit to be shown.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    pub file: String,
    pub line: usize,
    /// If it is in one, and that is known.
    pub function: Option<String>,
    pub text: String,
}

impl Place {
    /// As in `main.cpp:7`.
    pub fn address(&self) -> String {
        format!("{}:{}", self.file, self.line)
    }
}

impl Source {
    /// Copies the `text` that was [`read`] from `path` into a new folder.
    pub fn copy(
        path: &Path,
        mut text: Vec<u8>,
        language: Language,
        conditions: &Conditions,
    ) -> Result<Self> {
        let mut stem = "cli-submission";
        if language == Language::Java {
            stem = conditions.java_class();
            // Only javac minds the mark that Notepad adds, which is not pasted into a judge's form.
            if conditions.judge.takes_pasted_text {
                text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text).to_vec();
            }
        }
        let (copy, scratch) =
            (Path::new(stem).with_extension(language.extensions()[0]), scratch_folder()?);
        let compiled =
            if language.is_c_like() { without_line_directives(&text) } else { text.clone() };
        fs::write(scratch.path().join(&copy), compiled)
            .with_context(|| failed_to(Action::Compile))?;
        let name = path.file_name().unwrap_or_default().into();
        let lines = source_text(&text)
            .replace("\r\n", "\n")
            .split(['\r', '\n'])
            .map(String::from)
            .collect();
        Ok(Self { language, name, copy, text, lines, scratch })
    }

    /// The private folder that holds the copy and all that is built from it.
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// The line that a tool means by `path` and `line`, if it is in the source.
    pub fn place(&self, path: &str, line: usize) -> Option<Place> {
        path.rsplit(['/', '\\']).next().filter(|&name| self.copy == Path::new(name))?;
        let text = self.lines.get(line.checked_sub(1)?)?.trim().replace('\t', " ");
        Some(Place {
            file: shown(&self.name),
            line,
            function: None,
            text: clipped(&escaped(&text)),
        })
    }

    /// A line that a tool printed, with the user's name in place of the copy's.
    pub fn renamed(&self, line: &str) -> String {
        let (whole, copy) = (shown(&self.scratch().join(&self.copy)), shown(&self.copy));
        line.replace(&whole, &copy).replace(&copy, &shown(&self.name))
    }
}

/// The bytes of a source. Whatever might block or fill the memory is refused unopened.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let cannot_read = || Error::CannotRead(shown(path));
    let facts = path.metadata().with_context(cannot_read)?;
    ensure!(facts.is_file(), Error::NotRegular(path.into()));
    ensure!(
        facts.len() <= LONGEST_MEBIBYTES << 20,
        Error::SourceTooLarge {
            path: path.into(),
            bytes: facts.len(),
            most_mebibytes: LONGEST_MEBIBYTES
        }
    );
    let text = fs::read(path).with_context(cannot_read)?;
    ensure!(
        !matches!(text[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]),
        Error::Utf16Source(path.into())
    );
    Ok(text)
}

/// C or C++ with each `#line` made a blank line. Bundlers write those, and every tool would then
/// name a line of a file that the user did not give us.
fn without_line_directives(text: &[u8]) -> Vec<u8> {
    let lines = text.split_inclusive(|byte| b"\r\n".contains(byte)).map(|line| {
        let code = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
        let directive = code.strip_prefix(b"#").unwrap_or_default().trim_ascii_start();
        let operands = directive.strip_prefix(b"line").unwrap_or(directive).trim_ascii_start();
        let is_directive = operands.first().is_some_and(u8::is_ascii_digit)
            && operands.last().is_some_and(|&last| last == b'"' || last.is_ascii_digit());
        // The space keeps a CR before it and an LF after it from becoming one line end.
        if is_directive {
            [b" ", &line[line.trim_ascii_end().len()..]].concat()
        } else {
            line.to_vec()
        }
    });
    lines.flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_line_directives_are_blanked() {
        for (text, expected) in [
            ("#line 1 \"a.h\"\r\nint a;\r # line 7\nint b;", " \r\nint a;\r \nint b;"),
            ("\u{feff}# 3 \"b.h\" 2\n#if 1\n#define line 2\n", " \n#if 1\n#define line 2\n"),
        ] {
            assert_eq!(without_line_directives(text.as_bytes()), expected.as_bytes());
        }
    }
}
