//! A counterexample, told.

use std::path::PathBuf;

use itertools::Itertools;

use crate::case::Case;
use crate::commands::trial::Trial;
use crate::contract::Problem;
use crate::runner::Verdict;
use crate::streams::{say, tell};
use crate::text::shell::{CLI, command_line, this_program, word};
use crate::text::{indented, shown};

const SHOWN_INPUT_LINES: usize = 30;

pub const UNSTEADY: &str = "\
note: it passed when this input was run again, so it does not fail every time. The usual causes:
  an uninitialised variable, an index out of bounds, a random seed or the clock, a file left by
  an earlier run, or a running time close to the limit. Try g++ -g -fsanitize=address,undefined.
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

/// Where the counterexample is, and what to do next.
pub fn next_steps<P: Problem>(
    verdict: &Verdict,
    [input, output]: &[PathBuf; 2],
    trial: &Trial,
) -> String {
    let advice = match verdict {
        Verdict::TimeLimit { .. } | Verdict::Idle | Verdict::MemoryLimit { .. } => format!(
            "hint:    if this is a partial solution, keep to its subtask with --subtask N\n\
             points:  {}",
            trial.command_for(&format!("score {}", P::NAME))
        ),
        _ => format!("explain: {CLI} explain {} {}", P::NAME, word(input.as_os_str())),
    };
    format!("saved:   {} and {}\n{advice}\n", shown(input), shown(output))
}

/// This command as it was typed, with the seed added if we chose it.
pub fn repeat(trial: &Trial, chosen_seed: Option<u64>) -> String {
    let mut words =
        std::iter::once(this_program()).chain(std::env::args_os().skip(1)).collect_vec();
    if let Some(seed) = chosen_seed {
        let dashes = words.len() - trial.command.len() - 1;
        words.splice(dashes..dashes, ["--seed".into(), seed.to_string().into()]);
    }
    format!("repeat:  {}\n", command_line(words))
}
