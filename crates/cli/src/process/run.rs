//! The types that describe one run of a program: its command and limits, and its result.

use std::ffi::OsString;
use std::fmt::{self, Display, Formatter};
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::streams::interrupt::{self, Interrupted};

#[derive(Clone, Default)]
pub struct Program {
    pub path: PathBuf,
    pub args: Vec<OsString>,
    /// Where it runs. If this is `None`, each run gets a new, empty folder.
    pub folder: Option<PathBuf>,
    /// Whether that folder is the user's, so that its size says nothing of a run.
    pub shares_folder: bool,
    /// Variables that it gets beside ours.
    pub environment: Vec<(OsString, OsString)>,
    /// Whether the system is to refuse it memory past the limit, touched or not.
    pub limits_address_space: bool,
    /// If it has any, its folder must be ours.
    pub files: Files,
    /// If it is confined, all that it may read beside its folder. It may write only in its folder.
    pub readable: Option<Vec<PathBuf>>,
    /// Once this is set, nobody wants its run any more, and that ends as on Ctrl-C.
    pub is_unwanted: Arc<AtomicBool>,
}

/// The names of the files that stand in place of a program's standard streams, in its folder.
#[derive(Clone, Default, PartialEq)]
pub struct Files {
    pub input: Option<String>,
    pub output: Option<String>,
}

impl Files {
    /// `STEM.in` and `STEM.out`.
    pub fn named(stem: &str) -> Self {
        Self { input: Some(format!("{stem}.in")), output: Some(format!("{stem}.out")) }
    }
}

impl Program {
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    pub fn args(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    pub fn env(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.environment.push((name.into(), value.into()));
        self
    }

    pub fn in_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// Fails if its run is to end now.
    pub fn check_wanted(&self) -> Result<(), Interrupted> {
        if self.is_unwanted.load(Ordering::Relaxed) { Err(Interrupted) } else { interrupt::check() }
    }

    /// Its folder, or else the current one.
    pub fn folder(&self) -> &Path {
        self.folder.as_deref().unwrap_or(Path::new("."))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Limits {
    /// Of CPU time.
    pub time: Duration,
    /// Whether the time that the system spends for the program counts towards that.
    pub counts_system_time: bool,
    /// Of resident memory.
    pub mebibytes: u32,
    /// Of all the files that it writes, together.
    pub file_mebibytes: u32,
}

impl Limits {
    /// For a contestant's program. Its files have room for the longest output twice.
    pub const fn new(time: Duration, mebibytes: u32) -> Self {
        Self { time, counts_system_time: true, mebibytes, file_mebibytes: 64 }
    }

    /// For a compiler. An executable holds all of each array that has an initial value.
    pub const fn for_tool(seconds: u64, mebibytes: u32) -> Self {
        Self { file_mebibytes: 1024, ..Self::new(Duration::from_secs(seconds), mebibytes) }
    }

    pub fn file_bytes(self) -> u64 {
        u64::from(self.file_mebibytes) << 20
    }

    pub fn bytes(self) -> u64 {
        u64::from(self.mebibytes) << 20
    }

    /// How long a program may wait, in all. Waiting for a free processor does not count.
    pub fn idle_time(self) -> Duration {
        (3 * self.time).clamp(Duration::from_secs(6), Duration::from_secs(12))
    }

    /// How long a run may last where CPU time is unknown: Hydro's cap, and time to start in.
    pub fn clock_time(self) -> Duration {
        (3 * self.time).max(self.time + Duration::from_secs(1))
    }
}

/// What a program and its children used, as far as the system tells.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Option<Duration>,
    /// The part of that time that it spent in its own code, and not in the system's.
    pub user: Option<Duration>,
    /// Resident, at the peak.
    pub bytes: Option<u64>,
}

impl Usage {
    /// The larger of each figure.
    pub fn max(self, other: Self) -> Self {
        Self {
            cpu: self.cpu.max(other.cpu),
            user: self.user.max(other.user),
            bytes: self.bytes.max(other.bytes),
        }
    }

    /// The time that counts towards the limit.
    pub fn time(self, limits: Limits) -> Option<Duration> {
        if limits.counts_system_time { self.cpu } else { self.user }
    }

    /// Where the system's time does not count, it must still end somewhere.
    pub fn is_too_slow(self, limits: Limits) -> bool {
        self.time(limits) > Some(limits.time) || self.cpu > Some(limits.clock_time())
    }

    pub fn is_too_large(self, limits: Limits) -> bool {
        self.bytes > Some(limits.bytes())
    }
}

/// A look at a program that is running.
pub struct Sample {
    /// The CPU time so far, and the memory now.
    pub usage: Usage,
    /// Whether a thread runs or wants to, if the system tells.
    pub is_runnable: Option<bool>,
    /// The size of the files that it holds open outside any folder, if the system tells.
    pub unlinked_bytes: u64,
}

pub enum Ending {
    Success,
    Failure(ExitStatus),
    /// We stopped it for its time, memory or output, as the rest of the run shows.
    Stopped,
    /// Its files grew past their limit.
    Overfilled,
    /// We stopped it for waiting.
    Idle,
    /// We stopped it by the clock, not knowing its CPU time.
    Overdue,
}

/// How a program that failed came to its end.
#[derive(Clone, Copy, PartialEq)]
#[allow(dead_code, reason = "each system has its own ways")]
pub enum Exit {
    Code(i32),
    Signal { number: i32, name: &'static str },
    Exception { code: u32, fault: Option<WindowsFault> },
}

/// What an exception's code means on Windows.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(windows), allow(dead_code, reason = "only Windows has them"))]
pub enum WindowsFault {
    AccessViolation,
    IllegalInstruction,
    DivisionByZero,
    IntegerOverflow,
    StackOverflow,
    /// One is missing, or is another compiler's or another processor's.
    Dll,
    HeapCorruption,
    Abort,
}

pub struct Run {
    pub ending: Ending,
    pub usage: Usage,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// Whether it is certain that the program never read its input.
    pub is_input_unread: bool,
    /// If its answers belong in a file.
    pub output_file: Option<OutputFile>,
    /// What else it left in its folder, if that was new.
    pub files: Vec<PathBuf>,
}

pub struct OutputFile {
    pub name: String,
    /// `None` if it wrote no such file.
    pub bytes: Option<Vec<u8>>,
}

impl Run {
    pub fn new(ending: Ending, usage: Usage, stdout: Vec<u8>, stderr: Vec<u8>) -> Self {
        let (output_file, files) = Default::default();
        Self { ending, usage, stdout, stderr, is_input_unread: false, output_file, files }
    }

    pub fn is_success(&self) -> bool {
        matches!(self.ending, Ending::Success)
    }
}

/// The system's reason for not starting a program.
#[derive(Debug)]
pub struct CannotStart(pub String);

impl Display for CannotStart {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for CannotStart {}
