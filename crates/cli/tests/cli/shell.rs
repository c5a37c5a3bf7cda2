//! Support for the tests that need bash.

use std::path::Path;
use std::process::Command;

use crate::support::*;

/// A bash script that runs in `folder`, with `cli` on its path and the workspace in `$ROOT`.
pub fn bash(folder: &Path, script: &str) -> Command {
    let binaries = Path::new(CLI).parent().unwrap().display();
    let mut command = Command::new("bash");
    command.args(["-c", script]).current_dir(folder).env("ROOT", root()).env("CLI", CLI);
    command.env("PATH", format!("{binaries}:{}", std::env::var("PATH").unwrap()));
    command
}

pub fn shell(folder: &Path, script: &str) -> Ran {
    run(bash(folder, script), "")
}

/// Opens descriptor 3 on a pipe that takes no more, so that a write to it blocks.
#[cfg(target_os = "linux")]
pub const FULL_PIPE: &str =
    "mkfifo full; exec 3<>full; dd if=/dev/zero of=full bs=1 oflag=nonblock 2>/dev/null; rm full";
