//! A source file, read once and copied to a private folder, alone, as a judge gets it.
//!
//! Every build and every quoted line comes from that copy, so saving the file during a run changes
//! nothing. The copy has a plain name of ours, which any compiler can spell in any code page.

use std::fmt::{self, Display, Formatter};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::{Conditions, Language};
use crate::streams::files::{not_in_temporary_folder, scratch_folder};
use crate::text::{excerpt, shown};

/// The most that a source may hold. That is 32 times what Hydro takes.
const LONGEST_MEBIBYTES: u64 = 4;

pub struct Source {
    pub language: Language,
    /// What the user calls it, without its folder.
    pub name: PathBuf,
    /// The name of its copy.
    pub copy: PathBuf,
    pub text: Vec<u8>,
    scratch: TempDir,
}

/// A line of the user's. It is fit to be shown.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    pub file: String,
    pub line: usize,
    /// Empty if it is not known.
    pub function: String,
    pub text: String,
}

impl Display for Place {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{} in {}: {}", self.file, self.line, self.function, self.text)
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
        fs::write(scratch.path().join(&copy), &text)
            .with_context(|| not_in_temporary_folder("compile"))?;
        let name = path.file_name().unwrap_or_default().into();
        Ok(Self { language, name, copy, text, scratch })
    }

    /// The private folder that holds the copy and all that is built from it.
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// The line that a tool means by `path` and `line`, if it is in the source.
    pub fn place(&self, path: &str, line: usize, function: &str) -> Option<Place> {
        path.rsplit(['/', '\\']).next().filter(|&name| self.copy == Path::new(name))?;
        let text = self.text.split(|&byte| byte == b'\n').nth(line.checked_sub(1)?)?;
        let text = excerpt(text.trim_ascii()).replace("\\t", " ");
        Some(Place { file: shown(&self.name), line, function: function.to_owned(), text })
    }

    /// A line that a tool printed, with the user's name in place of the copy's.
    pub fn renamed(&self, line: &str) -> String {
        let (whole, copy) = (shown(&self.scratch().join(&self.copy)), shown(&self.copy));
        line.replace(&whole, &copy).replace(&copy, &shown(&self.name))
    }
}

/// The bytes of a source. Whatever might block or fill the memory is refused unopened.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let name = shown(path);
    let cannot_read = || format!("cannot read {name}");
    let facts = path.metadata().with_context(cannot_read)?;
    ensure!(facts.is_file(), "{name} is not a regular file");
    ensure!(
        facts.len() <= LONGEST_MEBIBYTES << 20,
        "{name} has {} bytes, and the limit for a source is {LONGEST_MEBIBYTES} MiB",
        facts.len()
    );
    let text = fs::read(path).with_context(cannot_read)?;
    ensure!(
        !matches!(text[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]),
        "{name} is saved as UTF-16, which no judge compiles: save it as UTF-8"
    );
    Ok(text)
}
