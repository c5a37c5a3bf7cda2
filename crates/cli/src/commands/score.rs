//! `cli score`, for one program or for a class.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use super::marking::{Form, Marking};
use super::program::ProgramArgs;
use super::scorecard::{self, FailedTest, Scorecard};
use crate::contest::{Contest, Task};
use crate::contract::{Generate, Shrink, Subtask};
use crate::diagnosis::{Diagnosis, Probes, diagnose};
use crate::dice::seed_or_random;
use crate::logs::{count_tests, test_set};
use crate::streams::{interrupt, print, progress_bar};
use crate::text::shown;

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
    let program = args.program.program.as_deref();
    if let Some(path) = program.and_then(Contest::meant_by) {
        return mark_a_contest::<P>(&path, args);
    }
    let at_stake = Subtask::<P>::numbered(args.subtask)?.points;
    if let Some(folder) = program.filter(|path| path.is_dir()) {
        let conditions = args.program.conditions::<P>()?;
        let mut marking = Marking::of_folder(folder, P::NAME, args.out.as_deref())?;
        marking.mark(&Task::new(
            conditions,
            test_set::<P>(seed_or_random(args.seed), args.subtask)?,
        ))?;
        return marking.finish(Form::OneProblem);
    }
    ensure!(args.out.is_none(), "--out is for a class: name a folder of sources as PROGRAM");

    let conditions = args.program.prepare::<P>()?;
    let submission = match args.program.build(conditions)? {
        Ok(submission) => submission,
        Err(errors) => {
            print(format!("{errors}\nscore: 0 of {at_stake}\n"))?;
            return Ok(ExitCode::FAILURE);
        }
    };
    let seed = seed_or_random(args.seed);
    let set = test_set::<P>(seed, args.subtask)?;

    let (mut card, progress) =
        (Scorecard::new(&set), progress_bar(count_tests(&set).into(), "tests"));
    // The heading waits for the first row, in case the program cannot even be started.
    let mut heading = scorecard::heading();
    for index in 0..set.len() {
        card.settle(index, &submission, &progress)?;
        progress.suspend(|| print(std::mem::take(&mut heading) + &card.rows[index].line()))?;
    }
    progress.finish_and_clear();

    if let Some(FailedTest { group, test, failure, .. }) = card.take_first_failure()? {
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

/// The contest's own files say how it is marked. An option may only repeat what they say.
fn mark_a_contest<P: Generate + Shrink>(path: &Path, args: &Args) -> Result<ExitCode> {
    let contest = Contest::open(path)?;
    let task = contest.task::<P>(args.subtask)?;
    let task =
        task.with_context(|| format!("the contest {} has no task {}", shown(path), P::NAME))?;
    let seed = args.seed.filter(|&seed| contest.seed(P::NAME) != Some(seed)).map(|_| "--seed");
    if let Some(option) = args.program.contradiction(&task).or(seed) {
        anyhow::bail!(
            "{option} contradicts the contest {}, whose own files say how it is marked: leave it out",
            shown(path)
        );
    }
    let mut marking = Marking::of_contest(&contest, &[P::NAME], args.out.as_deref())?;
    marking.hide(&task);
    marking.mark(&task)?;
    marking.finish(Form::OneProblem)
}
