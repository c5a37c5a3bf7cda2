//! Runs a program on one log after another, and compares its answers, until it fails.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::Result;

use crate::contract::Generate;
use crate::diagnosis::{Build, Probes};
use crate::errors::Counted;
use crate::failures::Failure;
use crate::judging::{Judgement, Submission};
use crate::sets::{PlannedLog, Schedule};
use crate::streams::progress_bar;

/// Most wrong programs fail within so many cases, and have no use for the checks of memory.
const FIRST_CASES: usize = 100;

pub struct Searched<P: Generate> {
    pub passed: Passed<P>,
    /// The case after those that passed, unless all did.
    pub failure: Option<Failure<P>>,
}

pub struct Passed<P: Generate> {
    pub cases: usize,
    pub most_events: usize,
    /// If the system tells CPU time.
    pub slowest: Option<(Duration, PlannedLog<P>)>,
}

pub fn first_failure<P: Generate>(
    schedule: &Schedule<P>,
    submission: &Submission,
    probes: Option<&Probes>,
) -> Result<Searched<P>> {
    let plan = schedule.cases()?;
    let progress = progress_bar(plan.len(), Counted::Cases);
    let mut passed = Passed { cases: 0, most_events: 0, slowest: None };
    thread::scope(|scope| {
        // The next case is made while the program runs. Only one is, so that takes little of its time.
        let (sender, cases) = mpsc::sync_channel(0);
        scope.spawn(move || {
            plan.into_iter().try_for_each(|planned| {
                let made = planned.build().and_then(|log| Ok((log.to_case()?, log, planned)));
                sender.send(made).map_err(drop)
            })
        });
        for made in cases {
            let (case, log, planned) = made?;
            let Judgement { failure, usage } = submission.judge(&case)?;
            if let Some(failed) = failure {
                return Ok(Searched {
                    passed,
                    failure: Some(Failure { log, planned: Some(planned), case, failed }),
                });
            }
            (passed.cases, passed.most_events) =
                (passed.cases + 1, passed.most_events.max(log.events.len()));
            if usage.cpu > passed.slowest.as_ref().map(|it| it.0) {
                passed.slowest = usage.cpu.zip(Some(planned));
            }
            progress.inc(1);
            if let (FIRST_CASES, Some(probes)) = (passed.cases, probes) {
                // That takes seconds. If it fails it is tried again, and reported, when it is needed.
                scope.spawn(|| probes.variant(Build::Memory));
            }
        }
        Ok(Searched { passed, failure: None })
    })
}
