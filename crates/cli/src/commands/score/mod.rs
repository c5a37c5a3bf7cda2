//! `cli score`, for one program or for a class.

mod class;
mod contestant;
mod hand_back;
mod marks;
mod roll;
mod scorecard;
mod workers;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};

use self::scorecard::{FailedTest, Row, Scorecard};
use super::program::ProgramArgs;
use crate::contract::{Generate, Shrink, Subtask};
use crate::diagnosis::{Diagnosis, Probes, diagnose};
use crate::dice::seed_or_random;
use crate::logs::{count_tests, test_set};
use crate::streams::{interrupt, print, progress_bar};

#[derive(clap::Args)]
pub struct Args {
    /// Use the set that `pack` and `contest` write for this seed [default: a new one, reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Run only this subtask (relay: test point) of the statement
    #[arg(long, value_name = "N")]
    subtask: Option<usize>,
    /// For a class: a new or empty folder, which gets scores.csv and the reports to hand back
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    program: ProgramArgs,
}

pub fn run<P: Generate + Shrink>(args: &Args) -> Result<ExitCode> {
    let at_stake = Subtask::<P>::numbered(args.subtask)?.points;
    let conditions = args.program.prepare::<P>()?;
    if let Some(folder) = args.program.program.as_deref().filter(|path| path.is_dir()) {
        return class::mark::<P>(folder, conditions, args);
    }
    ensure!(args.out.is_none(), "--out is for a class: name a folder of sources as PROGRAM");

    let submission = match args.program.build(conditions)? {
        Ok(submission) => submission,
        Err(errors) => {
            print(format!("{errors}\nscore: 0 of {at_stake}\n"))?;
            return Ok(ExitCode::FAILURE);
        }
    };
    let seed = seed_or_random(args.seed);
    let set = test_set::<P>(seed, args.subtask)?;

    let (mut card, progress) = (Scorecard::new(), progress_bar(count_tests(&set).into(), "tests"));
    // The heading waits for the first row, in case the program cannot even be started.
    let mut heading = scorecard::heading();
    for group in &set {
        let (row, failed) = Row::judge(group, &submission, &progress)?;
        progress.suspend(|| print(std::mem::take(&mut heading) + &row.line()))?;
        card.push(row, failed);
    }
    progress.finish_and_clear();

    if let Some(FailedTest { group, test, failure }) = card.take_first_failure()? {
        print(format!("\nfirst failure: {}, {}\n", test.name, test.log))?;
        let Diagnosis { report, is_too_slow, .. } =
            diagnose(&failure, &submission, Probes::of(&submission).as_ref());
        interrupt::check()?;
        // With the same seed, `stress` ends on this subtask's tests, so it meets the failure.
        let stress = format!("stress {} --subtask {} --seed {seed}", P::NAME, group.number);
        let advice =
            format!("for a small counterexample, run\n  {}\n", args.program.command_for(&stress));
        print(format!("{report}{}\n", if is_too_slow { "" } else { &advice }))?;
    }
    print(format!("score: {} of {at_stake}\n", card.score()))?;
    Ok(ExitCode::from(u8::from(card.score() < at_stake)))
}
