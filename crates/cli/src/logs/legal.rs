//! Reads a log that must keep to a subtask, and reports its first fault in file order.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};
use io_fast::{Fault, Position, ReadError, Reader, SolveError};

use super::strict::{Untidiness, first_departure};
use super::{LogReader, input_error};
use crate::contract::{Log, Statement, Subtask};
use crate::errors::Error;
use crate::streams::{Input, InputFault, as_utf8};

/// Several times the longest log that a statement allows. The parser finds fault with a longer one
/// before that.
const MOST_BYTES: u64 = 64 << 20;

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
    let input = Input::open(path)?;
    let mut bytes = Vec::new();
    (&input)
        .take(MOST_BYTES)
        .read_to_end(&mut bytes)
        .with_context(|| Error::CannotRead(input.name.clone()))?;
    let mut shared_line = None;
    let outcome = read_events(&input, as_utf8(&bytes[..]), subtask, &mut shared_line);
    // An input that just ends may be cut short, which is more use to know than its last newline.
    let departure =
        first_departure(&bytes).filter(|it| outcome.is_ok() || it.1 != Untidiness::NoFinalNewline);
    let departure =
        departure.into_iter().chain(shared_line.map(|at| (at, Untidiness::SpaceAtTheEnd)));
    let departure = departure.min_by_key(|&(at, _)| at);
    let fault = outcome.as_ref().err().and_then(anyhow::Error::downcast_ref::<InputFault>);
    match departure {
        Some((at, cause)) if strict && fault.is_none_or(|fault| at < fault.at) => {
            Err(input.fault(at, cause))
        }
        _ => Ok(Legal { log: outcome?, untidiness: departure.map(|(at, it)| input.fault(at, it)) }),
    }
}

/// `text` is that of the `input`. The first place where two records share a line is noted.
fn read_events<P: Statement>(
    input: &Input,
    text: impl Read,
    subtask: &Subtask<P>,
    shared_line: &mut Option<Position>,
) -> Result<Log<P>> {
    let refuse = |error| input_error::<P>(input, with_bounds_of(subtask, error));
    let opened = LogReader::<P>::open(text);
    // The parser allows a larger m than the statement, and may have gone on to a later fault.
    let count = Reader::new(as_utf8(&input.head()[..])).record("m", 1..=subtask.most_events.into());
    if let Err(error @ ReadError::Format(_, Fault::OutOfRange { .. })) = count {
        return Err(refuse(error.into()));
    }
    let mut reader = opened.map_err(refuse)?;
    let (settings, rules) = (reader.settings, subtask.rules);
    if let Some(cause) = P::objection_to_header(settings, rules) {
        return Err(input.fault(reader.parser.position(), cause));
    }

    let (mut events, mut tally, mut line) = (Vec::new(), 0, reader.parser.position().line);
    while let Some(event) = reader.next_event().map_err(refuse)? {
        let at = reader.parser.position();
        if std::mem::replace(&mut line, at.line) == at.line {
            shared_line.get_or_insert(Position { column: at.column - 1, ..at });
        }
        if let Some(cause) = P::objection(event, &mut tally, rules) {
            return Err(input.fault(at, cause));
        }
        reader.check(event).map_err(refuse)?;
        events.push(event);
    }
    Ok(Log { settings, events })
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
