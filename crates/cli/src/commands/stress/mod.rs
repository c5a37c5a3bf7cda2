//! `cli stress`.

mod report;
mod save;
mod schedule;
mod shrink;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use self::report::show;
use self::shrink::{Failure, Shrinker};
use super::trial::Trial;
use crate::contract::{Generate, Log, Shrink, Subtask};
use crate::dice::seed_or_random;
use crate::logs::read_legal;
use crate::runner::{Judgement, Runner, Verdict};
use crate::streams::{INTERRUPTED, interrupt, progress_bar, tell};
use crate::text::{counted, parse_seconds, shown};

const USUAL_CASES: u32 = 600;

#[derive(clap::Args)]
pub struct Args {
    /// The same seed gives the same cases [default: a new one, reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many inputs to try, from tiny to full size [default: 600]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    cases: Option<u32>,
    /// Keep to this subtask (relay: test point) of the statement
    #[arg(long, value_name = "N")]
    subtask: Option<usize>,
    /// Start no more runs once shrinking has taken this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, default_value = "30")]
    shrink_time: Duration,
    /// Try and shrink this input instead of generated ones
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Where a counterexample goes [default: the current directory]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    trial: Trial,
}

pub fn run<P: Generate + Shrink>(args: &Args) -> Result<ExitCode> {
    let subtask = Subtask::<P>::numbered(args.subtask)?;
    let mut runner = args.trial.runner::<P>()?;
    let given = args.input.as_ref().map(|path| given_case(args, path, subtask)).transpose()?;
    let folder = args.out.clone().unwrap_or_default();
    save::prepare(&folder)?;
    interrupt::listen()?;

    let seed = given.is_none().then(|| seed_or_random(args.seed));
    let found = match seed {
        Some(seed) => {
            let count = args.cases.unwrap_or(USUAL_CASES);
            let logs = schedule::logs::<P>(count, args.subtask, seed)?;
            search(&mut runner, count, logs.map(|log| Ok((log.to_string(), log.build()?))))?
        }
        None => search(&mut runner, 1, given.into_iter().map(Ok))?,
    };
    let Some(failure) = found else { return Ok(interrupt::check().map(|()| ExitCode::SUCCESS)?) };

    let Failure { case, verdict, .. } = shrink(failure, &mut runner, subtask, args.shrink_time);
    let saved = save::save(&case, &folder);
    show(report::input(&case) + &runner.describe(&verdict, &case));
    if let Ok(Judgement { verdict: None, .. }) = runner.judge(&case) {
        show(report::UNSTEADY);
    }
    match saved {
        Ok(paths) => show(report::next_steps::<P>(&verdict, &paths, &args.trial)),
        Err(error) => tell(format_args!("error: {error:#}")),
    }
    show(report::repeat(&args.trial, seed.filter(|_| args.seed.is_none())));
    Ok(ExitCode::from(if interrupt::check().is_err() { INTERRUPTED } else { 1 }))
}

fn given_case<P: Shrink>(
    args: &Args,
    path: &Path,
    subtask: &Subtask<P>,
) -> Result<(String, Log<P>)> {
    for (option, is_given) in [("--seed", args.seed.is_some()), ("--cases", args.cases.is_some())] {
        if is_given {
            tell(format_args!("warning: {option} has no effect, as --input is the only case"));
        }
    }
    // Exit code 1 is for the program's faults alone, so the input's fault loses its type.
    let legal = read_legal(Some(path), subtask, false).map_err(|error| anyhow!("{error:#}"))?;
    if let Some(untidiness) = legal.untidiness {
        tell(format_args!("note: the program gets this input in the strict format ({untidiness})"));
    }
    Ok((shown(path), legal.log))
}

/// Runs `count` named cases until one fails, and says how that went.
fn search<P: Shrink>(
    runner: &mut Runner,
    count: u32,
    cases: impl Iterator<Item = Result<(String, Log<P>)>>,
) -> Result<Option<Failure<P>>> {
    let progress = progress_bar(count.into(), "cases");
    let mut slowest = None;
    for (number, named) in (1_u64..).zip(cases) {
        let (name, log) = named?;
        let case = log.to_case()?;
        let Judgement { verdict, usage } = runner.judge(&case)?;
        if let Some(verdict) = verdict {
            progress.finish_and_clear();
            show(format!("{} on case {number}: {name}\n", verdict.name()));
            return Ok(Some(Failure { log, case, verdict }));
        }
        slowest = slowest.max(usage.cpu.map(|cpu| (cpu, name)));
        progress.inc(1);
    }
    progress.finish_and_clear();
    let slowest = slowest.map_or_else(
        || "their CPU time is unknown".to_owned(),
        |(cpu, name)| format!("the slowest took {:.3} s: {name}", cpu.as_secs_f64()),
    );
    show(format!("passed {}; {slowest}\n", counted(count.into(), "case")));
    Ok(None)
}

/// Whatever stops the shrinking, the smallest failure so far is still a failure.
fn shrink<P: Shrink>(
    best: Failure<P>,
    runner: &mut Runner,
    subtask: &Subtask<P>,
    budget: Duration,
) -> Failure<P> {
    // Each idle run takes seconds, which is too much for an input that can be read as it is.
    if matches!(best.verdict, Verdict::Idle) && report::is_short(&best.case) {
        return best;
    }
    let before = best.log.events.len() as u64;
    let progress = progress_bar(before, "events left; Ctrl-C keeps these").with_position(before);
    let mut shrinker =
        Shrinker { runner, subtask, deadline: Instant::now() + budget, progress, best };
    let stop = shrinker.shrink().err().map(|error| format!("stopped early: {error:#}"));
    shrinker.progress.finish_and_clear();
    let after = shrinker.best.log.events.len() as u64;
    let shrunk = format!("shrunk from {} to {after}", counted(before, "event"));
    match (after < before, stop) {
        (true, None) => show(format!("{shrunk}\n")),
        (true, Some(stop)) => show(format!("{shrunk} ({stop})\n")),
        (false, Some(stop)) => show(format!("shrinking {stop}\n")),
        (false, None) => {}
    }
    shrinker.best
}
