//! `cli contest`, which writes a mock contest of both problems.

use anyhow::{Result, ensure};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use jzon::JsonValue;

use super::outputs::{Order, TargetArgs};
use super::rules::RuleArgs;
use crate::contract::{Handout, Problem};
use crate::errors::Error;
use crate::judges::JudgeName;
use crate::packing::{
    add_lemon_contest, add_lemon_task, add_tests, configuration, handout, warn_past_the_caps,
};
use crate::problems::{Banana, Relay};
use crate::report::failure::listed;
use crate::report::{Line, commands, lines};
use crate::sets::test_set;
use crate::streams::{Archive, Target};

/// The one attachment of a problem on Hydro, where the tests leave room for few files.
const ATTACHMENT: &str = "down.zip";
const COACHS_NOTE: &str = "for-the-coach.txt";

#[derive(clap::Args)]
pub struct Args {
    /// The judge that the contest is for. Hydro needs a .zip as the target, and LemonLime needs a
    /// folder
    #[arg(long, value_parser = PossibleValuesParser::new(["hydro", "lemon"]).try_map(|it| JudgeName::from_str(&it, false)))]
    judge: JudgeName,
    #[command(flatten)]
    target: TargetArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let TargetArgs { target: path, rules, .. } = &args.target;
    let (is_for_hydro, is_zip) = (args.judge == JudgeName::Hydro, Target::is_zip(path));
    ensure!(is_zip || !is_for_hydro, Error::HydroNeedsAZip(path.clone()));
    let mut order = args.target.claim("contest", Some(args.judge))?;
    let next_steps = if is_for_hydro {
        add_to_hydro::<Relay>(&mut order, rules)?;
        add_to_hydro::<Banana>(&mut order, rules)?;
        let score = |problem: &str| {
            commands::score_a_folder(problem, rules.given(Some(args.judge)), order.seed)
        };
        listed(Line::UploadToHydro, [Relay::NAME, Banana::NAME].map(score))
    } else {
        let relay = add_to_lemon::<Relay>(&mut order, rules)?;
        let banana = add_to_lemon::<Banana>(&mut order, rules)?;
        add_lemon_contest(&mut order.target, "contest", vec![relay, banana])?;
        let credits = handout::credit::<Relay>() + &handout::credit::<Banana>();
        order.target.add(COACHS_NOTE, handout::note_for_the_coach(&credits))?;
        listed(
            Line::HandOut { is_zip },
            [commands::mark(if is_zip { "FOLDER".as_ref() } else { path })],
        )
    };
    order.finish(lines([Line::WroteContest(path)]) + &next_steps)
}

fn add_to_hydro<P: Handout>(order: &mut Order, rules: &RuleArgs) -> Result<()> {
    let Order { target, seed, origin, .. } = order;
    let (set, conditions) = (test_set::<P>(*seed, None)?, rules.conditions::<P>(JudgeName::Hydro)?);
    warn_past_the_caps(&set, &conditions);
    let path = |name: &str| format!("{}/{name}", P::NAME);

    target.add(&path("problem.yaml"), configuration::hydro_problem::<P>()?)?;
    target.add(&path("problem_zh.md"), handout::for_hydro::<P>(&conditions, ATTACHMENT))?;
    target.add(&path(COACHS_NOTE), handout::note_for_the_coach(&handout::credit::<P>()))?;

    let mut attachment = Archive::new();
    for (name, text) in handout::samples::<P>(*seed)? {
        attachment.add(&name, text.as_bytes())?;
    }
    target.add(&path(&format!("additional_file/{ATTACHMENT}")), attachment.finish("")?)?;

    add_tests(target, &path("testdata/"), &set)?;
    target.add(&path("testdata/config.yaml"), configuration::hydro(&set, &conditions, origin)?)
}

/// Returns the problem's entry for the contest's file.
fn add_to_lemon<P: Handout>(order: &mut Order, rules: &RuleArgs) -> Result<JsonValue> {
    let Order { target, seed, origin, .. } = order;
    let (problem, conditions) = (P::NAME, rules.conditions::<P>(JudgeName::Lemon)?);

    let statement = handout::for_lemon::<P>(&conditions);
    target.add(&format!("down/{problem}.html"), handout::web_page::<P>(&statement))?;
    target.add(&format!("down/{problem}.md"), statement)?;
    for (name, text) in handout::samples::<P>(*seed)? {
        target.add(&format!("down/{problem}/{name}"), text)?;
    }
    add_lemon_task(target, &test_set::<P>(*seed, None)?, &conditions, origin)
}
