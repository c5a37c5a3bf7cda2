//! `cli mark`, which marks every contestant of a LemonLime contest.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use itertools::{Itertools, chain};

use super::class::{Marking, PROBLEMS};
use crate::contest::Contest;
use crate::problems::{Banana, Relay};
use crate::report::sheet::Form;

#[derive(clap::Args)]
pub struct Args {
    /// A folder that `contest` or `pack` wrote with --judge lemon. The contestants' folders must be in
    /// its source/
    contest: PathBuf,
    /// Write scores.csv and the contestants' reports to this folder, which must be new or empty
    /// [default: marks, or if that is taken marks-2, and so on]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let contest = Contest::open(&Contest::meant_by(&args.contest).unwrap_or(args.contest.clone()))?;
    contest.check_tasks_are(PROBLEMS)?;
    let (relay, banana) = (contest.task::<Relay>(None)?, contest.task::<Banana>(None)?);
    let conditions =
        chain(relay.iter().map(|it| &it.conditions), banana.iter().map(|it| &it.conditions));
    let problems = conditions.map(|it| it.problem).collect_vec();
    let files =
        chain(relay.iter().flat_map(|it| &it.files), banana.iter().flat_map(|it| &it.files));

    let out = args.out.clone().unwrap_or_else(free_folder);
    let mut marking = Marking::of_contest(
        &contest,
        &problems,
        files.cloned().collect(),
        Form::Contest,
        Some(&out),
    )?;
    relay.map(|task| marking.mark(&task)).transpose()?;
    banana.map(|task| marking.mark(&task)).transpose()?;
    marking.finish()
}

/// The first of `marks`, `marks-2` and so on that is free in the current folder.
fn free_folder() -> PathBuf {
    let mut number = 1;
    loop {
        let name =
            PathBuf::from(if number == 1 { "marks".to_owned() } else { format!("marks-{number}") });
        if name.symlink_metadata().is_err() {
            return name;
        }
        number += 1;
    }
}
