//! The errors that stop a command, and the notices that it prints while it works. Their wording is in
//! `report`. Every `String` here is already escaped for display.

use std::path::PathBuf;
use std::time::Duration;

#[derive(Debug)]
pub enum Error {
    // Files and streams.
    CannotOpen(String),
    CannotRead(String),
    CannotWrite(PathBuf),
    CannotPrint,
    NotRegular(PathBuf),
    IsAFolder(PathBuf),
    NotAFolder(PathBuf),
    IsTheInput(PathBuf),
    Exists(PathBuf),
    NotEmpty {
        folder: PathBuf,
        entry: PathBuf,
    },
    InTemporaryFolder(Action, PathBuf),
    CannotSave {
        folder: PathBuf,
    },

    // Programs, and the machine that runs them.
    SourceTooLarge {
        path: PathBuf,
        bytes: u64,
        most_mebibytes: u64,
    },
    Utf16Source(PathBuf),
    NotAProgram {
        path: PathBuf,
        languages: String,
    },
    OlderThanSource {
        executable: PathBuf,
        source: String,
    },
    NoCompiler {
        source: PathBuf,
        language: &'static str,
        tool: &'static str,
        package: Package,
    },
    BrokenTools {
        language: &'static str,
        message: String,
    },
    /// With its first error.
    ClangRefuses(String),
    CannotStart(PathBuf),
    CannotWatch,
    ShortOfMemory,
    ShortOfProcesses,
    #[cfg_attr(windows, allow(dead_code, reason = "it has no such limit"))]
    LowFileSizeLimit,
    /// Shrinking has used up its time.
    OutOfTime,
    /// Shrinking has no more use, as a check names the line.
    LineFound,

    // Options.
    NoSubtask {
        number: usize,
        owner: String,
        count: usize,
    },
    NoFileIo {
        judge: &'static str,
    },
    OutIsForAClass,
    Contradiction {
        option: &'static str,
        contest: PathBuf,
    },
    HydroNeedsAZip(PathBuf),
    PastTheLastEvent {
        at: u32,
        events: u32,
    },
    NotSvg(PathBuf),
    TooManyBoxes {
        event: usize,
        most: usize,
    },

    // Contests and classes.
    NoContestFile(PathBuf),
    NotJson(PathBuf),
    BadField {
        place: ContestPlace,
        key: &'static str,
        expected: Expected,
    },
    OtherTask {
        place: ContestPlace,
        title: String,
        source_name: String,
    },
    TaskTwice {
        problem: &'static str,
        places: [ContestPlace; 2],
    },
    NoTask {
        contest: PathBuf,
        problem: &'static str,
    },
    UnpairedTests {
        place: ContestPlace,
        inputs: usize,
        outputs: usize,
    },
    WrongAnswers {
        input: PathBuf,
        output: PathBuf,
    },
    /// With where the sources belong.
    NoContestant(PathBuf, Vec<String>),
    OutWithin {
        out: PathBuf,
        input: PathBuf,
    },
    OutInUse(PathBuf),
    NotAllMarked,
}

impl std::error::Error for Error {}

/// What to install for a language.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Package {
    MinGw,
    Homebrew,
    Gcc,
    Jdk,
    Python,
    Rust,
}

/// What is done in the temporary folder.
#[derive(Clone, Copy, Debug)]
pub enum Action {
    CreateFolder,
    CopyProgram,
    Compile,
    WriteInput,
    RunProgram,
    WriteOutput,
}

/// An object in a `.cdf`.
#[derive(Clone, Debug)]
pub struct ContestPlace {
    pub file: PathBuf,
    /// The number of its task and then of its subtask, as far as it has them.
    pub numbers: Vec<usize>,
}

/// What a field of a `.cdf` must be.
#[derive(Debug)]
pub enum Expected {
    Text,
    Switch,
    Number { least: u32, most: u32 },
    List,
    FileName,
    TraditionalType,
    PlainComparison,
    CppConfiguration,
}

/// Something that the user should know, and that stops nothing.
#[derive(PartialEq)]
pub enum Notice {
    Seed(u64),
    NoCpuTime,
    /// There is no GCC, and the `tool` of its name is clang.
    Clang {
        tool: String,
        package: Package,
    },
    /// With the first error in the judge's `usual` standard of C++.
    TryingNewerStandards {
        usual: u8,
        error: String,
    },
    #[cfg_attr(windows, allow(dead_code, reason = "there the stack is set when linking"))]
    SmallStack {
        mebibytes: u64,
        judges: u32,
    },
    NoAddressChecks,
    NoUndefinedChecks,
    /// The source compiles for the judge, and not with the checks.
    NoChecks,
    NoLineNumbers,
    Unconfined,
    CanTruncate,
    OptionIgnored(&'static str),
    /// With the first way in which the input departs from the strict format.
    InputTidied(String),
    PastTimeCap {
        judge: &'static str,
        tests: u32,
        each: Duration,
        cap: Duration,
    },
    PastMemoryCap {
        judge: &'static str,
        mebibytes: u32,
        cap: u32,
    },
}

/// What a progress bar counts.
#[derive(Clone, Copy)]
pub enum Counted {
    Cases,
    Tests,
    Checks,
    EventsLeft,
    Contestants,
    ContestantsAlone,
    Reports,
}
