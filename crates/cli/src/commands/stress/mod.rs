//! `cli stress`.

mod process;
mod program;
mod report;
mod schedule;
mod shrink;
mod verdict;

use std::ffi::OsString;
use std::fmt::Display;
use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use itertools::Itertools;

use self::program::Program;
use self::shrink::{Failure, Shrinker};
use self::verdict::Verdict;
use crate::commands::validate::read_legal;
use crate::problems::problem::Log;
use crate::problems::shape::Generate;
use crate::problems::shrink::Shrink;
use crate::problems::statement::Subtask;
use crate::support::dice::{Dice, seed_or_random};
use crate::support::failure::{INTERRUPTED, is_closed_pipe, tell};
use crate::support::interrupt;
use crate::support::output::{print, progress_bar};
use crate::support::text::{counted, parse_seconds, shell_word, shown};

#[derive(clap::Args)]
pub struct Args {
    /// The same seed gives the same cases [default: a new one, reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many inputs to try, from tiny to full size
    #[arg(long, value_name = "N", default_value_t = 600)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    cases: u32,
    /// Keep to this subtask (relay: test point) of the statement
    #[arg(long, value_name = "N")]
    subtask: Option<usize>,
    /// Wall-clock time for each run [default: relay 2, banana 1]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// Start no more runs once shrinking has taken this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, default_value = "30")]
    shrink_time: Duration,
    /// Try and shrink this input instead of generated ones
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Where a counterexample goes [default: the current directory]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Your program and its arguments. No shell is involved
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

pub fn run<P: Generate + Shrink>(args: &Args) -> Result<ExitCode> {
    let subtask = Subtask::<P>::numbered(args.subtask)?;
    let (path, rest) = args.command.split_first().context("no program was named")?;
    let time_limit = args.time_limit.unwrap_or(P::TIME_LIMIT);
    let program = Program { path: path.clone(), args: rest.to_vec(), time_limit };
    let given = args.input.as_ref().map(|path| given_case(path, subtask)).transpose()?;
    if let Some(folder) = &args.out {
        fs::create_dir_all(folder).with_context(|| format!("cannot create {}", shown(folder)))?;
    }
    interrupt::listen()?;

    let seed = given.is_none().then(|| seed_or_random(args.seed));
    let found = match seed {
        Some(seed) => {
            let orders = schedule::orders(args.cases, subtask, args.subtask, Dice::new(seed));
            search(&program, args.cases, orders.map(|order| Ok((order.command(), order.build()?))))?
        }
        None => search(&program, 1, given.into_iter().map(Ok))?,
    };
    let Some(failure) = found else { return Ok(ExitCode::SUCCESS) };

    let failure = shrink(failure, &program, subtask, args.shrink_time);
    say(report::describe(&failure.case, &failure.verdict));
    match report::save(&failure.case, &args.out.clone().unwrap_or_default()) {
        Ok([input, output]) => say(format_args!(
            "saved:   {} and {}\nexplain: cli explain {} {}\n",
            shown(&input),
            shown(&output),
            P::NAME,
            shell_word(input.as_os_str()),
        )),
        Err(error) => tell(format_args!("error: {error:#}")),
    }
    say(format_args!("repeat:  {}\n", repeat_command(args, seed)));
    Ok(ExitCode::from(if interrupt::check().is_err() { INTERRUPTED } else { 1 }))
}

fn given_case<P: Shrink>(path: &std::path::Path, subtask: &Subtask<P>) -> Result<(String, Log<P>)> {
    // Exit code 1 is for the program's faults alone, so the input's fault loses its type.
    let legal = read_legal(Some(path), subtask, false).map_err(|error| anyhow!("{error:#}"))?;
    if let Some(untidiness) = legal.untidiness {
        tell(format_args!("note: the program gets this input in the strict format ({untidiness})"));
    }
    Ok((shown(path), legal.transcript.log))
}

/// Runs `count` named cases until one fails, and says how that went.
fn search<P: Shrink>(
    program: &Program,
    count: u32,
    cases: impl Iterator<Item = Result<(String, Log<P>)>>,
) -> Result<Option<Failure<P>>> {
    let progress = progress_bar(count.into(), "cases");
    let mut slowest = (Duration::ZERO, String::new());
    for (number, named) in (1_u64..).zip(cases) {
        let (name, log) = named?;
        let case = log.to_case()?;
        let run = program.run(&case)?;
        slowest = slowest.max((run.time, name.clone()));
        if let Some(verdict) = Verdict::of(run, &case) {
            progress.finish_and_clear();
            say(format_args!("{} on case {number}: {name}\n", verdict.name()));
            return Ok(Some(Failure { log, case, verdict }));
        }
        progress.inc(1);
    }
    progress.finish_and_clear();
    let (cases, seconds) = (counted(count.into(), "case"), slowest.0.as_secs_f64());
    say(format_args!("passed {cases}; the slowest took {seconds:.3} s: {}\n", slowest.1));
    Ok(None)
}

/// Whatever stops the shrinking, the smallest failure so far is still a failure.
fn shrink<P: Shrink>(
    best: Failure<P>,
    program: &Program,
    subtask: &Subtask<P>,
    budget: Duration,
) -> Failure<P> {
    let before = best.log.events.len() as u64;
    let progress = progress_bar(before, "events left; Ctrl-C keeps these").with_position(before);
    let mut shrinker =
        Shrinker { program, subtask, deadline: Instant::now() + budget, progress, best };
    let stop = shrinker.shrink().err().map(|error| format!(" (stopped early: {error:#})"));
    shrinker.progress.finish_and_clear();
    let (before, after) = (counted(before, "event"), shrinker.best.log.events.len());
    say(format_args!("shrunk from {before} to {after}{}\n", stop.unwrap_or_default()));
    shrinker.best
}

/// This command as it was typed, with the seed added if we chose it.
fn repeat_command(args: &Args, seed: Option<u64>) -> String {
    let mut words = std::env::args_os().map(|word| shell_word(&word)).collect_vec();
    if let (Some(seed), None) = (seed, args.seed) {
        words.insert(words.len() - args.command.len() - 1, format!("--seed {seed}"));
    }
    words.join(" ")
}

/// The exit code is about the program, so a failure to print changes nothing.
fn say(text: impl Display) {
    if let Some(error) = print(text).err().filter(|error| !is_closed_pipe(error)) {
        tell(format_args!("error: {error:#}"));
    }
}
