//! Solves a whole log, from the bytes of the input to the bytes of the answers, with either engine.

use std::io::{Read, Write};

use io_fast::{Tied, Writer};

use crate::log::Parser;
use crate::{SolveError, Tree, batch};

/// Reads a whole log to the end of `input`, then prints its answers, one a line.
///
/// Takes O(m log m) time and O(m) memory. Neither side needs a buffer of its own.
///
/// # Errors
///
/// Fails if either side does, or at the log's first fault, after printing the answers before it.
pub fn solve(mut input: impl Read, mut output: impl Write) -> Result<(), SolveError> {
    run_in_batch(&mut input, &mut output)
}

/// Like [`solve`], but slower: it flushes each answer before it reads on, and returns after the
/// m-th event without waiting for the end of `input`.
///
/// # Errors
///
/// Fails as [`solve`] does.
pub fn solve_interactive(mut input: impl Read, mut output: impl Write) -> Result<(), SolveError> {
    run_online(&mut input, &mut output)
}

/// Not generic, so that it is compiled with this crate's optimisation and not the caller's.
fn run_in_batch(input: &mut dyn Read, output: &mut dyn Write) -> Result<(), SolveError> {
    let mut writer = Writer::new(output);
    let outcome = batch::answer(input, &mut writer);
    writer.flush().map_err(SolveError::Write)?;
    outcome
}

fn run_online(input: &mut dyn Read, output: &mut dyn Write) -> Result<(), SolveError> {
    let mut tied = Tied::new(input, output);
    let outcome = answer_online(&mut tied);
    tied.writer().flush().map_err(SolveError::Write)?;
    outcome
}

fn answer_online(tied: &mut Tied<impl Read, impl Write>) -> Result<(), SolveError> {
    let mut parser = Parser::new(tied)?;
    parser.countdown.stop_at_last_event();
    let mut tree = Tree::new();
    while let Some(event) = parser.next_event()? {
        if let Some(answer) = event.apply(&mut tree).map_err(|error| parser.blame(error))? {
            parser.reader.input_mut().writer().line(answer).map_err(SolveError::Write)?;
        }
    }
    Ok(())
}
