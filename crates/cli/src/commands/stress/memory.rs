//! The end of a run whose answers were all right: C and C++ are checked for stray accesses to memory.

use std::process::ExitCode;

use anyhow::Result;

use super::Args;
use super::report::{self, NextStep};
use super::schedule::{NamedLog, Schedule};
use crate::contract::Generate;
use crate::diagnosis::{Check, Probes, check_memory};
use crate::streams::{interrupt, print, progress_bar};
use crate::text::counted;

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
    let (logs, mut unfinished) = (schedule.logs_to_check()?, 0);
    let progress = progress_bar(logs.len() as u64, "checks of memory");
    for NamedLog { name, log, .. } in &logs {
        let case = log.to_case()?;
        match check_memory(&case, &probes)? {
            Check::Clean => {}
            Check::Unfinished => unfinished += 1,
            Check::Unavailable => {
                drop(progress);
                return pass(summary + "checked: nothing, as the checks cannot be built here\n");
            }
            Check::Faulty(found) => {
                drop(progress);
                let (cases, warnings) =
                    (counted(schedule.count().into(), "case"), probes.built.warnings());
                let story = format!(
                    "the answers were right on {cases}, but the checks fail on {name}\n\
                     {found}{warnings}"
                );
                let next_step = NextStep::last_event(&case);
                return Ok(report::counterexample(story, &case, next_step, schedule, args));
            }
        }
        progress.inc(1);
    }
    drop(progress);
    let logs = counted(logs.len() as u64, "log");
    let but =
        if unfinished > 0 { format!(", but {unfinished} did not finish") } else { String::new() };
    pass(format!("{summary}checked: no stray access to memory on {logs}{but}\n"))
}

fn pass(report: String) -> Result<ExitCode> {
    print(report)?;
    interrupt::check()?;
    Ok(ExitCode::SUCCESS)
}
