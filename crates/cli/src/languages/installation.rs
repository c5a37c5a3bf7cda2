//! Finds the folders where a language is installed, because a confined compiler or program must be
//! allowed to read them.
//!
//! pyenv and rustup put small launchers on PATH, which read and write in the user's home folder. So a
//! confined run starts the real tool directly.

use std::env;
use std::path::{Path, PathBuf};

use itertools::chain;

use super::Language;

/// What GCC and rustc start in turn.
const HELPERS: [&str; 3] = ["as", "cc", "ld"];

pub struct Installation {
    /// The compiler.
    pub tool: PathBuf,
    /// The folders that have its `bin` and `lib`, and those of its helpers.
    pub prefixes: Vec<PathBuf>,
}

impl Installation {
    /// `answer` is what the `tool` printed when it was tried: Python's own path, or Rust's sysroot.
    pub fn of(language: Language, tool: &str, answer: &str) -> Self {
        let real = match language {
            Language::Python => Some(answer.into()),
            Language::Rust => Some(Path::new(answer).join("bin/rustc")),
            Language::Java => on_path(tool).into_iter().next(),
            // ccache goes by the name that it is started under.
            Language::Cpp | Language::C => None,
        };
        let others = chain(HELPERS, real.is_none().then_some(tool)).flat_map(on_path);
        let programs = chain(real.clone(), others);
        let prefixes = programs.filter_map(|it| Some(it.parent()?.parent()?.to_owned())).collect();
        Self { tool: real.unwrap_or_else(|| tool.into()), prefixes }
    }
}

/// The real path of each program of that `name`.
fn on_path(name: &str) -> Vec<PathBuf> {
    let folders = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&folders).flat_map(|folder| folder.join(name).canonicalize()).collect()
}
