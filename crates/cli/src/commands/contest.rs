//! `cli contest`.

use std::path::Path;

use anyhow::Result;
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
use crate::streams::Archive;
use crate::text::shell::{cli, word};
use crate::text::shown;

/// The one attachment of a problem on Hydro, where the tests leave room for few files.
const ATTACHMENT: &str = "down.zip";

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
    let mut order = args.target.claim("contest", judge.word())?;
    let next_step = match args.judge {
        Host::Hydro => {
            add_to_hydro::<Relay>(&mut order, rules)?;
            add_to_hydro::<Banana>(&mut order, rules)?;
            "upload it with \"Import from Hydro\", as a zip. Both problems start hidden"
        }
        Host::Lemon => {
            let relay = add_to_lemon::<Relay>(&mut order, rules)?;
            let banana = add_to_lemon::<Banana>(&mut order, rules)?;
            add_lemon_contest(&mut order.target, "contest", vec![relay, banana])?;
            "hand out down/, collect each contestant's folder in source/, and open contest.cdf"
        }
    };

    let mut report = format!("wrote both problems to {}\n{next_step}\n", shown(path));
    report += "to mark the class on the same tests, run\n";
    let has_sources = judge == JudgeName::Lemon && !order.target.is_zip();
    let class = if has_sources { path.join("source") } else { Path::new("FOLDER").into() };
    for problem in [Relay::NAME, Banana::NAME] {
        let (class, options) = (word(class.as_ref()), &order.options);
        report += &format!("  {} score {problem} {class} {options} --out {problem}-marks\n", cli());
    }
    order.finish(report)
}

fn add_to_hydro<P: Handout>(order: &mut Order, rules: &RuleArgs) -> Result<()> {
    let Order { target, seed, origin, .. } = order;
    let (set, conditions) = (test_set::<P>(*seed, None)?, rules.conditions::<P>(JudgeName::Hydro)?);
    warn_past_the_caps(conditions, count_tests(&set));
    let path = |name: &str| format!("{}/{name}", P::NAME);

    target.add(&path("problem.yaml"), configuration::hydro_problem::<P>()?)?;
    let download = format!("附件 [{ATTACHMENT}](file://{ATTACHMENT})");
    target.add(&path("problem_zh.md"), handout::statement::<P>(conditions, &download))?;

    let mut attachment = Archive::new();
    for (name, text) in handout::large_samples::<P>(*seed)? {
        attachment.add(&name, text.as_bytes())?;
    }
    target.add(&path(&format!("additional_file/{ATTACHMENT}")), attachment.finish("")?)?;

    add_tests(target, &path("testdata/"), &set)?;
    target.add(&path("testdata/config.yaml"), configuration::hydro(&set, conditions, origin)?)
}

/// Returns the problem's entry for the contest's file.
fn add_to_lemon<P: Handout>(order: &mut Order, rules: &RuleArgs) -> Result<JsonValue> {
    let Order { target, seed, origin, .. } = order;
    let (problem, conditions) = (P::NAME, rules.conditions::<P>(JudgeName::Lemon)?);

    let statement = handout::statement::<P>(conditions, &format!("下发的 `{problem}` 文件夹"));
    let handing_in = handout::handing_in::<P>(conditions);
    target.add(&format!("down/{problem}.md"), format!("{statement}\n{handing_in}"))?;
    for (name, text) in handout::large_samples::<P>(*seed)? {
        target.add(&format!("down/{problem}/{name}"), text)?;
    }
    add_lemon_task(target, &test_set::<P>(*seed, None)?, conditions, origin)
}
