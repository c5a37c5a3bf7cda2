//! Turns a core's error into a message for the user. This is the only module that knows both problems.

use anyhow::anyhow;
use io_fast::{Fault, SolveError};

use super::LogReader;
use crate::contract::Problem;
use crate::errors::Error;
use crate::problems::{Banana, Relay};
use crate::streams::{Input, as_utf8};

/// The problem that an input seems to be meant for.
pub struct OtherProblem(pub &'static str);

/// Adds the input's name to `error`, and a hint if the input is another problem's.
pub fn input_error<P: Problem>(input: &Input, error: SolveError<P::Error>) -> anyhow::Error {
    let hint = || match problems_of(&input.head())[..] {
        [other] if other != P::NAME => {
            format!(" ({})", OtherProblem(other))
        }
        _ => String::new(),
    };
    match error {
        SolveError::Format(at, fault) => input.fault(at, format!("{fault}{}", hint())),
        SolveError::Illegal(at, reason) => input.fault(at, format!("{reason}{}", hint())),
        SolveError::Read(error) => anyhow!(error).context(Error::CannotRead(input.name.clone())),
        SolveError::Write(error) => anyhow!(error).context(Error::CannotPrint),
        other => anyhow!("{}: {other}", input.name),
    }
}

/// The problems of which `head`, the first bytes of some input, could start a log.
fn problems_of(head: &[u8]) -> Vec<&'static str> {
    [recognised::<Relay>(head), recognised::<Banana>(head)].into_iter().flatten().collect()
}

fn recognised<P: Problem>(head: &[u8]) -> Option<&'static str> {
    /// So many legal events do not happen by chance, and the head may end within a later one.
    const CONVINCING: usize = 8;
    let mut events = 0;
    let outcome =
        LogReader::<P>::open(as_utf8(head)).and_then(|mut reader| reader.finish(|_| events += 1));
    let is_whole =
        matches!(outcome, Ok(()) | Err(SolveError::Format(_, Fault::TooFewEvents { .. })));
    (is_whole || events >= CONVINCING).then_some(P::NAME)
}
