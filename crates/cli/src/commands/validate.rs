//! `cli validate`: parse as the solvers do, print again, and name the first byte that differs.

use std::path::{Path, PathBuf};

use anyhow::Result;
use io_fast::Position;
use itertools::Itertools;

use crate::problems::input::Input;
use crate::problems::problem::Transcript;
use crate::problems::statement::{Statement, Subtask};
use crate::support::failure::InputFault;
use crate::support::output::print;
use crate::support::text::counted;

/// More than any strict file within the statements' limits, so a longer one differs before this.
const LONGEST_FILE: usize = 32 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// The input; standard input if absent or `-`
    file: Option<PathBuf>,
    /// Also demand the limits of this subtask (relay: test point)
    #[arg(long, value_name = "N")]
    subtask: Option<usize>,
}

/// A log within a subtask's limits.
pub struct Legal<P: Statement> {
    pub transcript: Transcript<P>,
    /// The first way in which its text departs from the strict format.
    pub untidiness: Option<anyhow::Error>,
}

pub fn run<P: Statement>(args: &Args) -> Result<()> {
    let subtask = Subtask::<P>::numbered(args.subtask)?;
    let Transcript { log, answers, .. } =
        read_legal(args.file.as_deref(), subtask, true)?.transcript;
    let satisfied = (1..).zip(P::SUBTASKS).filter(|(_, subtask)| subtask.admits(&log));
    print(format!(
        "valid {} input: {}, {}\nsubtasks: {}\n",
        P::NAME,
        counted(log.events.len() as u64, "event"),
        counted(answers.len() as u64, "answer"),
        satisfied.map(|(number, _)| number).join(", "),
    ))
}

/// Reads a log, and fails at its first fault. If `strict`, untidiness is one.
pub fn read_legal<P: Statement>(
    path: Option<&Path>,
    subtask: &Subtask<P>,
    strict: bool,
) -> Result<Legal<P>> {
    let mut input = Input::open(path)?;
    input.head_limit = LONGEST_FILE;
    let (transcript, outcome) = Transcript::<P>::read(&mut input);
    let Transcript { announced, log, positions, .. } = &transcript;
    let refusal = match outcome.map_err(|error| input.blame::<P>(error)) {
        Err(error) if positions.is_empty() || !error.is::<InputFault>() => return Err(error),
        outcome => outcome.err(),
    };
    let text = transcript.strict_text();
    let breach = subtask.breach(log, *announced);
    let breach = breach.map(|breach| input.fault(positions[breach.record], breach.cause));
    let compared = if refusal.is_some() { text.len() } else { usize::MAX };
    let mut untidiness = departure(&input.head[..input.head.len().min(compared)], &text)
        .map(|(at, cause)| input.fault(at, cause));

    let faults = [refusal, breach, untidiness.take_if(|_| strict)].into_iter().flatten();
    match faults.min_by_key(|fault| fault.downcast_ref::<InputFault>().map(|fault| fault.at)) {
        Some(fault) => Err(fault),
        None => Ok(Legal { transcript, untidiness }),
    }
}

/// Where and how `found` departs from `strict`, given that both spell the same numbers.
fn departure(found: &[u8], strict: &str) -> Option<(Position, &'static str)> {
    let same = found.iter().zip(strict.bytes()).take_while(|&(&a, b)| a == b).count();
    let (before, rest) = strict.split_at(same);
    let line = before.matches('\n').count() as u64 + 1;
    let column = (same - before.rfind('\n').map_or(0, |end| end + 1)) as u64 + 1;
    let cause = match &found[same..] {
        [] if rest.is_empty() => return None,
        [] => "the last line must end with a newline (LF)",
        [0xef | 0xfe | 0xff, ..] => "a byte-order mark: the file must be plain ASCII",
        [b'\r', ..] => "a carriage return (CR): lines must end with LF alone",
        [b'\n', ..] => "a blank line",
        [b'0', ..] => "a leading zero",
        [b' ', ..] if rest.starts_with('\n') => "a space where the line must end",
        [b' ', ..] => "an extra space: numbers must have exactly one between them",
        [b'\t', ..] => "a tab: only spaces may separate numbers",
        [0x1a, ..] => "a Ctrl-Z: the file must end with its last newline",
        _ => "a space that is not ASCII",
    };
    Some((Position { line, column }, cause))
}
