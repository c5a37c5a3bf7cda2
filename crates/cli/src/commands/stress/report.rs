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

pub const UNSTEADY: &str = "\
note: it passed when this input was run again, so it does not fail every time. The usual causes:
  an uninitialised variable, an index out of bounds, a random seed or the clock, a file left by
  an earlier run, or a running time close to the limit.
";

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

pub fn edges(needed: &[&str]) -> String {
    if needed.is_empty() {
        String::new()
    } else {
        format!("edge:    it fails only with {}\n", needed.join(" and "))
    }
}

/// Where the counterexample is, and what to do next.
pub fn next_steps<P: Problem>(
    verdict: &Verdict,
    case: &Case,
    is_outgrown: bool,
    [input, output]: &[PathBuf; 2],
    trial: &Trial,
) -> String {
    let advice = if is_outgrown {
        format!(
            "hint:    if this is a partial solution, keep to its subtask with --subtask N\n\
             points:  {}",
            trial.command_for(&format!("score {}", P::NAME))
        )
    } else {
        let event = match verdict {
            Verdict::WrongAnswer(Difference::Number { expected: Some(answer), .. }) => {
                answer.event + 1
            }
            _ => case.input.lines().count() - 1,
        };
        let at = if is_short(case) { String::new() } else { format!(" --at {event}") };
        format!("explain: {} explain {} {}{at}", cli(), P::NAME, word(input.as_os_str()))
    };
    format!("saved:   {} and {}\n{advice}\n", shown(input), shown(output))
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
