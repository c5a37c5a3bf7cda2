//! The files that a judge takes: tests, configurations, and for a contest, statements and samples.

mod caps;
pub mod configuration;
pub mod handout;

use anyhow::Result;
use jzon::JsonValue;

pub use self::caps::warn_past_the_caps;
use crate::contract::Generate;
use crate::languages::Conditions;
use crate::logs::{Group, count_tests};
use crate::streams::{Target, progress_bar};

/// Adds each test with its answers, under a `folder` that is empty or ends in a slash.
pub fn add_tests<P: Generate>(target: &mut Target, folder: &str, set: &[Group<P>]) -> Result<()> {
    let progress = progress_bar(count_tests(set).into(), "tests");
    for test in set.iter().flat_map(|group| &group.tests) {
        progress.set_message(test.name.clone());
        let case = test.log.build()?.to_case()?;
        target.add(&format!("{folder}{}.out", test.name), case.output())?;
        target.add(&format!("{folder}{}.in", test.name), case.input)?;
        progress.inc(1);
    }
    Ok(())
}

/// Adds a problem's data to a LemonLime contest, and returns its entry for the contest's file.
pub fn add_lemon_task<P: Generate>(
    target: &mut Target,
    set: &[Group<P>],
    conditions: &Conditions,
    origin: &str,
) -> Result<JsonValue> {
    let folder = format!("data/{}/", P::NAME);
    add_tests(target, &folder, set)?;
    target.add(&format!("{folder}origin.txt"), format!("{origin}\n"))?;
    Ok(configuration::lemon_task(set, conditions))
}

/// Adds the contest's file, and the folder for its contestants.
pub fn add_lemon_contest(target: &mut Target, title: &str, tasks: Vec<JsonValue>) -> Result<()> {
    target.add(&format!("{title}.cdf"), configuration::lemon(title, tasks))?;
    target.add("source/", "")
}
