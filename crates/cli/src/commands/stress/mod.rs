//! `cli stress`: build, generate, run, shrink, diagnose, report.

mod report;
mod save;
mod schedule;
mod search;
mod shrink;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, anyhow};

use self::report::{NextStep, show};
use self::search::{Found, Origin};
use self::shrink::{Failure, Shrunk};
use super::growth;
use super::submission::Submission;
use super::trial::Trial;
use crate::case::Case;
use crate::contract::{Generate, Shrink, Subtask};
use crate::dice::seed_or_random;
use crate::logs::{Legal, read_legal};
use crate::streams::{INTERRUPTED, interrupt, tell};
use crate::text::{parse_seconds_or_none, shown};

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
    /// Where a counterexample goes, under a name that is free [default: the current directory]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    trial: Trial,
}

pub fn run<P: Generate + Shrink>(args: &Args) -> Result<ExitCode> {
    let subtask = Subtask::<P>::numbered(args.subtask)?;
    let runner = args.trial.runner::<P>()?;
    let mut twin = runner.twin()?;
    // Exit code 1 is for the program's faults alone, so the input's fault loses its type.
    let read = |path: &Path| read_legal(Some(path), subtask, false).map_err(|it| anyhow!("{it:#}"));
    let given = args.input.as_deref().map(read).transpose()?;
    interrupt::listen()?;
    save::prepare(args.folder())?;
    let mut submission = match args.trial.submit(runner)? {
        Ok(submission) => submission,
        Err(errors) => {
            show(errors);
            return Ok(ExitCode::FAILURE);
        }
    };

    let mut chosen_seed = None;
    let found = match given.zip(args.input.as_deref()) {
        Some((legal, path)) => {
            args.tell_what_the_input_changes(&legal);
            search::given(&mut submission, &mut twin, shown(path), legal.log)
        }
        None => {
            let (seed, count) = (seed_or_random(args.seed), args.cases.unwrap_or(USUAL_CASES));
            chosen_seed = args.seed.is_none().then_some(seed);
            search::generated(&mut submission, &mut twin, count, args.subtask, seed)
        }
    };
    // Its compiler works in the submission's folder, so it must be gone before that is removed.
    drop(twin);
    let (case, next_step) = match found? {
        Found::Nothing { report } => {
            show(report);
            return Ok(interrupt::check().map(|()| ExitCode::SUCCESS)?);
        }
        Found::Fault { case, report } => {
            show(report + &submission.warnings());
            let next_step = NextStep::explain(None, &case);
            (case, next_step)
        }
        Found::Failure(origin, failure) => {
            examine(&mut submission, &origin, *failure, subtask, args.shrink_time)
        }
    };

    match save::save(&case, args.folder(), args.input.is_some()) {
        Ok(paths) => {
            show(report::next_steps::<P>(next_step, &paths, &args.trial));
            show(report::repeat(chosen_seed) + &report::retry::<P>(&paths[0], args));
        }
        Err(error) => {
            tell(format_args!("error: {error:#}"));
            show(report::repeat(chosen_seed));
        }
    }
    Ok(ExitCode::from(if interrupt::check().is_err() { INTERRUPTED } else { 1 }))
}

/// Shrinks a failure, diagnoses it and reports it. Ctrl-C only cuts that short.
fn examine<P: Generate + Shrink>(
    submission: &mut Submission,
    origin: &Origin<P>,
    failure: Failure<P>,
    subtask: &Subtask<P>,
    budget: Duration,
) -> (Case, NextStep) {
    let before = failure.log.events.len() as u64;
    let Shrunk { best: Failure { log, case, failed }, stop, is_steady, edges } =
        shrink::shrink(failure, submission, subtask, budget);
    let diagnosis = submission.diagnose(&failed, &case, log.is_tiny());

    show(format!("{} on case {}: {}\n", diagnosis.name, origin.number, origin.name));
    show(report::shrinking(before, log.events.len() as u64, stop) + &report::input(&case));
    show(diagnosis.report + &report::conditions(is_steady, &edges));
    if diagnosis.is_too_slow {
        show(growth::report(submission, &log, origin.planned.as_ref()).unwrap_or_default());
        return (case, NextStep::Score);
    }
    let next_step = NextStep::explain(Some(&failed.verdict), &case);
    (case, next_step)
}

impl Args {
    fn folder(&self) -> &Path {
        self.out.as_deref().unwrap_or(Path::new(""))
    }

    fn tell_what_the_input_changes<P: Shrink>(&self, given: &Legal<P>) {
        for (option, is_given) in
            [("--seed", self.seed.is_some()), ("--cases", self.cases.is_some())]
        {
            if is_given {
                tell(format_args!("warning: {option} has no effect, as --input is the only case"));
            }
        }
        if let Some(untidiness) = &given.untidiness {
            tell(format_args!(
                "note: the program gets this input in the strict format ({untidiness})"
            ));
        }
    }
}
