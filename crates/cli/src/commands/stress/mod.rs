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
use super::entry::Entry;
use super::trial::Trial;
use crate::contract::{Generate, Log, Shrink, Subtask};
use crate::dice::seed_or_random;
use crate::logs::{PlannedLog, read_legal};
use crate::runner::{FailedRun, Judgement, Verdict};
use crate::streams::{INTERRUPTED, interrupt, progress_bar, tell};
use crate::text::{counted, parse_seconds_or_none, shown};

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
    /// Start no more runs once shrinking has taken this long; 0 for no shrinking
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds_or_none, default_value = "30")]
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

/// A log to try.
struct Named<P: Shrink> {
    name: String,
    /// A line on what its shape is aimed at, if it has one.
    aim: Option<String>,
    log: Log<P>,
}

pub fn run<P: Generate + Shrink>(args: &Args) -> Result<ExitCode> {
    let subtask = Subtask::<P>::numbered(args.subtask)?;
    let runner = args.trial.runner::<P>()?;
    let given = args.input.as_ref().map(|path| given_case(args, path, subtask)).transpose()?;
    let folder = args.out.clone().unwrap_or_default();
    save::prepare(&folder)?;
    interrupt::listen()?;
    let mut entry = match args.trial.enter(runner)? {
        Ok(entry) => entry,
        Err(errors) => {
            show(errors);
            return Ok(ExitCode::FAILURE);
        }
    };

    let seed = given.is_none().then(|| seed_or_random(args.seed));
    let found = match seed {
        Some(seed) => {
            let count = args.cases.unwrap_or(USUAL_CASES);
            let logs = schedule::logs::<P>(count, args.subtask, seed)?;
            let named = |log: PlannedLog<P>| {
                Ok(Named { name: log.to_string(), aim: log.aimed_at(), log: log.build()? })
            };
            search(&mut entry, count, logs.map(named))?
        }
        None => search(&mut entry, 1, given.into_iter().map(Ok))?,
    };
    let Some((failure, aim)) = found else {
        return Ok(interrupt::check().map(|()| ExitCode::SUCCESS)?);
    };

    let (Failure { log, case, run }, notes) =
        shrink(failure, &mut entry, subtask, args.shrink_time);
    let saved = save::save(&case, &folder, args.input.is_some());
    show(report::input(&case));
    let diagnosis = entry.diagnose(&run, &case, log.is_tiny());
    show(diagnosis.report + &aim.filter(|_| diagnosis.is_outgrown).unwrap_or_default() + &notes);
    let chosen_seed = seed.filter(|_| args.seed.is_none());
    match saved {
        Ok(paths) => {
            show(report::next_steps::<P>(
                &run.verdict,
                &case,
                diagnosis.is_outgrown,
                &paths,
                &args.trial,
            ));
            show(report::repeat(chosen_seed) + &report::retry::<P>(&paths[0], args));
        }
        Err(error) => {
            tell(format_args!("error: {error:#}"));
            show(report::repeat(chosen_seed));
        }
    }
    Ok(ExitCode::from(if interrupt::check().is_err() { INTERRUPTED } else { 1 }))
}

fn given_case<P: Shrink>(args: &Args, path: &Path, subtask: &Subtask<P>) -> Result<Named<P>> {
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
    Ok(Named { name: shown(path), aim: None, log: legal.log })
}

/// Runs `count` cases until one fails, and says how that went. Returns the failure with its aim.
fn search<P: Shrink>(
    entry: &mut Entry,
    count: u32,
    cases: impl Iterator<Item = Result<Named<P>>>,
) -> Result<Option<(Failure<P>, Option<String>)>> {
    let progress = progress_bar(count.into(), "cases");
    let mut slowest = None;
    for (number, named) in (1_u64..).zip(cases) {
        let Named { name, aim, log } = named?;
        let case = log.to_case()?;
        let Judgement { failure, usage } = entry.judge(&case)?;
        if let Some(run) = failure {
            progress.finish_and_clear();
            // That verdict is the one that most often goes by another name.
            let verdict = match run.verdict {
                Verdict::MemoryLimit { .. } => entry.diagnose(&run, &case, log.is_tiny()).name,
                _ => run.verdict.name(),
            };
            show(format!("{verdict} on case {number}: {name}\n"));
            return Ok(Some((Failure { log, case, run }, aim)));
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

/// Returns the smallest failure, whatever stops the search for it, with notes on when it happens.
fn shrink<P: Shrink>(
    best: Failure<P>,
    entry: &mut Entry,
    subtask: &Subtask<P>,
    budget: Duration,
) -> (Failure<P>, String) {
    let before = best.log.events.len() as u64;
    let progress = progress_bar(before, "events left; Ctrl-C keeps these").with_position(before);
    // Each idle run takes seconds, which is too much for an input that can be read as it is.
    let is_spared = budget.is_zero()
        || matches!(best.run.verdict, Verdict::Idle) && report::is_short(&best.case);
    let deadline = Instant::now() + budget;
    let mut shrinker = Shrinker { entry, subtask, deadline, progress, best, certain: None };
    let stop = (!is_spared).then(|| shrinker.shrink().err()).flatten();

    let mut rerun = shrinker.entry.judge(&shrinker.best.case).map(|it| it.failure);
    if let Some(certain) = shrinker.certain.take()
        && !matches!(rerun, Ok(Some(FailedRun { verdict: Verdict::TimeLimit { .. }, .. })))
    {
        shrinker.best = certain;
        rerun = shrinker.entry.judge(&shrinker.best.case).map(|it| it.failure);
    }
    let notes = match rerun {
        Ok(None) => report::UNSTEADY.to_owned(),
        // Only a finished search has already seen that the runs without each edge are short.
        Ok(Some(_)) if stop.is_none() && !is_spared => {
            report::edges(&shrinker.needed_edges().unwrap_or_default())
        }
        _ => String::new(),
    };
    shrinker.progress.finish_and_clear();
    show(report::shrinking(before, shrinker.best.log.events.len() as u64, stop));
    (shrinker.best, notes)
}
