//! The end of a run whose answers were all right: C and C++ are checked for stray accesses to memory.

use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;

use super::Args;
use super::report::{self, NextStep};
use super::schedule::{NamedLog, Schedule};
use crate::contract::Generate;
use crate::diagnosis::{Check, Probes, Reach, check_memory, reach_of_the_checks};
use crate::streams::{interrupt, print};
use crate::text::counted;
use crate::workers::side_by_side;

/// Prints the `summary` of the cases that passed, unless the checks find a fault.
pub fn conclude<P: Generate>(
    summary: String,
    schedule: &Schedule<P>,
    probes: Option<Probes>,
    args: &Args,
) -> Result<ExitCode> {
    let Some(probes) = probes.filter(|probes| probes.built.source.language.is_c_like()) else {
        return pass(summary);
    };
    let absent = match reach_of_the_checks(&probes)? {
        Reach::AnyAccess => "stray access to memory",
        Reach::Indices => "index past an array",
        Reach::Nothing => {
            return pass(summary + "checked: nothing, as the checks cannot be built here\n");
        }
    };
    // The logs are started in order, so all that come before a faulty one are checked too.
    let is_faulty = AtomicBool::new(false);
    let checks = side_by_side(schedule.logs_to_check()?, "checks of memory", |make| {
        if is_faulty.load(Ordering::Relaxed) {
            return Ok((Check::Unfinished, None));
        }
        let NamedLog { name, log, .. } = make()?;
        let case = log.to_case()?;
        let check = check_memory(&case, &probes)?;
        let fails = matches!(check, Check::Faulty(_));
        is_faulty.fetch_or(fails, Ordering::Relaxed);
        Ok((check, fails.then_some((name, case))))
    })?;
    if let Some((Check::Faulty(found), Some((name, case)))) =
        checks.iter().find(|it| it.1.is_some())
    {
        let (cases, warnings) = (counted(schedule.count().into(), "case"), probes.built.warnings());
        let story = format!(
            "the answers were right on {cases}, but the checks fail on {name}\n{found}{warnings}"
        );
        return Ok(report::counterexample(story, case, NextStep::last_event(case), schedule, args));
    }
    let logs = counted(checks.len() as u64, "log");
    let but = match checks.iter().filter(|(check, _)| matches!(check, Check::Unfinished)).count() {
        0 => String::new(),
        unfinished => format!(", but {unfinished} did not finish"),
    };
    pass(format!("{summary}checked: no {absent} on {logs}{but}\n"))
}

fn pass(report: String) -> Result<ExitCode> {
    print(report)?;
    interrupt::check()?;
    Ok(ExitCode::SUCCESS)
}
