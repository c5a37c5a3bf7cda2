//! `cli score`.

use std::process::ExitCode;

use anyhow::Result;
use indicatif::ProgressBar;

use super::trial::Trial;
use crate::contract::Generate;
use crate::dice::seed_or_random;
use crate::logs::{Test, tests};
use crate::runner::{Runner, Usage};
use crate::streams::{interrupt, progress_bar, say};

#[derive(clap::Args)]
pub struct Args {
    /// Use the set that `pack` writes for this seed [default: a new one, reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    trial: Trial,
}

/// How a program did on one subtask.
struct Outcome {
    usage: Usage,
    /// The verdict's name, and a report on the test that failed.
    failure: Option<(&'static str, String)>,
}

pub fn run<P: Generate>(args: &Args) -> Result<ExitCode> {
    let mut runner = args.trial.runner::<P>()?;
    interrupt::listen()?;
    let seed = seed_or_random(args.seed);
    let set = tests::<P>(seed)?;
    let progress = progress_bar(set.iter().flatten().count() as u64, "tests");

    // The heading waits for the first row, in case the program cannot even be started.
    let mut heading = row(["subtask", "restriction", "verdict", "CPU time", "memory", "points"]);
    let (mut score, mut first_failure) = (0, None);
    for (number, (subtask, tests)) in (1..).zip(P::SUBTASKS.iter().zip(&set)) {
        let Outcome { usage, failure } = judge(&mut runner, tests, &progress)?;
        let points = if failure.is_none() { subtask.points } else { 0 };
        let unknown = || "unknown".to_owned();
        let row = row([
            &number.to_string(),
            &P::restriction(subtask),
            failure.as_ref().map_or("accepted", |(verdict, _)| verdict),
            &usage.cpu.map_or_else(unknown, |cpu| format!("{:.3} s", cpu.as_secs_f64())),
            &usage.bytes.map_or_else(unknown, |it| format!("{:.1} MiB", it as f64 / 1048576.0)),
            &format!("{points}/{}", subtask.points),
        ]);
        progress.suspend(|| say(std::mem::take(&mut heading) + &row))?;
        score += points;
        first_failure = first_failure.or(failure.map(|(_, report)| (number, report)));
    }
    progress.finish_and_clear();

    if let Some((number, report)) = &first_failure {
        // With the same seed, `stress` ends on this subtask's tests, so it meets the failure.
        let stress = format!("stress {} --subtask {number} --seed {seed}", P::NAME);
        let stress = args.trial.command_for(&stress);
        say(format!("\n{report}for a small counterexample, run\n  {stress}\n\n"))?;
    }
    say(format!("score: {score} of {}\n", P::WHOLE.points))?;
    Ok(ExitCode::from(u8::from(first_failure.is_some())))
}

/// Runs a subtask's tests up to the first that fails.
fn judge<P: Generate>(
    runner: &mut Runner,
    tests: &[Test<P>],
    progress: &ProgressBar,
) -> Result<Outcome> {
    let (mut outcome, end) = (
        Outcome { usage: Usage::default(), failure: None },
        progress.position() + tests.len() as u64,
    );
    for Test { name, log } in tests {
        progress.set_message(name.clone());
        let case = log.build()?.to_case()?;
        let judgement = runner.judge(&case)?;
        outcome.usage = outcome.usage.max(judgement.usage);
        if let Some(verdict) = judgement.verdict {
            let details = runner.describe(&verdict, &case);
            outcome.failure =
                Some((verdict.name(), format!("first failure: {name}, {log}\n{details}")));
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
