//! `cli score`.

use std::process::ExitCode;

use anyhow::Result;
use indicatif::ProgressBar;

use super::growth;
use super::submission::Submission;
use super::trial::Trial;
use crate::contract::{Generate, Shrink, Subtask};
use crate::diagnosis::Diagnosis;
use crate::dice::seed_or_random;
use crate::logs::{Test, tests};
use crate::runner::{FailedRun, Usage};
use crate::streams::{interrupt, progress_bar, say};

#[derive(clap::Args)]
pub struct Args {
    /// Use the set that `pack` writes for this seed [default: a new one, reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Run only this subtask (relay: test point) of the statement
    #[arg(long, value_name = "N")]
    subtask: Option<usize>,
    #[command(flatten)]
    trial: Trial,
}

/// How a program did on one subtask.
struct Outcome<'a, P: Generate> {
    usage: Usage,
    failure: Option<(&'a Test<P>, FailedRun)>,
}

pub fn run<P: Generate + Shrink>(args: &Args) -> Result<ExitCode> {
    let at_stake = Subtask::<P>::numbered(args.subtask)?.points;
    let runner = args.trial.runner::<P>()?;
    interrupt::listen()?;
    let mut submission = match args.trial.submit(runner)? {
        Ok(submission) => submission,
        Err(errors) => {
            return say(format!("{errors}\nscore: 0 of {at_stake}\n")).map(|()| ExitCode::FAILURE);
        }
    };
    let seed = seed_or_random(args.seed);
    let set = tests::<P>(seed)?;
    let chosen = (1..).zip(P::SUBTASKS.iter().zip(&set));
    let chosen = chosen.filter(|&(number, _)| args.subtask.is_none_or(|it| it == number));
    let progress =
        progress_bar(chosen.clone().map(|(_, (_, tests))| tests.len() as u64).sum(), "tests");

    // The heading waits for the first row, in case the program cannot even be started.
    let mut heading = row(["subtask", "restriction", "verdict", "CPU time", "memory", "points"]);
    let (mut score, mut first_failure) = (0, None);
    for (number, (subtask, tests)) in chosen {
        let Outcome { usage, failure } = judge(&mut submission, tests, &progress)?;
        let points = if failure.is_none() { subtask.points } else { 0 };
        let unknown = || "unknown".to_owned();
        let row = row([
            &number.to_string(),
            &P::restriction(subtask),
            failure.as_ref().map_or("accepted", |(_, run)| run.verdict.name()),
            &usage.cpu.map_or_else(unknown, |cpu| format!("{:.3} s", cpu.as_secs_f64())),
            &usage.bytes.map_or_else(unknown, |it| format!("{:.1} MiB", it as f64 / 1048576.0)),
            &format!("{points}/{}", subtask.points),
        ]);
        progress.suspend(|| say(std::mem::take(&mut heading) + &row))?;
        score += points;
        first_failure = first_failure.or(failure.map(|(test, run)| (number, test, run)));
    }
    progress.finish_and_clear();

    if let Some((number, Test { name, log: planned }, run)) = &first_failure {
        say(format!("\nfirst failure: {name}, {planned}\n"))?;
        let log = planned.build()?;
        let Diagnosis { report, is_too_slow, .. } =
            submission.diagnose(run, &log.to_case()?, log.is_tiny());
        interrupt::check()?;
        say(report)?;
        if is_too_slow {
            say(growth::report(&mut submission, &log, Some(planned))? + "\n")?;
        } else {
            // With the same seed, `stress` ends on this subtask's tests, so it meets the failure.
            let stress = format!("stress {} --subtask {number} --seed {seed}", P::NAME);
            say(format!(
                "for a small counterexample, run\n  {}\n\n",
                args.trial.command_for(&stress)
            ))?;
        }
    }
    say(format!("score: {score} of {at_stake}\n"))?;
    Ok(ExitCode::from(u8::from(first_failure.is_some())))
}

/// Runs a subtask's tests up to the first that fails.
fn judge<'a, P: Generate>(
    submission: &mut Submission,
    tests: &'a [Test<P>],
    progress: &ProgressBar,
) -> Result<Outcome<'a, P>> {
    let (mut outcome, end) = (
        Outcome { usage: Usage::default(), failure: None },
        progress.position() + tests.len() as u64,
    );
    for test in tests {
        progress.set_message(test.name.clone());
        let judgement = submission.judge(&test.log.build()?.to_case()?)?;
        outcome.usage = outcome.usage.max(judgement.usage);
        if let Some(run) = judgement.failure {
            outcome.failure = Some((test, run));
            break;
        }
        progress.inc(1);
    }
    progress.set_position(end);
    Ok(outcome)
}

fn row([subtask, restriction, verdict, time, memory, points]: [&str; 6]) -> String {
    format!("{subtask:<9}{restriction:<22}{verdict:<13}{time:>9}{memory:>12}{points:>8}\n")
}
