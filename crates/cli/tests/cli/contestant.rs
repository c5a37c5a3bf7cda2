//! Support for the tests that start from a relay solution's source.

use std::fs;
use std::path::Path;

use tempfile::{TempDir, tempdir};

use crate::support::*;

/// A folder with a source file in it.
pub struct Contestant {
    folder: TempDir,
    name: String,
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
        fs::write(self.path().join(name), text).unwrap();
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
