//! Reads a log that must keep to a subtask, and stops at its first fault in file order.

use std::path::Path;

use anyhow::Result;
use io_fast::{Fault, ReadError, Reader, SolveError};

use super::strict::StrictFormat;
use super::{LogReader, blame};
use crate::contract::{Log, Statement, Subtask};
use crate::streams::{Input, InputFault, as_utf8};

/// More than any strict file within the statements' limits, so a longer one departs before this.
const LONGEST_FILE: usize = 32 << 20;

pub struct Legal<P: Statement> {
    pub log: Log<P>,
    /// The first way in which its text departs from the strict format.
    pub untidiness: Option<anyhow::Error>,
}

/// If `strict`, untidiness is a fault.
pub fn read_legal<P: Statement>(
    path: Option<&Path>,
    subtask: &Subtask<P>,
    strict: bool,
) -> Result<Legal<P>> {
    let (mut input, mut format) = (Input::open(path)?, StrictFormat::default());
    input.head_limit = LONGEST_FILE;
    let outcome = read_events(&input, subtask, &mut format, strict);
    match outcome {
        Ok(_) => format.expect_end(&input.head()),
        Err(_) => format.expect_any_line(&input.head()),
    }
    let fault = outcome.as_ref().err().and_then(anyhow::Error::downcast_ref::<InputFault>);
    match format.departure {
        Some((at, cause)) if strict && fault.is_none_or(|fault| at < fault.at) => {
            Err(input.fault(at, cause))
        }
        departure => {
            let untidiness = departure.map(|(at, cause)| input.fault(at, cause));
            Ok(Legal { untidiness, ..outcome? })
        }
    }
}

/// If `strict`, it stops early once the `format` has departed.
fn read_events<P: Statement>(
    input: &Input,
    subtask: &Subtask<P>,
    format: &mut StrictFormat,
    strict: bool,
) -> Result<Legal<P>> {
    let refuse = |error| blame::<P>(input, with_bounds_of(subtask, error));
    let opened = LogReader::<P, _>::open(input.text());
    // The parser allows a larger m than the statement, and may have gone on to a later fault.
    let count = Reader::new(as_utf8(&input.head()[..])).record("m", 1..=subtask.most_events.into());
    if let Err(error @ ReadError::Format(_, Fault::OutOfRange { .. })) = count {
        return Err(refuse(error.into()));
    }
    let mut reader = opened.map_err(refuse)?;
    let (settings, rules) = (reader.settings, subtask.rules);
    if let Some(cause) = P::objection_to_header(settings, rules) {
        return Err(input.fault(reader.position(), cause));
    }
    format.expect_line(&input.head(), &format!("{}\n", P::header(settings, reader.announced)));

    let (mut events, mut tally, mut written) = (Vec::new(), 0, String::new());
    // An input that just ends may be cut short, which is more use to know than its last newline.
    while !(strict && format.departure.is_some() && !format.is_cut_short)
        && let Some(event) = reader.next_event().map_err(refuse)?
    {
        if let Some(cause) = P::objection(event, &mut tally, rules) {
            return Err(input.fault(reader.position(), cause));
        }
        written.clear();
        P::write(reader.recode(event), &mut written);
        reader.check(event).map_err(refuse)?;
        format.expect_line(&input.head(), &written);
        events.push(event);
    }
    Ok(Legal { log: Log { settings, events }, untidiness: None })
}

/// Makes a number that is out of the solver's range cite the subtask's.
fn with_bounds_of<P: Statement>(
    subtask: &Subtask<P>,
    mut error: SolveError<P::Error>,
) -> SolveError<P::Error> {
    if let SolveError::Format(_, Fault::OutOfRange { min, max, .. }) = &mut error
        && let Some(most) = P::bound_for(*max, subtask)
    {
        (*min, *max) = (1, most);
    }
    error
}
