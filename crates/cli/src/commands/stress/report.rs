//! The end of a run that found a counterexample: it is saved, told, and followed by commands to try.

use std::path::Path;
use std::process::ExitCode;

use itertools::Itertools;

use super::schedule::Schedule;
use super::{Args, save};
use crate::case::Case;
use crate::contract::{Generate, Problem};
use crate::diagnosis::Diagnosis;
use crate::judging::{Difference, Failure, Verdict};
use crate::streams::{INTERRUPTED, eprint, interrupt, print};
use crate::text::shell::{cli, word};
use crate::text::shown;

/// The command that is most use next.
pub enum NextStep {
    /// `explain`, for this event alone if the counterexample is too long to tell whole.
    Explain { event: usize },
    /// `score`, for a program that is too slow, and may be a partial solution.
    Score,
}

impl NextStep {
    pub fn after<P: Generate>(failure: &Failure<P>, diagnosis: &Diagnosis) -> Self {
        match failure.failed.verdict {
            _ if diagnosis.is_too_slow => Self::Score,
            Verdict::WrongAnswer(Difference::Number { expected: Some(answer), .. }) => {
                Self::Explain { event: answer.event + 1 }
            }
            _ => Self::last_event(&failure.case),
        }
    }

    pub fn last_event(case: &Case) -> Self {
        Self::Explain { event: case.input.lines().count() - 1 }
    }
}

/// The exit code is about the program, so a failure to save or to print does not change it.
pub fn counterexample<P: Generate>(
    story: String,
    case: &Case,
    next_step: NextStep,
    schedule: &Schedule<P>,
    args: &Args,
) -> ExitCode {
    let (saved, repeat) =
        (save::save(case, args.folder(), args.input.is_some()), repeat(schedule, args));
    let printed = print(match &saved {
        Ok([input, output]) => format!(
            "{story}saved:   {} and {}\n{}\n{repeat}\n{}\n",
            shown(input),
            shown(output),
            next_command::<P>(next_step, case, input, args),
            retry::<P>(input, args)
        ),
        Err(_) => format!("{story}{repeat}\n"),
    });
    for error in [saved.err(), printed.err()].into_iter().flatten() {
        eprint(format_args!("error: {error:#}"));
    }
    ExitCode::from(if interrupt::check().is_err() { INTERRUPTED } else { 1 })
}

fn next_command<P: Problem>(step: NextStep, case: &Case, input: &Path, args: &Args) -> String {
    match step {
        NextStep::Score => {
            format!("points:  {}", args.program.command_for(&format!("score {}", P::NAME)))
        }
        NextStep::Explain { event } => {
            let at = if case.is_short() { String::new() } else { format!(" --at {event}") };
            format!("explain: {} explain {} {}{at}", cli(), P::NAME, word(input.as_os_str()))
        }
    }
}

/// This command as it was typed, with the seed added if we chose it.
fn repeat<P: Generate>(schedule: &Schedule<P>, args: &Args) -> String {
    let mut words = std::env::args_os().skip(1).map(|it| word(&it)).collect_vec();
    if let (Schedule::Generated { seed, .. }, None) = (schedule, args.seed) {
        let dashes = std::env::args_os().skip(1).position(|it| it == "--").unwrap_or(words.len());
        words.insert(dashes, format!("--seed {seed}"));
    }
    format!("repeat:  {} {}", cli(), words.join(" "))
}

/// The command that tries the counterexample alone.
fn retry<P: Problem>(input: &Path, Args { subtask, out, program, .. }: &Args) -> String {
    let subtask = subtask.map(|number| format!(" --subtask {number}"));
    let out = out.as_ref().map(|folder| format!(" --out {}", word(folder.as_os_str())));
    let options: String = subtask.into_iter().chain(out).collect();
    let stress = format!("stress {} --input {}{options}", P::NAME, word(input.as_os_str()));
    format!("retry:   {}", program.command_for(&stress))
}
