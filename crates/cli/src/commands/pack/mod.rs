//! `cli pack`.

mod folder;
mod judge;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use self::folder::Folder;
use self::judge::{Group, Judge, Resources};
use crate::problems::set::Pack;
use crate::problems::shape::Shape;
use crate::support::dice::{Dice, seed_or_random};
use crate::support::interrupt;
use crate::support::output::{print, progress_bar};
use crate::support::text::{parse_seconds, shown};

#[derive(clap::Args)]
pub struct Args {
    /// Where the files go: a new or empty folder
    dir: PathBuf,
    /// Which judge's configuration file to add
    #[arg(long, value_enum, default_value_t = Judge::Plain)]
    judge: Judge,
    /// The same seed gives the same set [default: a new one, reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// For the judge's configuration [default: relay 2, banana 1]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// For the judge's configuration
    #[arg(long, value_name = "MIB", default_value_t = 512)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1 << 20))]
    memory_limit: u32,
}

pub fn run<P: Pack>(args: &Args) -> Result<()> {
    interrupt::listen()?;
    let mut folder = Folder::claim(&args.dir)?;
    let mut dice = Dice::new(seed_or_random(args.seed));
    let total = P::TESTS.iter().map(|shapes| shapes.len() as u64).sum();
    let progress = progress_bar(total, "tests");

    // Everything is made before anything is written, which leaves little time to be killed in.
    let (mut files, mut groups, mut listing) = (Vec::new(), Vec::new(), String::new());
    for (number, (subtask, shapes)) in (1..).zip(P::SUBTASKS.iter().zip(P::TESTS)) {
        let mut tests = Vec::new();
        for &shape in *shapes {
            interrupt::check()?;
            let log = Shape::<P>::named(shape)?.build(subtask, subtask.most_events, dice.seed());
            ensure!(
                subtask.admits(&log),
                "the shape {shape} broke subtask {number}: this is a bug"
            );
            let (case, test) = (log.to_case()?, format!("{}{:03}", P::NAME, files.len() / 2 + 1));
            files.push((format!("{test}.out"), case.output()));
            files.push((format!("{test}.in"), case.input));
            listing += &format!("{test}  subtask {number:<2}  {shape}\n");
            tests.push(test);
            progress.inc(1);
        }
        groups.push(Group { number, points: subtask.points, tests });
    }
    let time = args.time_limit.unwrap_or(P::TIME_LIMIT);
    files.extend(
        args.judge.configuration(&groups, Resources { time, mebibytes: args.memory_limit }),
    );

    for (name, text) in &files {
        interrupt::check()?;
        folder.write(name, text)?;
    }
    folder.keep();
    progress.finish_and_clear();
    print(format_args!("{listing}wrote {total} tests to {}\n", shown(&args.dir)))
}
