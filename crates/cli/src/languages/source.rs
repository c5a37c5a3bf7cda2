//! A source file, read once and copied to a private folder.
//!
//! Every build and every quoted line comes from that copy, so saving the file during a run changes
//! nothing. The copy has a plain name of ours, which any compiler can spell in any code page.

use std::fmt::{self, Display, Formatter};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::Language;
use super::headers::{self, normalised};
use crate::streams::files::{not_in_temporary_folder, scratch_folder, write_with_folders};
use crate::text::{excerpt, shown};

/// The most that a source may hold. That is 32 times what Hydro takes.
const LONGEST_MEBIBYTES: u64 = 4;
/// The folder of the copies. A path that leads through it is one of the user's files.
const ROOT: &str = "cli-source";

pub struct Source {
    pub language: Language,
    /// What the user calls it, without its folder.
    pub name: PathBuf,
    /// The name of its copy, and the folder that this is in.
    pub copy: PathBuf,
    pub folder: PathBuf,
    /// That folder as seen from [`ROOT`]. It is as deep as headers named with `..` need it to be.
    nest: PathBuf,
    /// The copy and then its headers, by their paths from `folder`.
    files: Vec<(PathBuf, Vec<u8>)>,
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
    /// Copies the `text` that was [`read`] from `path`, and its headers, into a new folder.
    pub fn copy(path: &Path, mut text: Vec<u8>, language: Language) -> Result<Self> {
        let mut copy = Path::new("cli-submission").with_extension(language.extensions()[0]);
        if language == Language::Java {
            copy = "Main.java".into();
            // Only javac minds the mark that Notepad adds, which is not pasted into a judge's form.
            text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text).to_vec();
        }
        let mut files = vec![(copy.clone(), text)];
        if language.is_c_like() {
            headers::add_included(&mut files, &path.with_file_name(""));
        }

        let nest = headers::nest_for(&files);
        let scratch = scratch_folder()?;
        let folder = scratch.path().join(ROOT).join(&nest);
        for (name, text) in &files {
            write_with_folders(&normalised(&folder.join(name)), text)
                .with_context(|| not_in_temporary_folder("compile"))?;
        }
        let name = path.file_name().unwrap_or_default().into();
        Ok(Self { language, name, copy, folder, nest, files, scratch })
    }

    /// The private folder that holds the copy and all that is built from it.
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    pub fn text(&self) -> &[u8] {
        &self.files[0].1
    }

    pub fn has_headers(&self) -> bool {
        self.files.len() > 1
    }

    /// The line that a tool means by `path` and `line`, if it is in the source or in its headers.
    pub fn place(&self, path: &str, line: usize, function: &str) -> Option<Place> {
        let (name, text) = self.file(path)?;
        let text = text.split(|&byte| byte == b'\n').nth(line.checked_sub(1)?)?;
        let text = excerpt(text.trim_ascii()).replace("\\t", " ");
        Some(Place { file: self.name_of(name), line, function: function.to_owned(), text })
    }

    /// What the user calls the header that a tool means by `path`, if it is one of the user's.
    pub fn header(&self, path: &str) -> Option<String> {
        let (name, _) = self.file(path).filter(|(name, _)| *name != self.copy)?;
        Some(self.name_of(name))
    }

    /// A line that a tool printed, with the user's name in place of the copy's.
    pub fn renamed(&self, line: &str) -> String {
        let (whole, copy) = (shown(&self.folder.join(&self.copy)), shown(&self.copy));
        line.replace(&whole, &copy).replace(&copy, &shown(&self.name))
    }

    /// A tool gives a `path` whole, or from the folder that the compiler ran in.
    fn file(&self, path: &str) -> Option<&(PathBuf, Vec<u8>)> {
        let path = path.replace('\\', "/");
        let wanted = match path.rsplit_once(&format!("/{ROOT}/")) {
            Some((_, from_the_root)) => normalised(from_the_root.as_ref()),
            None => normalised(&self.nest.join(path)),
        };
        self.files.iter().find(|(name, _)| normalised(&self.nest.join(name)) == wanted)
    }

    fn name_of(&self, file: &Path) -> String {
        if file == self.copy { shown(&self.name) } else { shown(file).replace('\\', "/") }
    }
}

/// The bytes of a source or a header. Whatever might block or fill the memory is refused unopened.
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
