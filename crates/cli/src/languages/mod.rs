//! Turns the file that the user names into a program that can run, built as a judge would build it.

mod built;
mod compiler;
mod conditions;
pub mod executable;
mod gcc;
mod installation;
mod messages;
mod optimize;
mod precompiled;
mod source;

use std::path::Path;

use itertools::Itertools;

pub use self::built::{Built, NewerStandard};
pub use self::compiler::{Extra, ForAClass};
pub use self::conditions::Conditions;
pub use self::messages::{Rejection, Warning};
pub use self::source::{Place, Source, read};

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Cpp,
    C,
    Java,
    Python,
    Rust,
}

impl Language {
    const ALL: [Self; 5] = [Self::Cpp, Self::C, Self::Java, Self::Python, Self::Rust];

    /// By the extension, in any letter case.
    pub fn of(path: &Path) -> Option<Self> {
        let found = path.extension()?;
        let has_it = |it: &Self| it.extensions().iter().any(|it| found.eq_ignore_ascii_case(it));
        Self::ALL.into_iter().find(has_it)
    }

    /// All of them with their extensions, for a message.
    fn list() -> String {
        let entry = |it: Self| format!("{} (.{})", it.name(), it.extensions().join(" ."));
        Self::ALL.into_iter().map(entry).join(", ")
    }

    /// Whether GCC builds it.
    pub fn is_c_like(self) -> bool {
        matches!(self, Self::Cpp | Self::C)
    }

    /// Whether it is compiled into an executable.
    fn is_native(self) -> bool {
        self.is_c_like() || self == Self::Rust
    }

    fn name(self) -> &'static str {
        match self {
            Self::Cpp => "C++",
            Self::C => "C",
            Self::Java => "Java",
            Self::Python => "Python",
            Self::Rust => "Rust",
        }
    }

    /// A program that does nothing. Java's class is to be filled in for `CLASS`.
    fn empty_program(self) -> &'static str {
        match self {
            Self::Cpp => "#include <cstdio>\nint main() {}\n",
            Self::C => "#include <stdio.h>\nint main(void) { return 0; }\n",
            Self::Java => "class CLASS { public static void main(String[] args) {} }\n",
            Self::Python => "",
            Self::Rust => "fn main() {}\n",
        }
    }

    /// The usual one first.
    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Cpp => &["cpp", "cc", "cxx", "c++"],
            Self::C => &["c"],
            Self::Java => &["java"],
            Self::Python => &["py"],
            Self::Rust => &["rs"],
        }
    }
}
