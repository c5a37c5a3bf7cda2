//! What was observed of a failure, in the few words that fit a cell of a class's sheet.

use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;
use std::process::ExitStatus;

use super::findings::{Finding, Kind};
use super::{RECURSION, faults, profile, recurring};
use crate::judging::{Difference, Excess, FailedRun, Verdict};
use crate::languages::Place;
use crate::process::{OutputFile, describe};
use crate::text::{counted, shown};

pub enum Cause {
    Recursion(Place),
    Fault {
        what: String,
        place: Place,
    },
    Hottest {
        percent: usize,
        place: Place,
    },
    Crash(ExitStatus),
    /// In bytes.
    StaticArrays(u64),
    Layout,
    InputUnread,
    /// The answers belong in this file, which is missing or empty.
    PrintedInstead(String),
    NoOutputFile(String),
    OtherFile(PathBuf),
    EmptyOutput,
    /// The events of the smallest log on which it was seen to fail.
    FailingLog(usize),
}

/// The most telling first. The last is always the size of the log.
pub fn causes(failed: &FailedRun, findings: &[Finding], events: usize) -> Vec<Cause> {
    let FailedRun { verdict, run } = failed;
    let recursion = findings.iter().find(|finding| finding.kind == Kind::Recursion);
    let line = (recursion.and_then(|it| recurring(it).next()).cloned().map(Cause::Recursion))
        .or_else(|| {
            let (what, places) = faults(findings).next()?;
            Some(Cause::Fault { what: what.to_owned(), place: places[0].clone() })
        })
        .or_else(|| {
            profile::hottest(findings).map(|(percent, place)| Cause::Hottest { percent, place })
        });
    let from_the_verdict = match *verdict {
        Verdict::Crash(status) if line.is_none() => Some(Cause::Crash(status)),
        Verdict::MemoryLimit(Excess::Static(bytes)) => Some(Cause::StaticArrays(bytes)),
        Verdict::WrongAnswer(Difference::Layout { .. }) => Some(Cause::Layout),
        _ => None,
    };
    let output = match &run.output_file {
        Some(OutputFile { bytes: Some(bytes), .. }) if !bytes.is_empty() => None,
        Some(OutputFile { name, bytes: None }) if run.stdout.is_empty() => {
            Some(Cause::NoOutputFile(name.clone()))
        }
        // A program that was stopped may just not have come to its output.
        Some(OutputFile { bytes: Some(_), .. }) | None if !run.is_success() => None,
        Some(OutputFile { name, .. }) if !run.stdout.is_empty() => {
            Some(Cause::PrintedInstead(name.clone()))
        }
        _ => run.stdout.is_empty().then_some(Cause::EmptyOutput),
    };
    let unread = run.is_input_unread.then_some(Cause::InputUnread);
    let other_file = run.files.first().cloned().map(Cause::OtherFile);
    let all = [unread, output, other_file, line, from_the_verdict, Some(Cause::FailingLog(events))];
    all.into_iter().flatten().collect()
}

impl Display for Cause {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Recursion(place) => write!(f, "{RECURSION}, at {place}"),
            Self::Fault { what, place } => write!(f, "{what}, at {place}"),
            Self::Hottest { percent, place } => {
                write!(f, "the hottest line, with {percent}% of the time, at {place}")
            }
            Self::Crash(status) => write!(f, "it ended with {}", describe(*status)),
            Self::StaticArrays(bytes) => {
                write!(f, "its static arrays take {} MiB", bytes.div_ceil(1 << 20))
            }
            Self::Layout => write!(f, "the numbers are right, but the lines are not"),
            Self::InputUnread => write!(f, "it never read its input"),
            Self::PrintedInstead(name) => {
                write!(f, "it wrote to standard output, and not to {name}")
            }
            Self::NoOutputFile(name) => write!(f, "it wrote no file {name}"),
            Self::OtherFile(name) => write!(f, "it made the file {}", shown(name)),
            Self::EmptyOutput => write!(f, "it left its output empty"),
            Self::FailingLog(events) => {
                write!(
                    f,
                    "the smallest failing input found has {}",
                    counted(*events as u64, "event")
                )
            }
        }
    }
}
