//! `cli pack`.

mod archive;
mod format;
mod target;

use std::path::PathBuf;

use anyhow::Result;

use self::format::{Format, Group};
use self::target::Target;
use super::limits::LimitArgs;
use crate::contract::Generate;
use crate::dice::seed_or_random;
use crate::logs::{Test, tests};
use crate::streams::{interrupt, progress_bar, say, tell};
use crate::text::shell::{cli, word};
use crate::text::shown;

/// With the seed, it fixes a set.
const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(clap::Args)]
pub struct Args {
    /// Where the files go: a new or empty folder, or a new file whose name ends in .zip
    dir: PathBuf,
    /// Which judge the set is for
    #[arg(long, value_enum, default_value_t = Format::Plain)]
    judge: Format,
    /// The same seed gives the same set [default: a new one, reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    limits: LimitArgs,
    /// Replace the zip, or the files of the same names in a folder that is not empty
    #[arg(long)]
    force: bool,
}

pub fn run<P: Generate>(args: &Args) -> Result<()> {
    interrupt::listen()?;
    let mut target = Target::claim(&args.dir, args.force)?;
    let (seed, limits) = (seed_or_random(args.seed), args.limits.of::<P>());
    let set = tests::<P>(seed)?;
    let options = format!("--judge {} --seed {seed}{}", args.judge.name(), args.limits.spelled());
    // It names no path, so the same seed gives the same bytes wherever they are put.
    let origin = format!("Made by cli {VERSION}: cli pack {} TARGET {options}", P::NAME);
    let total = set.iter().flatten().count() as u32;
    format::past_the_caps(args.judge, limits, total)
        .iter()
        .for_each(|excess| tell(format_args!("warning: {excess}")));
    let progress = progress_bar(total.into(), "tests");

    let folder = args.judge.folder(P::NAME);
    let (mut files, mut groups, mut listing) = (Vec::new(), Vec::new(), String::new());
    for (number, (subtask, tests)) in (1..).zip(P::SUBTASKS.iter().zip(set)) {
        for Test { name, log } in &tests {
            interrupt::check()?;
            let (case, (shape, aim)) = (log.build()?.to_case()?, log.aim());
            files.push((format!("{folder}{name}.out"), case.output()));
            files.push((format!("{folder}{name}.in"), case.input));
            listing += &format!("{name}  subtask {number:<2}  {shape:<18}  {aim}\n");
            progress.inc(1);
        }
        let tests = tests.into_iter().map(|test| test.name).collect();
        groups.push(Group { number, points: subtask.points, tests });
    }
    files.extend(args.judge.files(P::NAME, &groups, limits, &origin));
    progress.set_message("writing");
    target.fill(&files, &origin)?;
    progress.finish_and_clear();

    // Once the set is in place nothing may fail, so that it agrees with the exit code.
    say(listing)?;
    let command = format!("{} pack {} {} {options}", cli(), P::NAME, word(args.dir.as_ref()));
    say(format!("repeat with version {VERSION}: {command}\n"))?;
    target.finish()?;
    let _ = say(format!("wrote {total} tests to {}\n", shown(&args.dir)));
    Ok(())
}
