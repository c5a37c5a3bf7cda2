//! Support for the tests that start from a relay solution's source.

use std::fs;
use std::path::Path;

use tempfile::{TempDir, tempdir};

use crate::support::*;

/// A program in both C and C++ that prints the answers to the first sample.
pub const ANSWERS: &str = "#include <stdio.h>\nint main(void) {\nputs(\"7\\n0\"); return 0; }\n";

/// A folder with a source file in it.
pub struct Contestant {
    folder: TempDir,
    pub name: String,
}

impl Contestant {
    pub fn with(name: &str, text: impl AsRef<[u8]>) -> Self {
        let contestant = Self { folder: tempdir().unwrap(), name: name.to_owned() };
        contestant.write(name, text);
        contestant
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// Runs the binary there, with the first sample as its standard input.
    pub fn cli(&self, args: &str) -> Ran {
        cli_in(self.path(), args, fixture("relay/sample-1.in"))
    }

    /// Stresses the source, with time to spare.
    pub fn stress(&self, options: &str) -> Ran {
        self.cli(&format!("stress relay --time-limit 60 {options} {}", self.name))
    }

    /// The same on the first sample alone, without shrinking.
    pub fn once(&self, options: &str) -> Ran {
        self.stress(&format!("--input - --shrink-time 0 {options}"))
    }
}

/// [`ANSWERS`] after a `prelude`, and with a line of statements at its `start`.
pub fn with_prelude(prelude: &str, start: &str) -> String {
    format!("{prelude}\n{}", ANSWERS.replace("{\n", &format!("{{\n{start}\n")))
}

/// A sum over the longest roster.
pub fn deep_log() -> String {
    format!("300000 1000003 0\n{}3 299999 1 299999\n", "1 1\n".repeat(299_999))
}

pub fn program(name: &str) -> String {
    source(&format!("crates/cli/tests/cli/programs/{name}")).replace('\r', "")
}

/// That program, with `wrong` in the one place where it has `right`.
pub fn planted(name: &str, right: &str, wrong: &str) -> String {
    assert_eq!(program(name).matches(right).count(), 1, "{right}");
    program(name).replace(right, wrong)
}

/// The number of the first line of that program that has `text`.
pub fn line_of(name: &str, text: &str) -> usize {
    program(name).lines().position(|line| line.contains(text)).unwrap() + 1
}
