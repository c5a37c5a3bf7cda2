use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::OnceLock;
use std::time::Duration;

use itertools::Itertools;
use proptest::test_runner::{Config, RngAlgorithm, RngSeed};

pub const SCRIPTED: &str = "crates/cli/tests/cli/programs/scripted.cpp";
const SUPPLIED: &str = "crates/cli/src/languages/supplied";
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

    /// The program under test failed, and the report has this in it.
    #[track_caller]
    pub fn assert_verdict(&self, report: &str) {
        assert!(self.code == Some(1) && self.out.contains(report), "{self:?}");
    }
}

/// Says that a test is skipped. The harness would swallow what `eprintln!` says.
pub fn skip(missing: &str) {
    let notice = format!("skipped a test, as {missing} is missing\n");
    std::io::stderr().write_all(notice.as_bytes()).unwrap();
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

/// The binary, which speaks English whatever the system does, unless a later `--lang` says otherwise.
pub fn in_english() -> Command {
    let mut command = Command::new(CLI);
    command.env("LANGUAGE", "en").args(["--lang", "en"]);
    command
}

/// Runs the binary with arguments that hold no spaces.
pub fn cli(args: &str, input: impl AsRef<[u8]>) -> Ran {
    cli_in(Path::new("."), args, input)
}

/// The same in `folder`. The words `CLI` and `SCRIPTED` stand for the paths of those programs.
pub fn cli_in(folder: &Path, args: &str, input: impl AsRef<[u8]>) -> Ran {
    let mut command = in_english();
    command.current_dir(folder).args(args.split_whitespace().map(|word| match word {
        "CLI" => CLI,
        "SCRIPTED" => scripted(),
        _ => word,
    }));
    run(command, input)
}

/// The output of a run that must succeed. It goes through files, as Wine's pipes are slow.
pub fn cli_large(args: &str, input: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let [given, printed] = ["in", "out"].map(|name| folder.path().join(name));
    fs::write(&given, input).unwrap();
    let mut command = in_english();
    command.args(args.split(' ')).stdin(File::open(given).unwrap());
    let ended = command.stdout(File::create(&printed).unwrap()).output().unwrap();
    assert!(ended.status.success(), "{args}: {}", ended.stderr.escape_ascii());
    text_of(&printed)
}

/// The path of `scripted.cpp`'s program.
pub fn scripted() -> &'static str {
    static PATH: OnceLock<String> = OnceLock::new();
    PATH.get_or_init(|| {
        let path = format!("{}/scripted{EXE_SUFFIX}", env!("CARGO_TARGET_TMPDIR"));
        // The rename keeps test processes that run side by side from seeing half a file.
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let built = folder.path().join("built.exe");
        compile(&root().join(SCRIPTED), &built, "-O2");
        fs::rename(built, &path).unwrap();
        path
    })
}

pub fn compile(source: &Path, program: &Path, options: &str) {
    let mut command = Command::new("g++");
    command.args(["-std=c++14", "-Wall", "-Wextra", "-Werror"]).args(options.split(' '));
    command.arg(if cfg!(windows) { "-static" } else { "-pthread" });
    // Clang has no `<bits/stdc++.h>`.
    command.arg("-idirafter").arg(std::path::absolute(root().join(SUPPLIED)).unwrap());
    command.arg("-o").args([program, source].map(|path| std::path::absolute(path).unwrap()));
    run(command, "").success();
}

/// The text of a C++ program, or of a patch to one, named from the top of the repository.
pub fn source(path: &str) -> String {
    let text = fs::read_to_string(root().join(path)).unwrap();
    if !path.ends_with(".patch") {
        return text;
    }
    let patch = diffy::Patch::from_str(&text).unwrap();
    diffy::apply(&source(patch.original().unwrap()), &patch).unwrap()
}

/// Compiles that into `folder`, where `./program` then runs it. Returns its whole path.
pub fn solution(folder: &Path, path: &str) -> PathBuf {
    let [text, program] = [".cpp", EXE_SUFFIX].map(|it| folder.join(format!("program{it}")));
    fs::write(&text, source(path)).unwrap();
    compile(&text, &program, "-O0");
    program
}

/// The files in `folder` with that extension, in order.
pub fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> =
        entries.filter(|path| path.extension() == Some(extension.as_ref())).collect();
    paths.sort();
    paths
}

/// The text of a file, or of all the files in and below a folder.
pub fn text_of(path: &Path) -> String {
    if path.is_dir() {
        names(path).iter().map(|name| text_of(&path.join(name))).collect()
    } else {
        fs::read_to_string(path).unwrap()
    }
}

/// The names in `folder`, in order.
pub fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).sorted().collect()
}

/// Stresses `program` with the first banana sample alone, in `folder`, and does not shrink.
pub fn try_once(folder: &Path, options: &str, program: &str) -> Ran {
    let args = format!("stress banana --input - --shrink-time 0 {options} -- {program}");
    cli_in(folder, &args, fixture("banana/sample-1.in"))
}

pub fn fixture(name: &str) -> String {
    fs::read_to_string(root().join("fixtures").join(name)).unwrap()
}

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_algorithm: RngAlgorithm::XorShift,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// The lines of a strict log, as numbers.
pub fn rows(log: &str) -> Vec<Vec<u64>> {
    log.lines().map(|line| line.split(' ').map(|word| word.parse().unwrap()).collect()).collect()
}

pub fn shapes(problem: &str) -> Vec<String> {
    let list = cli(&format!("gen {problem} --list"), "").success();
    list.lines().map(|line| line.split(' ').next().unwrap().to_owned()).collect()
}
