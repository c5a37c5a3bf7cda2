//! What a run amounts to.

use std::mem::discriminant;

use super::compare::Difference;
use super::run::{Ending, Limits, Run};
use super::watch::OUTPUT_LIMIT;
use crate::case::Case;

/// A way to fail. Quoted text is already fit to be shown.
pub enum Verdict {
    WrongAnswer(Difference),
    /// With the signal or the exit code, in words.
    Crash(String),
    /// Unless `is_measured`, the system told no CPU time and the clock decided.
    TimeLimit {
        is_measured: bool,
    },
    /// It waited for too long.
    Idle,
    MemoryLimit {
        bytes: u64,
    },
    /// With the stream's name.
    OutputLimit(&'static str),
}

impl Verdict {
    /// `None` if the program passed.
    pub(super) fn of(run: &Run, case: &Case, limits: Limits) -> Option<Self> {
        let is_too_slow = run.usage.is_too_slow(limits);
        let is_late = is_too_slow || matches!(run.ending, Ending::Idle | Ending::Overdue);
        if run.usage.is_too_large(limits) {
            return run.usage.bytes.map(|bytes| Self::MemoryLimit { bytes });
        }
        if let Some(stream) = flooded_stream(run, case, is_late) {
            return Some(Self::OutputLimit(stream));
        }
        match &run.ending {
            _ if is_too_slow => Some(Self::TimeLimit { is_measured: true }),
            Ending::Stopped | Ending::Overdue => Some(Self::TimeLimit { is_measured: false }),
            Ending::Idle => Some(Self::Idle),
            Ending::Failure(how) => Some(Self::Crash(how.clone())),
            Ending::Success => Difference::find(&run.stdout, &case.answers).map(Self::WrongAnswer),
        }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::WrongAnswer(_) => "wrong answer",
            Self::Crash(_) => "crash",
            Self::TimeLimit { .. } | Self::Idle => "time limit",
            Self::MemoryLimit { .. } => "memory limit",
            Self::OutputLimit(_) => "output limit",
        }
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::WrongAnswer(ours), Self::WrongAnswer(theirs)) => {
                discriminant(ours) == discriminant(theirs)
            }
            (Self::Crash(ours), Self::Crash(theirs)) => ours == theirs,
            _ => discriminant(self) == discriminant(other),
        }
    }

    /// What went wrong, to follow its name. Only a crash's does not end its line.
    pub fn details(&self, case: &Case, limits: Limits) -> String {
        let seconds = limits.time.as_secs_f64();
        match self {
            Self::WrongAnswer(difference) => difference.details(case),
            Self::Crash(how) => how.clone(),
            Self::TimeLimit { is_measured: true } => {
                format!("still running after {seconds:.2} s of CPU time\n")
            }
            Self::TimeLimit { is_measured: false } => format!(
                "still running after {:.2} s by the clock; its CPU time is unknown\n",
                limits.clock_time().as_secs_f64()
            ),
            Self::Idle => format!(
                "still running, but idle for {:.0} s\n  it waits for something: a sleep, a lock, \
                 or input from elsewhere than standard input\n",
                limits.idle_time().as_secs_f64()
            ),
            Self::MemoryLimit { bytes } => format!(
                "it held {} MiB, its stack included, and the limit is {} MiB\n",
                bytes.div_ceil(1 << 20),
                limits.mebibytes
            ),
            Self::OutputLimit(stream) => format!("it kept printing to {stream}\n"),
        }
    }
}

/// A slow program that prints without end runs out of time before it reaches the output limit.
/// It is known by printing far more than the answers, or than any trace of the input.
fn flooded_stream(run: &Run, case: &Case, is_late: bool) -> Option<&'static str> {
    const SLACK: usize = 1 << 14;
    let exceeds = |printed: &[u8], called_for: usize| {
        printed.len() > OUTPUT_LIMIT || is_late && printed.len() > SLACK + 40 * called_for
    };
    if exceeds(&run.stdout, case.answers.len()) {
        return Some("standard output");
    }
    exceeds(&run.stderr, case.input.len()).then_some("standard error")
}
