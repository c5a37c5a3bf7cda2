//! `cli contest`.

use anyhow::{Result, ensure};
use clap::ValueEnum;
use jzon::JsonValue;

use super::rules::RuleArgs;
use super::target::{Order, TargetArgs};
use crate::contract::{Handout, Problem};
use crate::judges::JudgeName;
use crate::logs::{count_tests, test_set};
use crate::packing::{
    add_lemon_contest, add_lemon_task, add_tests, configuration, handout, warn_past_the_caps,
};
use crate::problems::{Banana, Relay};
use crate::streams::{Archive, Target};
use crate::text::shell::{cli, word};
use crate::text::shown;

/// The one attachment of a problem on Hydro, where the tests leave room for few files.
const ATTACHMENT: &str = "down.zip";
const COACHS_NOTE: &str = "for-the-coach.txt";

#[derive(clap::Args)]
pub struct Args {
    /// Which judge the contest is for
    #[arg(long, value_enum)]
    judge: Host,
    #[command(flatten)]
    target: TargetArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Host {
    /// For "Import from Hydro", which takes a .zip
    Hydro,
    /// A contest folder for LemonLime
    Lemon,
}

pub fn run(args: &Args) -> Result<()> {
    let TargetArgs { target: path, rules, .. } = &args.target;
    let judge = match args.judge {
        Host::Hydro => JudgeName::Hydro,
        Host::Lemon => JudgeName::Lemon,
    };
    let is_zip = Target::is_zip(path);
    ensure!(
        is_zip || judge != JudgeName::Hydro,
        "Hydro imports a contest only as a zip: in place of {}, give a name that ends in .zip",
        shown(path)
    );
    let mut order = args.target.claim("contest", judge.word())?;
    let next_steps = match args.judge {
        Host::Hydro => {
            add_to_hydro::<Relay>(&mut order, rules)?;
            add_to_hydro::<Banana>(&mut order, rules)?;
            let marking = [Relay::NAME, Banana::NAME].map(|problem| {
                format!(
                    "  {} score {problem} FOLDER {} --out {problem}-marks\n",
                    cli(),
                    order.options
                )
            });
            format!(
                "upload it with \"Import from Hydro\". Both problems start hidden\n\
                 to mark a folder of sources on the same tests, run\n{}",
                marking.concat()
            )
        }
        Host::Lemon => {
            let relay = add_to_lemon::<Relay>(&mut order, rules)?;
            let banana = add_to_lemon::<Banana>(&mut order, rules)?;
            add_lemon_contest(&mut order.target, "contest", vec![relay, banana])?;
            let credits = handout::credit::<Relay>() + &handout::credit::<Banana>();
            order.target.add(COACHS_NOTE, handout::note_for_the_coach(&credits))?;
            let folder = if is_zip { "UNPACKED-FOLDER".to_owned() } else { word(path.as_ref()) };
            format!(
                "hand out down/, and collect each contestant's folder in source/\n\
                 to mark the class, open contest.cdf in LemonLime, or run\n  {} mark {folder}\n",
                cli()
            )
        }
    };
    order.finish(format!("wrote both problems to {}\n{next_steps}", shown(path)))
}

fn add_to_hydro<P: Handout>(order: &mut Order, rules: &RuleArgs) -> Result<()> {
    let Order { target, seed, origin, .. } = order;
    let (set, conditions) = (test_set::<P>(*seed, None)?, rules.conditions::<P>(JudgeName::Hydro)?);
    warn_past_the_caps(&conditions, count_tests(&set));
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
