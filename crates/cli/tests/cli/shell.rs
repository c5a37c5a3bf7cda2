//! Support for the tests that need bash.

use std::path::Path;
use std::process::Command;

use crate::support::*;

/// A bash script that runs in `folder`, with `cli` on its path and the workspace in `$ROOT`.
/// There, the system's language is English.
pub fn bash(folder: &Path, script: &str) -> Command {
    let binaries = Path::new(CLI).parent().unwrap().display();
    let mut command = Command::new("bash");
    command.args(["-c", script]).current_dir(folder).env("ROOT", root()).env("CLI", CLI);
    command.env("PATH", format!("{binaries}:{}", std::env::var("PATH").unwrap()));
    command.env("LANGUAGE", "en");
    command
}

pub fn shell(folder: &Path, script: &str) -> Ran {
    run(bash(folder, script), "")
}
