//! Writes the files that a judge needs: the tests and the configuration, and for a contest also the
//! statements and samples.

pub mod configuration;
pub mod handout;

use anyhow::Result;
use jzon::JsonValue;

use crate::contract::Generate;
use crate::errors::{Counted, Notice};
use crate::judges::Caps;
use crate::languages::Conditions;
use crate::sets::{Group, count_tests};
use crate::streams::{Target, eprint, progress_bar};

/// Adds each test with its answers, under a `folder` that is empty or ends in a slash.
pub fn add_tests<P: Generate>(target: &mut Target, folder: &str, set: &[Group<P>]) -> Result<()> {
    let progress = progress_bar(count_tests(set), Counted::Tests);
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

/// Tells of the ways in which the judge would refuse the `set`, unless its caps were raised.
pub fn warn_past_the_caps<P: Generate>(set: &[Group<P>], conditions: &Conditions) {
    let Some(Caps { mebibytes: cap, total_time }) = conditions.judge.caps else { return };
    let (judge, limits, tests) =
        (conditions.judge.name, conditions.limits, count_tests(set) as u32);
    if limits.time * tests > total_time {
        eprint(Notice::PastTimeCap { judge, tests, each: limits.time, cap: total_time });
    }
    if limits.mebibytes > cap {
        eprint(Notice::PastMemoryCap { judge, mebibytes: limits.mebibytes, cap });
    }
}
