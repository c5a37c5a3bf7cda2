//! Decides the verdict of a run, from nothing but its exit status, time, memory and output.

use std::mem::discriminant;
use std::time::Duration;

use super::compare::Difference;
use crate::case::Case;
use crate::judges::Judge;
use crate::process::{Ending, Exit, Limits, OUTPUT_LIMIT, OutputFile, Run, exit_of};

pub struct FailedRun {
    pub verdict: Verdict,
    pub run: Run,
}

/// A way to fail, with the limit that was broken. Quoted text is already fit to be shown.
#[derive(Clone)]
pub enum Verdict {
    WrongAnswer(Difference),
    Crash(Exit),
    /// Unless `is_measured`, the system told no CPU time and the clock decided.
    TimeLimit {
        limit: Duration,
        is_measured: bool,
    },
    /// It waited for this long.
    Idle(Duration),
    MemoryLimit {
        excess: Excess,
        mebibytes: u32,
    },
    OutputLimit {
        stream: Stream,
        mebibytes: u32,
    },
}

/// Where a program writes.
#[derive(Clone)]
pub enum Stream {
    Output,
    Error,
    File(String),
    AllFiles,
}

/// How a program is past the memory limit.
#[derive(Clone)]
pub enum Excess {
    /// It held so many bytes.
    Resident(u64),
    /// Its code and static data take so many bytes, and the judge counts them all.
    Static(u64),
    /// It crashes in the judge's address space, and not in a larger one.
    AddressSpace,
}

impl Verdict {
    /// `None` if the program passed.
    pub fn of(run: &Run, case: &Case, limits: Limits, judge: &Judge) -> Option<Self> {
        if let Some(bytes) = run.usage.bytes.filter(|_| run.usage.is_too_large(limits)) {
            return Some(Self::MemoryLimit {
                excess: Excess::Resident(bytes),
                mebibytes: limits.mebibytes,
            });
        }
        let streams = [(&run.stdout, Stream::Output), (&run.stderr, Stream::Error)];
        let file = run
            .output_file
            .iter()
            .filter_map(|it| Some((it.bytes.as_ref()?, Stream::File(it.name.clone()))));
        if let Some((_, stream)) = file.chain(streams).find(|(bytes, _)| bytes.len() > OUTPUT_LIMIT)
        {
            return Some(Self::OutputLimit { stream, mebibytes: (OUTPUT_LIMIT >> 20) as u32 });
        }
        match run.ending {
            Ending::Overfilled => Some(Self::OutputLimit {
                stream: Stream::AllFiles,
                mebibytes: limits.file_mebibytes,
            }),
            _ if run.usage.is_too_slow(limits) => {
                Some(Self::TimeLimit { limit: limits.time, is_measured: true })
            }
            Ending::Stopped | Ending::Overdue => {
                Some(Self::TimeLimit { limit: limits.clock_time(), is_measured: false })
            }
            Ending::Idle => Some(Self::Idle(limits.idle_time())),
            Ending::Failure(status) => Some(Self::Crash(exit_of(status))),
            Ending::Success => match &run.output_file {
                None => Difference::find(&run.stdout, case, judge),
                Some(OutputFile { bytes: Some(bytes), .. }) => Difference::find(bytes, case, judge),
                Some(OutputFile { name, .. }) => Some(Difference::NoFile { name: name.clone() }),
            }
            .map(Self::WrongAnswer),
        }
    }

    /// Whether it was still there when its time was up, be it working or waiting.
    pub fn is_late(&self) -> bool {
        matches!(self, Self::TimeLimit { .. } | Self::Idle(_))
    }

    /// Whether it printed something wrong. A program whose output only ends too soon has not.
    pub fn is_mistake(&self) -> bool {
        match self {
            Self::WrongAnswer(Difference::Number { actual, .. }) => actual.is_some(),
            other => matches!(other, Self::WrongAnswer(_)),
        }
    }

    /// Whether it used up its time, memory or output. A program that never ends meets whichever of
    /// those limits comes first, and that may differ from run to run.
    pub fn is_runaway(&self) -> bool {
        matches!(
            self,
            Self::TimeLimit { .. }
                | Self::MemoryLimit { excess: Excess::Resident(_), .. }
                | Self::OutputLimit { .. }
        )
    }

    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::WrongAnswer(ours), Self::WrongAnswer(theirs)) => {
                discriminant(ours) == discriminant(theirs)
            }
            (Self::Crash(ours), Self::Crash(theirs)) => ours == theirs,
            _ => discriminant(self) == discriminant(other),
        }
    }
}
