//! The kinds of line and table cell that the reports are made of. Every `&str` here is already escaped
//! for display.

use std::path::Path;
use std::time::Duration;

use crate::contract::EdgeName;
use crate::diagnosis::{Diagnosis, Fault, Reach};
use crate::failures::Shrinking;
use crate::judging::{Preface, Verdict};
use crate::languages::{NewerStandard, Place, Warning};
use crate::marking::Outcome;
use crate::process::Exit;

pub enum Line<'a> {
    Error(&'a anyhow::Error),
    Preface(&'a Preface),
    Note(NewerStandard),
    CompileError,
    Sample(usize),

    // How a run of `stress` ended.
    Passed {
        cases: usize,
        slowest: Option<(Duration, &'a str)>,
    },
    Checked {
        reach: Reach,
        logs: usize,
        unfinished: usize,
    },
    ChecksFail {
        cases: usize,
        log: &'a str,
    },
    Failed {
        title: Title,
        case: usize,
        log: &'a str,
    },
    /// What a program got right before a log was too large for it.
    Right {
        cases: usize,
        most_events: usize,
        subtask: Option<(usize, &'a str)>,
    },

    // A failure. The lines that end in a list are followed by it.
    Shrunk(&'a Shrinking),
    Input,
    Verdict(&'a Verdict),
    BeforeMain,
    /// With the file that it was to read, if any, and those that it opened.
    InputUnread {
        file: Option<&'a str>,
        opened: &'a [String],
    },
    TriedToRead(&'a [String]),
    Recursion,
    Stderr {
        bytes: usize,
        is_quoted: bool,
    },
    Found(&'a Fault),
    Repeats {
        count: usize,
        call: &'a Place,
    },
    /// `printed` is how many bytes went to standard output.
    NoOutputFile {
        name: &'a str,
        printed: usize,
    },
    EmptyOutputFile {
        name: &'a str,
        printed: usize,
    },
    Made {
        file: &'a Path,
        printed: usize,
    },
    Hottest {
        samples: usize,
    },
    Caller(&'a Place),
    Narrowing,
    Warning(&'a Warning),
    MoreWarnings(usize),
    Growth {
        shape: Option<&'a str>,
    },
    GrowthRow {
        events: u32,
        time: Duration,
        ratio: Option<f64>,
    },
    GrowthEnd {
        events: u32,
        limit: Duration,
    },
    Unsteady,
    Edges(&'a [EdgeName]),

    // What to do about it. Each `&str` is a command.
    Saved {
        input: &'a Path,
        output: &'a Path,
    },
    Explain(&'a str),
    Points(&'a str),
    Repeat(&'a str),
    Retry(&'a str),
    RetryDiffers,
    ForACounterexample(&'a str),

    // Scores and classes.
    FirstFailure {
        title: Title,
        test: &'a str,
        log: Option<&'a str>,
    },
    LostSubtask {
        number: usize,
        test: &'a str,
        verdict: &'a Verdict,
    },
    Score {
        points: u32,
        at_stake: u32,
    },
    Contestant {
        name: &'a str,
        problem: &'a str,
    },
    /// With where the sources belong.
    UnmarkedFiles(&'a [String]),
    Marking {
        judge: &'a str,
        problem: &'a str,
        contestants: usize,
    },
    NoteFor {
        name: &'a str,
        note: &'a str,
    },
    NoteOnStray(&'a str),
    WroteMarks(&'a Path),

    // `contest` and `pack`.
    WriteAgain {
        version: &'a str,
        command: &'a str,
    },
    WroteTests {
        count: usize,
        target: &'a Path,
    },
    WroteContest(&'a Path),
    UploadToHydro,
    HandOut {
        is_zip: bool,
    },

    // `validate` and `explain`.
    Valid {
        problem: &'a str,
        events: usize,
        answers: usize,
        subtasks: &'a str,
    },
    Log {
        problem: &'a str,
        events: u32,
    },
    Event {
        number: u32,
        written: &'a str,
    },
    AfterEvent(u32),
}

/// What happened, in a word or two.
#[derive(Clone, Copy, PartialEq)]
pub enum Title {
    Accepted,
    WrongAnswer,
    Crash,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    CompileError,
    NoFile,
    Ambiguous,
    NotMarked,
    PassedOver,
    Recursion,
    InputUnread,
    BeforeMain,
}

/// What was observed of a contestant's failure, in the few words that fit a cell of the sheet.
pub enum Cause<'a> {
    NoSource { problem: &'a str },
    SeveralSources(&'a [String]),
    PassedOver { files: &'a [String], more: usize },
    Stray,
    MissingHeader,
    InputUnread,
    BeforeMain,
    PrintedInstead(&'a str),
    NoOutputFile(&'a str),
    EmptyOutput,
    OtherFile(&'a Path),
    Recursion(&'a Place),
    Fault(&'a Fault, &'a Place),
    Hottest(usize, &'a Place),
    Crash(Exit),
    StaticArrays(u64),
    Layout,
    FailingLog { events: usize },
}

/// A word of a table in the terminal.
#[derive(Clone, Copy)]
pub enum Heading {
    Subtask,
    Restriction,
    Verdict,
    Time,
    Memory,
    Points,
    Name,
    Score,
    Total,
    NoRestriction,
    Unknown,
}

impl Title {
    pub fn of_verdict(verdict: &Verdict) -> Self {
        match verdict {
            Verdict::WrongAnswer(_) => Self::WrongAnswer,
            Verdict::Crash(_) => Self::Crash,
            Verdict::TimeLimit { .. } | Verdict::Idle(_) => Self::TimeLimit,
            Verdict::MemoryLimit { .. } => Self::MemoryLimit,
            Verdict::OutputLimit { .. } => Self::OutputLimit,
        }
    }

    pub fn of_outcome(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::Accepted => Self::Accepted,
            Outcome::Failed(verdict) => Self::of_verdict(verdict),
            Outcome::NoFile => Self::NoFile,
            Outcome::Ambiguous(_) => Self::Ambiguous,
            Outcome::Refused(_) | Outcome::CompileError(_) => Self::CompileError,
            Outcome::NotMarked(_) => Self::NotMarked,
        }
    }

    /// The verdict's, unless something was observed of which the verdict is only the consequence.
    pub fn of_diagnosis(diagnosis: &Diagnosis) -> Self {
        let Diagnosis { verdict, traces, .. } = diagnosis;
        let used_files = !diagnosis.opened.is_empty() || !traces.made.is_empty();
        // A program may well fail before it comes to read, and then that failure is the news.
        let failed_first = matches!(verdict, Verdict::Crash(_)) || !diagnosis.faults.is_empty();
        match verdict {
            Verdict::WrongAnswer(_) if traces.is_input_unread => Self::InputUnread,
            Verdict::WrongAnswer(_) => Self::WrongAnswer,
            _ if traces.is_input_unread && !diagnosis.opened.is_empty() => Self::InputUnread,
            _ if diagnosis.recursion.is_some() => Self::Recursion,
            _ if diagnosis.is_before_main => Self::BeforeMain,
            _ if traces.is_input_unread && (used_files || !failed_first) => Self::InputUnread,
            _ => Self::of_verdict(verdict),
        }
    }
}
