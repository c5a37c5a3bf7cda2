//! What a run amounts to.

use std::time::Duration;

use itertools::Itertools;

use super::process::describe;
use super::program::{Ending, Run, Stream};
use crate::problems::problem::{Answer, Case};
use crate::support::text::excerpt;

/// A way to fail. Quoted text is already fit to be shown.
pub enum Verdict {
    /// The first token that differs. Either side may have ended.
    WrongAnswer {
        index: usize,
        expected: Option<Answer>,
        actual: Option<String>,
    },
    Crash {
        how: String,
        stderr_tail: Vec<u8>,
    },
    TimeLimit {
        after: Duration,
    },
    OutputLimit(Stream),
}

impl Verdict {
    /// `None` if the program passed.
    pub fn of(run: Run, case: &Case) -> Option<Self> {
        match run.ending {
            Ending::TimedOut => Some(Self::TimeLimit { after: run.time }),
            Ending::Flooded(stream) => Some(Self::OutputLimit(stream)),
            Ending::Exited(status) if status.success() => compare(&run.printed.stdout, case),
            Ending::Exited(status) => {
                Some(Self::Crash { how: describe(status), stderr_tail: run.printed.stderr_tail })
            }
        }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::WrongAnswer { .. } => "wrong answer",
            Self::Crash { .. } => "crash",
            Self::TimeLimit { .. } => "time limit",
            Self::OutputLimit(_) => "output limit",
        }
    }
}

fn compare(stdout: &[u8], case: &Case) -> Option<Verdict> {
    let tokens = stdout.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty());
    let (index, pair) = case.answers.iter().zip_longest(tokens).find_position(|pair| {
        pair.as_ref()
            .both()
            .is_none_or(|(answer, token)| answer.value.to_string().as_bytes() != *token)
    })?;
    let (expected, actual) = pair.left_and_right();
    let actual = actual.map(|token| excerpt(token, 40));
    Some(Verdict::WrongAnswer { index, expected: expected.copied(), actual })
}
