//! A counterexample, told.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::Args;
use crate::case::Case;
use crate::commands::trial::Trial;
use crate::contract::Problem;
use crate::runner::{Difference, Verdict};
use crate::streams::{say, tell};
use crate::text::shell::{cli, word};
use crate::text::{counted, indented, shown};

const SHOWN_INPUT_LINES: usize = 30;

/// The command that is most use next.
pub enum NextStep {
    /// `explain`, for one event if the counterexample is too long to tell whole.
    Explain { at: Option<usize> },
    /// `score`, for a program that is too slow, and may be a partial solution.
    Score,
}

impl NextStep {
    pub fn explain(verdict: Option<&Verdict>, case: &Case) -> Self {
        let event = match verdict {
            Some(Verdict::WrongAnswer(Difference::Number { expected: Some(answer), .. })) => {
                answer.event + 1
            }
            _ => case.input.lines().count() - 1,
        };
        Self::Explain { at: (!is_short(case)).then_some(event) }
    }
}

/// The exit code is about the program, so a failure to print changes nothing.
pub fn show(text: impl Into<String>) {
    if let Err(error) = say(text) {
        tell(format_args!("error: {error:#}"));
    }
}

pub fn is_short(case: &Case) -> bool {
    case.input.lines().nth(SHOWN_INPUT_LINES).is_none()
}

/// The input, if it is short.
pub fn input(case: &Case) -> String {
    if is_short(case) { format!("input:\n{}", indented(case.input.lines())) } else { String::new() }
}

/// How far the number of events came down, and why it stopped there if it might have gone on.
pub fn shrinking(before: u64, after: u64, stop: Option<anyhow::Error>) -> String {
    let shrunk = format!("shrunk from {} to {after}", counted(before, "event"));
    match (after < before, stop) {
        (true, None) => format!("{shrunk}\n"),
        (true, Some(stop)) => format!("{shrunk} (stopped early: {stop:#})\n"),
        (false, Some(stop)) => format!("shrinking stopped early: {stop:#}\n"),
        (false, None) => String::new(),
    }
}

/// When the failure happens: not every time, or only with some `edges`.
pub fn conditions(is_steady: bool, edges: &[&str]) -> String {
    if !is_steady {
        "note:    it passed when this input was run again, so it does not fail every time\n"
            .to_owned()
    } else if edges.is_empty() {
        String::new()
    } else {
        format!("edge:    it fails only with {}\n", edges.join(" and "))
    }
}

/// Where the counterexample is, and what to do next.
pub fn next_steps<P: Problem>(
    step: NextStep,
    [input, output]: &[PathBuf; 2],
    trial: &Trial,
) -> String {
    let command = match step {
        NextStep::Score => format!("points:  {}", trial.command_for(&format!("score {}", P::NAME))),
        NextStep::Explain { at } => {
            let at = at.map(|event| format!(" --at {event}")).unwrap_or_default();
            format!("explain: {} explain {} {}{at}", cli(), P::NAME, word(input.as_os_str()))
        }
    };
    format!("saved:   {} and {}\n{command}\n", shown(input), shown(output))
}

/// This command as it was typed, with the seed added if we chose it.
pub fn repeat(chosen_seed: Option<u64>) -> String {
    let mut words = std::env::args_os().skip(1).map(|it| word(&it)).collect_vec();
    if let Some(seed) = chosen_seed {
        let dashes = std::env::args_os().skip(1).position(|it| it == "--").unwrap_or(words.len());
        words.insert(dashes, format!("--seed {seed}"));
    }
    format!("repeat:  {} {}\n", cli(), words.join(" "))
}

/// The command that tries the counterexample alone.
pub fn retry<P: Problem>(input: &Path, Args { subtask, out, trial, .. }: &Args) -> String {
    let subtask = subtask.map(|number| format!(" --subtask {number}"));
    let out = out.as_ref().map(|folder| format!(" --out {}", word(folder.as_os_str())));
    let options: String = subtask.into_iter().chain(out).collect();
    let stress = format!("stress {} --input {}{options}", P::NAME, word(input.as_os_str()));
    format!("retry:   {}\n", trial.command_for(&stress))
}
