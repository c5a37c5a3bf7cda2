//! From a log's bytes to its answers' bytes, through either engine.

use std::io::{Read, Write};

use io_fast::{Tied, Writer};

use crate::batch::Journal;
use crate::log::{Event, Parser};
use crate::{SolveError, Tree};

/// The most digits of an operand.
const DIGITS: usize = 19;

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
    let outcome = answer_in_batch(input, &mut writer);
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

fn answer_in_batch(input: impl Read, writer: &mut Writer<impl Write>) -> Result<(), SolveError> {
    let mut parser = Parser::new(input)?;
    let mut journal = Journal::new(parser.events());
    let ending = record(&mut parser, &mut journal);
    if let Ok(Some(refused)) = ending {
        let mut tree = replay_online(&journal, writer)?;
        return refused.apply(&mut tree).map(drop).map_err(|error| parser.blame(error));
    }
    match journal.into_replay() {
        Ok(replay) => replay.answer(|answer| writer.line(answer)).map_err(SolveError::Write)?,
        Err(journal) => drop(replay_online(&journal, writer)?),
    }
    ending.map(drop)
}

/// Fills `journal` until the log ends, or until an event is plainly illegal. Returns that event.
fn record(
    parser: &mut Parser<impl Read>,
    journal: &mut Journal,
) -> Result<Option<Event>, SolveError> {
    // Whatever stops the skimming, the parser then reads it, or says what is wrong with it.
    while let Some(event) = parser.next_event()? {
        #[cfg(test)]
        tests::PARSED.set(tests::PARSED.get() + 1);
        if !journal.record(event, parser.node_position()) {
            return Ok(Some(event));
        }
        parser.countdown.skim(&mut parser.reader, |glimpse| {
            // The journal itself refuses a number that is out of bounds.
            let at = glimpse.position();
            let is_taken = match glimpse.kind() {
                1 => {
                    let [node, length, count] = glimpse.operands([DIGITS; 3])?;
                    journal.record(Event::Grow { node, length, count }, at)
                }
                2 => journal.record(Event::Cut { node: glimpse.operands([DIGITS])?[0] }, at),
                3 => glimpse.operands([]).is_some() && journal.record(Event::Query, at),
                _ => false,
            };
            is_taken.then_some(())
        });
    }
    Ok(None)
}

/// The batch engine knows only that a log is illegal. The tree finds the first fault and its cause.
#[cold]
fn replay_online(journal: &Journal, writer: &mut Writer<impl Write>) -> Result<Tree, SolveError> {
    #[cfg(test)]
    tests::REPLAYS.set(tests::REPLAYS.get() + 1);
    let mut tree = Tree::new();
    for (index, event) in journal.events().enumerate() {
        let blame = |error| SolveError::Illegal(journal.node_position(index), error);
        if let Some(answer) = event.apply(&mut tree).map_err(blame)? {
            writer.line(answer).map_err(SolveError::Write)?;
        }
    }
    Ok(tree)
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    thread_local!(pub static REPLAYS: Cell<u32> = const { Cell::new(0) });
    thread_local!(pub static PARSED: Cell<u32> = const { Cell::new(0) });

    #[test]
    fn few_events_go_through_the_parser() {
        let rounds = (2..1002).map(|node| format!("1 1 1 1\n3 \r\n2 {node}\n"));
        super::solve(format!("3000\n{}", rounds.collect::<String>()).as_bytes(), Vec::new())
            .unwrap();
        assert!(PARSED.get() < 40, "{}", PARSED.get());
    }

    #[test]
    fn only_an_illegal_log_is_replayed_online() {
        let events = "1 1 3 2\n1 3 2 2\n2 4\n1 3 1 1\n3\n2 3\n2 5\n1 2 1 1\n3\n";
        assert!(super::solve(format!("9\n{events}").as_bytes(), Vec::new()).is_ok());
        assert_eq!(REPLAYS.get(), 0);
        assert!(super::solve(format!("10\n{events}2 8\n").as_bytes(), Vec::new()).is_err());
        assert_eq!(REPLAYS.get(), 1);
    }
}
