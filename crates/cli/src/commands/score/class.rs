//! Marks a class on one test set.
//!
//! Programs are compiled and run side by side. A neighbour can only slow a program down, so of all
//! that happens then, just a run that is out of time is in doubt. That subtask and those after it are
//! left until nothing else runs, and so each program gets the score that it gets alone. No margin
//! would do in place of that: beside a program that fills memory, CPU time may treble.

use std::cmp::Reverse;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use indicatif::ProgressIterator;
use itertools::Itertools;

use super::contestant::{Company, Contestant, Standing};
use super::workers::side_by_side;
use super::{Args, hand_back, marks, roll};
use crate::contract::{Generate, Shrink};
use crate::dice::seed_or_random;
use crate::judging::Conditions;
use crate::logs::{Group, test_set};
use crate::streams::{Target, eprint, interrupt, print, progress_bar};
use crate::text::{counted, shown};

pub fn mark<P: Generate + Shrink>(
    folder: &Path,
    conditions: Conditions,
    args: &Args,
) -> Result<ExitCode> {
    let roll = roll::call(folder, P::NAME)?;
    let out = args.out.as_deref().map(|out| claim(out, folder)).transpose()?;
    let size = counted(roll.len() as u64, "contestant");
    eprint(format_args!("judge: {}, {size}", conditions.judge.name));
    let set = test_set::<P>(seed_or_random(args.seed), args.subtask)?;

    let mut class = side_by_side(roll.into_iter().collect(), "contestants", |(name, sources)| {
        let mut contestant = Contestant::new(name, sources, folder, conditions);
        contestant.judge(&set, Company::Crowded);
        Ok(contestant)
    })?;
    let unfinished = class.iter_mut().filter(|it| !it.is_finished(&set)).collect_vec();
    let progress = progress_bar(unfinished.len() as u64, "slow programs, one at a time");
    for contestant in unfinished.into_iter().progress_with(progress) {
        contestant.judge(&set, Company::Alone);
    }
    interrupt::check()?;

    class.sort_by_key(|contestant| Reverse(contestant.score()));
    print(marks::table(&class, &set))?;
    let is_whole = class.iter().all(|it| !matches!(it.standing, Standing::NotMarked(_)));

    if let Some((out, path)) = out.zip(args.out.as_deref()) {
        write_marks(class, &set, out)?;
        print(format!("wrote scores.csv and the reports to {}\n", shown(path)))?;
    }
    ensure!(is_whole, "some contestants were not marked: the table says why");
    Ok(ExitCode::SUCCESS)
}

fn write_marks<P: Generate + Shrink>(
    class: Vec<Contestant<P>>,
    set: &[Group<P>],
    mut out: Target,
) -> Result<()> {
    let reported = side_by_side(class, "reports", |mut contestant| {
        let papers = hand_back::papers(&mut contestant, set)?;
        Ok((contestant, papers))
    })?;
    for (name, text) in reported.iter().flat_map(|(_, papers)| &papers.files) {
        out.add(name, text)?;
    }
    let rows = reported.iter().map(|(contestant, papers)| (contestant, &*papers.cause));
    out.add("scores.csv", marks::csv(rows, set))?;
    out.finish("")
}

/// There is no `--force`, with which an earlier report would stay beside a new score.
fn claim(out: &Path, class: &Path) -> Result<Target> {
    let (name, absolute) = (shown(out), path::absolute(out)?);
    let nearest: Option<PathBuf> = absolute.ancestors().find_map(|it| it.canonicalize().ok());
    ensure!(
        !nearest.unwrap_or_default().starts_with(class.canonicalize()?),
        "{name} is within the class's folder, which is left as it is: name one outside it"
    );
    let is_free = !out.exists() || fs::read_dir(out).is_ok_and(|mut names| names.next().is_none());
    ensure!(is_free, "{name} is in use: name a new or empty folder");
    Target::claim(out, false)
}
