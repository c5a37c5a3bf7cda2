//! Runs a program on one log after another, and compares its answers, until it fails.

use std::sync::mpsc::{self, SyncSender};
use std::thread;

use anyhow::Result;

use super::schedule::{NamedLog, Schedule};
use crate::case::Case;
use crate::contract::Generate;
use crate::diagnosis::{Build, Probes};
use crate::judging::{Failure, Judgement, Submission};
use crate::streams::progress_bar;
use crate::text::counted;

/// Most wrong programs fail within so many cases, and have no use for the checks of memory.
const FIRST_CASES: u32 = 100;

pub enum Outcome<P: Generate> {
    /// With a line that says so.
    Passed(String),
    /// The `place` tells which case it was.
    Failed { place: String, failure: Box<Failure<P>> },
}

pub fn first_failure<P: Generate>(
    schedule: &Schedule<P>,
    submission: &Submission,
    probes: Option<&Probes>,
) -> Result<Outcome<P>> {
    let progress = progress_bar(schedule.count().into(), "cases");
    thread::scope(|scope| {
        // The next case is made while the program runs. Only one is, so that takes little of its time.
        let (sender, cases) = mpsc::sync_channel(0);
        let maker = scope.spawn(move || make_cases(schedule, sender));
        let mut slowest = None;
        for (number, (NamedLog { name, log, planned }, case)) in (1..).zip(cases) {
            let Judgement { failure, usage } = submission.judge(&case)?;
            if let Some(failed) = failure {
                let failure = Box::new(Failure { log, planned, case, failed });
                return Ok(Outcome::Failed { place: format!("case {number}: {name}"), failure });
            }
            slowest = slowest.max(usage.cpu.map(|cpu| (cpu, name)));
            progress.inc(1);
            if let (FIRST_CASES, Some(probes)) = (number, probes) {
                // That takes seconds. If it fails it is tried again, and reported, when it is needed.
                scope.spawn(|| probes.variant(Build::Memory));
            }
        }
        maker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;

        let slowest = match slowest {
            Some((cpu, name)) => format!("the slowest took {:.3} s: {name}", cpu.as_secs_f64()),
            None => "their CPU time is unknown".to_owned(),
        };
        let cases = counted(schedule.count().into(), "case");
        Ok(Outcome::Passed(format!("passed {cases}; {slowest}\n")))
    })
}

/// Sends each log with its answers, for as long as they are wanted.
fn make_cases<P: Generate>(
    schedule: &Schedule<P>,
    sender: SyncSender<(NamedLog<P>, Case)>,
) -> Result<()> {
    for named in schedule.logs()? {
        let named = named?;
        let case = named.log.to_case()?;
        if sender.send((named, case)).is_err() {
            break;
        }
    }
    Ok(())
}
