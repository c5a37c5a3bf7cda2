//! Support for the tests that need bash.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Once;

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

/// The files in `folder` with that extension, in order.
pub fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> =
        entries.filter(|path| path.extension() == Some(extension.as_ref())).collect();
    paths.sort();
    paths
}

/// The seven wrong programs: a problem, and the argument that plants the bug in its example.
pub const BUGS: [(&str, &str); 7] = [
    ("relay", "same-day"),
    ("relay", "unreduced"),
    ("relay", "multiple-drops"),
    ("relay", "overflow"),
    ("relay", "unkeyed-factor"),
    ("banana", "tail-twice"),
    ("banana", "left-standing"),
];

/// The path of a problem's example program. Cargo builds examples for some test commands only.
pub fn flawed(problem: &str) -> String {
    static BUILT: Once = Once::new();
    let path = |problem| format!("{}/flawed_{problem}", env!("CARGO_TARGET_TMPDIR"));
    BUILT.call_once(|| {
        for problem in PROBLEMS {
            // The rename keeps test processes that run side by side from seeing half a file.
            let script = format!(
                "d=$(mktemp -d '{0}.XXXX') && rustc -O --edition 2024 -o \"$d/built\" \
                 crates/cli/examples/flawed_{problem}.rs && mv \"$d/built\" '{0}' && rmdir \"$d\"",
                path(problem)
            );
            shell(&root(), &script).success();
        }
    });
    path(problem)
}

/// Compiles a C++ program or patch, named from the top of the repository, into `folder`.
pub fn solution(folder: &Path, path: &str) {
    shell(
        folder,
        &format!(". $ROOT/scripts/common.sh; compile_solution $ROOT/{path} $PWD/program"),
    )
    .success();
}
