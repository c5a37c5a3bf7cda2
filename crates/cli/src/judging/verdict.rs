//! What a run amounts to. That rests on its exit status, time, memory and output alone.

use std::mem::discriminant;
use std::process::ExitStatus;

use super::compare::Difference;
use crate::case::Case;
use crate::judges::Judge;
use crate::process::{Ending, Limits, OUTPUT_LIMIT, OutputFile, Run, describe};

pub struct FailedRun {
    pub verdict: Verdict,
    pub run: Run,
}

/// A way to fail. Quoted text is already fit to be shown.
#[derive(Clone)]
pub enum Verdict {
    WrongAnswer(Difference),
    Crash(ExitStatus),
    /// Unless `is_measured`, the system told no CPU time and the clock decided.
    TimeLimit {
        is_measured: bool,
    },
    /// It waited for too long.
    Idle,
    MemoryLimit(Excess),
    /// With the name of the stream or file.
    OutputLimit(String),
    /// Its files together are past their limit.
    DiskLimit,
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
        if run.usage.is_too_large(limits) {
            return run.usage.bytes.map(|bytes| Self::MemoryLimit(Excess::Resident(bytes)));
        }
        let streams = [(&run.stdout, "standard output"), (&run.stderr, "standard error")];
        let file = run.output_file.iter().filter_map(|it| Some((it.bytes.as_ref()?, &*it.name)));
        for (written, name) in file.chain(streams) {
            if written.len() > OUTPUT_LIMIT {
                return Some(Self::OutputLimit(name.to_owned()));
            }
        }
        match run.ending {
            Ending::Overfilled => Some(Self::DiskLimit),
            _ if run.usage.is_too_slow(limits) => Some(Self::TimeLimit { is_measured: true }),
            Ending::Stopped | Ending::Overdue => Some(Self::TimeLimit { is_measured: false }),
            Ending::Idle => Some(Self::Idle),
            Ending::Failure(status) => Some(Self::Crash(status)),
            Ending::Success => match &run.output_file {
                None => Difference::find(&run.stdout, &case.answers, judge),
                Some(OutputFile { bytes: Some(bytes), .. }) => {
                    Difference::find(bytes, &case.answers, judge)
                }
                Some(OutputFile { name, .. }) => Some(Difference::NoFile { name: name.clone() }),
            }
            .map(Self::WrongAnswer),
        }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::WrongAnswer(_) => "wrong answer",
            Self::Crash(_) => "crash",
            Self::TimeLimit { .. } | Self::Idle => "time limit",
            Self::MemoryLimit(_) => "memory limit",
            Self::OutputLimit(_) | Self::DiskLimit => "output limit",
        }
    }

    /// Whether it used up its time, memory or output. A program that never ends meets whichever of
    /// those limits comes first, and that may differ from run to run.
    pub fn is_runaway(&self) -> bool {
        matches!(
            self,
            Self::TimeLimit { .. }
                | Self::MemoryLimit(Excess::Resident(_))
                | Self::OutputLimit(_)
                | Self::DiskLimit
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

    /// What went wrong, in whole lines, to follow its name.
    pub fn details(&self, case: &Case, limits: Limits) -> String {
        let (seconds, limit) = (limits.time.as_secs_f64(), limits.mebibytes);
        match self {
            Self::WrongAnswer(difference) => difference.details(case),
            Self::Crash(status) => format!("{}\n", describe(*status)),
            Self::TimeLimit { is_measured: true } => {
                format!("still running after {seconds:.2} s of CPU time\n")
            }
            Self::TimeLimit { is_measured: false } => format!(
                "still running after {:.2} s by the clock; its CPU time is unknown\n",
                limits.clock_time().as_secs_f64()
            ),
            Self::Idle => {
                format!("still running, but idle for {:.0} s\n", limits.idle_time().as_secs_f64())
            }
            Self::MemoryLimit(Excess::Resident(bytes)) => format!(
                "it held {} MiB, its stack included, and the limit is {limit} MiB\n",
                bytes.div_ceil(1 << 20)
            ),
            Self::MemoryLimit(Excess::Static(bytes)) => format!(
                "its static arrays take {} MiB, and the limit is {limit} MiB. This judge counts \
                 them, touched or not\n",
                bytes.div_ceil(1 << 20)
            ),
            Self::MemoryLimit(Excess::AddressSpace) => format!(
                "it crashes in {limit} MiB of address space, and not in more. This judge counts \
                 memory, touched or not\n"
            ),
            Self::DiskLimit => {
                format!("it wrote more than {} MiB to files\n", limits.file_mebibytes)
            }
            Self::OutputLimit(stream) => {
                format!("it wrote more than {} MiB to {stream}\n", OUTPUT_LIMIT >> 20)
            }
        }
    }
}
