//! `cli pack`.

use anyhow::Result;
use clap::ValueEnum;

use super::target::TargetArgs;
use crate::contract::Generate;
use crate::judges::JudgeName;
use crate::logs::{Group, count_tests, test_set};
use crate::packing::{
    add_lemon_contest, add_lemon_task, add_tests, configuration, warn_past_the_caps,
};
use crate::streams::print;
use crate::text::shown;

#[derive(clap::Args)]
pub struct Args {
    /// Which judge the set is for
    #[arg(long, value_enum, default_value_t = Format::Plain)]
    judge: Format,
    #[command(flatten)]
    target: TargetArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Tests alone, as online-judge-tools wants them
    Plain,
    /// Adds Luogu's config.yml
    Luogu,
    /// Adds Hydro's config.yaml
    Hydro,
    /// A contest for LemonLime
    Lemon,
}

pub fn run<P: Generate>(args: &Args) -> Result<()> {
    let judge = match args.judge {
        Format::Plain => None,
        Format::Luogu => Some(JudgeName::Luogu),
        Format::Hydro => Some(JudgeName::Hydro),
        Format::Lemon => Some(JudgeName::Lemon),
    };
    let rules = &args.target.rules;
    let conditions = judge.map(|judge| rules.conditions::<P>(judge)).transpose()?;
    let mut order =
        args.target.claim(&format!("pack {}", P::NAME), judge.map_or("plain", JudgeName::word))?;
    let (target, origin) = (&mut order.target, &order.origin);
    let set = test_set::<P>(order.seed, None)?;
    conditions.as_ref().inspect(|conditions| warn_past_the_caps(conditions, count_tests(&set)));

    match judge.zip(conditions.as_ref()) {
        None => add_tests(target, "", &set)?,
        Some((JudgeName::Luogu, conditions)) => {
            add_tests(target, "", &set)?;
            target.add("config.yml", configuration::luogu(&set, conditions.limits, origin)?)?;
        }
        Some((JudgeName::Hydro, conditions)) => {
            add_tests(target, "", &set)?;
            target.add("config.yaml", configuration::hydro(&set, conditions, origin)?)?;
        }
        Some((JudgeName::Lemon, conditions)) => {
            let task = add_lemon_task(target, &set, conditions, origin)?;
            add_lemon_contest(target, P::NAME, vec![task])?;
        }
    }

    print(listing(&set))?;
    order.finish(format!("wrote {} tests to {}\n", count_tests(&set), shown(&args.target.target)))
}

/// What each test is aimed at.
fn listing<P: Generate>(set: &[Group<P>]) -> String {
    let mut listing = String::new();
    for Group { number, tests, .. } in set {
        for test in tests {
            let (shape, aim) = test.log.aim();
            listing += &format!("{}  subtask {number:<2}  {shape:<18}  {aim}\n", test.name);
        }
    }
    listing
}
