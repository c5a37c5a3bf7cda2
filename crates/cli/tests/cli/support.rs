use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::Duration;

pub const CLI: &str = env!("CARGO_BIN_EXE_cli");
pub const PROBLEMS: [&str; 2] = ["relay", "banana"];

#[derive(Debug, PartialEq)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    /// The standard output of a run that must have succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.code, Some(0), "{}{}", self.out, self.err);
        self.out
    }

    #[track_caller]
    pub fn assert_error(&self, code: i32, message: &str) {
        assert!(self.code == Some(code) && self.err.contains(message), "{self:?}");
    }
}

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Runs `command` on `input`. The time-out only keeps a hang from stalling the suite.
pub fn run(command: Command, input: impl AsRef<[u8]>) -> Ran {
    let Output { status, stdout, stderr } = assert_cmd::Command::from_std(command)
        .write_stdin(input.as_ref())
        .timeout(Duration::from_secs(300))
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: status.code(), out: text(stdout), err: text(stderr) }
}

/// Runs the binary with arguments that hold no spaces.
pub fn cli(args: &str, input: impl AsRef<[u8]>) -> Ran {
    let mut command = Command::new(CLI);
    command.args(args.split_whitespace());
    run(command, input)
}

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

pub fn fixture(name: &str) -> String {
    fs::read_to_string(root().join("fixtures").join(name)).unwrap()
}

pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
