//! Reads a log that must keep to a subtask, and stops at its first fault in file order.

use std::path::Path;

use anyhow::Result;
use io_fast::{Fault, ReadError, Reader, SolveError};

use super::blame::blame;
use super::problem::Log;
use super::reading::Reading;
use super::statement::{Statement, Subtask};
use crate::support::failure::InputFault;
use crate::support::input::Input;
use crate::support::layout::{Layout, NO_FINAL_NEWLINE};

/// More than any strict file within the statements' limits, so a longer one departs before this.
const LONGEST_FILE: usize = 32 << 20;

pub struct Legal<P: Statement> {
    pub log: Log<P>,
    /// How many events have an answer.
    pub answers: u64,
    /// The first way in which its text departs from the strict format.
    pub untidiness: Option<anyhow::Error>,
}

/// If `strict`, untidiness is a fault.
pub fn read_legal<P: Statement>(
    path: Option<&Path>,
    subtask: &Subtask<P>,
    strict: bool,
) -> Result<Legal<P>> {
    let (mut input, mut layout) = (Input::open(path)?, Layout::default());
    input.head_limit = LONGEST_FILE;
    let outcome = read_events(&input, subtask, &mut layout, strict);
    match outcome {
        Ok(_) => layout.expect_end(&input.head()),
        Err(_) => layout.expect_any_line(&input.head()),
    }
    let fault = outcome.as_ref().err().and_then(anyhow::Error::downcast_ref::<InputFault>);
    match layout.departure {
        Some((at, cause)) if strict && fault.is_none_or(|fault| at < fault.at) => {
            Err(input.fault(at, cause))
        }
        departure => {
            let untidiness = departure.map(|(at, cause)| input.fault(at, cause));
            Ok(Legal { untidiness, ..outcome? })
        }
    }
}

/// If `strict`, it stops early once the `layout` has departed.
fn read_events<P: Statement>(
    input: &Input,
    subtask: &Subtask<P>,
    layout: &mut Layout,
    strict: bool,
) -> Result<Legal<P>> {
    let refuse = |error| blame::<P>(input, with_bounds_of(subtask, error));
    let opened = Reading::<P, _>::open(input);
    // The parser allows a larger m than the statement, and may have gone on to a later fault.
    let count = Reader::new(&input.head()[..]).record("m", 1..=subtask.most_events.into());
    if let Err(error @ ReadError::Format(_, Fault::OutOfRange { .. })) = count {
        return Err(refuse(error.into()));
    }
    let mut reading = opened.map_err(refuse)?;
    let (settings, limits) = (reading.settings, subtask.limits);
    if let Some(cause) = P::objection_to_header(settings, limits) {
        return Err(input.fault(reading.position(), cause));
    }
    layout.expect_line(&input.head(), &P::header(settings, reading.announced).to_string());

    let (mut events, mut answers, mut tally) = (Vec::new(), 0, 0);
    // An input that just ends may be cut short, which is more use to know than its last newline.
    while !(strict && layout.departure.is_some_and(|(_, cause)| cause != NO_FINAL_NEWLINE))
        && let Some(event) = reading.next_event().map_err(refuse)?
    {
        if let Some(cause) = P::objection(event, &mut tally, limits) {
            return Err(input.fault(reading.position(), cause));
        }
        let written = reading.recode(event).to_string();
        answers += u64::from(reading.check(event).map_err(refuse)?);
        layout.expect_line(&input.head(), &written);
        events.push(event);
    }
    Ok(Legal { log: Log { settings, events }, answers, untidiness: None })
}

/// Makes a number that is out of the solver's range cite the subtask's.
fn with_bounds_of<P: Statement>(
    subtask: &Subtask<P>,
    mut error: SolveError<P::Error>,
) -> SolveError<P::Error> {
    if let SolveError::Format(_, Fault::OutOfRange { name, min, max, .. }) = &mut error
        && let Some(most) = P::most(name, subtask)
    {
        (*min, *max) = (1, most);
    }
    error
}
