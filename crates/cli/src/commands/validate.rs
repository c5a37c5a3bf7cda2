//! `cli validate`, which checks a log as strictly as a problem setter would.

use std::path::PathBuf;

use anyhow::Result;
use itertools::Itertools;

use crate::contract::{Statement, Subtask};
use crate::logs::{Legal, read_legal};
use crate::report::{Line, lines};
use crate::streams::print;

#[derive(clap::Args)]
pub struct Args {
    /// The input file. Without it, or with `-`, standard input is read
    file: Option<PathBuf>,
    /// Also check the limits of this subtask, which for relay is a test point
    #[arg(long, value_name = "N")]
    subtask: Option<usize>,
}

pub fn run<P: Statement>(args: &Args) -> Result<()> {
    let subtask = Subtask::<P>::numbered(args.subtask)?;
    let Legal { log, .. } = read_legal(args.file.as_deref(), subtask, true)?;
    let answers = log.events.iter().filter(|&&event| P::has_answer(event)).count();
    let satisfied = (1..).zip(P::SUBTASKS).filter(|(_, subtask)| subtask.admits(&log));
    let (problem, events, subtasks) =
        (P::NAME, log.events.len(), satisfied.map(|(number, _)| number).join(", "));
    print(lines([Line::Valid { problem, events, answers, subtasks: &subtasks }]))
}
