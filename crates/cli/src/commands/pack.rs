//! `cli pack`, which writes one problem's test set for a judge.

use anyhow::Result;
use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::outputs::TargetArgs;
use crate::contract::Generate;
use crate::judges::JudgeName;
use crate::packing::{
    add_lemon_contest, add_lemon_task, add_tests, configuration, warn_past_the_caps,
};
use crate::report::{Line, lines};
use crate::sets::{Group, PlannedLog, count_tests, test_set};
use crate::streams::print;

#[derive(clap::Args)]
pub struct Args {
    /// The judge that the set is for. With plain, only the tests are written, which suits
    /// online-judge-tools
    #[arg(long, value_parser = judge_or_plain(), default_value = "plain")]
    judge: JudgeOrPlain,
    #[command(flatten)]
    target: TargetArgs,
}

/// Under its own name, clap would take the `Option` for an option that may be absent.
type JudgeOrPlain = Option<JudgeName>;

fn judge_or_plain() -> impl TypedValueParser<Value = JudgeOrPlain> {
    let judges = JudgeName::value_variants().iter().filter_map(ValueEnum::to_possible_value);
    PossibleValuesParser::new([PossibleValue::new("plain")].into_iter().chain(judges))
        .map(|name| JudgeName::from_str(&name, false).ok())
}

pub fn run<P: Generate>(args: &Args) -> Result<()> {
    let judge = args.judge;
    let rules = &args.target.rules;
    let conditions = judge.map(|judge| rules.conditions::<P>(judge)).transpose()?;
    let mut order = args.target.claim(&format!("pack {}", P::NAME), judge)?;
    let (target, origin) = (&mut order.target, &order.origin);
    let set = test_set::<P>(order.seed, None)?;
    conditions.as_ref().inspect(|conditions| warn_past_the_caps(&set, conditions));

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
    order
        .finish(lines([Line::WroteTests { count: count_tests(&set), target: &args.target.target }]))
}

/// What each test is aimed at.
fn listing<P: Generate>(set: &[Group<P>]) -> String {
    let mut listing = String::new();
    for Group { number, tests, .. } in set {
        for test in tests {
            let (shape, aim) = match test.log {
                PlannedLog::Shape { shape, .. } => (shape.name.to_owned(), shape.target),
                PlannedLog::Sample { number, .. } => {
                    (format!("sample-{number}"), "the statement's example")
                }
                _ => continue,
            };
            listing += &format!("{}  subtask {number:<2}  {shape:<18}  {aim}\n", test.name);
        }
    }
    listing
}
