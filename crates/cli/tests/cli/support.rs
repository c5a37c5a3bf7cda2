use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::Once;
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

/// The lines of a strict log, as numbers.
pub fn rows(log: &str) -> Vec<Vec<u64>> {
    log.lines().map(|line| line.split(' ').map(|word| word.parse().unwrap()).collect()).collect()
}

pub fn shapes(problem: &str) -> Vec<String> {
    let list = cli(&format!("gen {problem} --list"), "").success();
    list.lines().map(|line| line.split(' ').next().unwrap().to_owned()).collect()
}
