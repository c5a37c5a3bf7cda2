//! Runs a program on one log after another, and compares its answers, until it fails.

use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressBar;

use crate::contract::Generate;
use crate::diagnosis::{Build, Probes};
use crate::errors::Counted;
use crate::failures::Failure;
use crate::judging::{Judgement, Submission, Verdict};
use crate::process::Limits;
use crate::sets::{PlannedLog, Test};
use crate::streams::progress_bar;
use crate::workers::{meanwhile, until};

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

/// One run, with the events of its case.
type Tried = Result<(Judgement, usize)>;

/// The first of the `tests` that fails, whichever run ends first.
pub fn first_failure<P: Generate>(
    tests: &[Test<P>],
    submission: &Submission,
    probes: Option<&Probes>,
) -> Result<Searched<P>> {
    let (progress, workers) =
        (progress_bar(tests.len(), Counted::Cases), submission.most_at_once());
    let mut passed = Passed { cases: 0, most_events: 0, slowest: None };
    // A slow run is made again alone, so beside others it gets only half of its time. Once that has
    // proved too little for this program, it gets all.
    let limits = submission.limits();
    let mut shared = if workers > 1 { Limits { time: limits.time / 2, ..limits } } else { limits };
    while passed.cases < tests.len() {
        let is_early = passed.cases < FIRST_CASES && tests.len() > FIRST_CASES;
        let batch = &tests[passed.cases..if is_early { FIRST_CASES } else { tests.len() }];
        let build_checks = |_: &_| {
            let probes = probes.filter(|_| passed.cases >= FIRST_CASES);
            probes.inspect(|it| drop(it.variant(Build::Memory)));
        };
        let fails =
            |tried: &Tried| !tried.as_ref().is_ok_and(|(judgement, _)| judgement.failure.is_none());
        let try_one = |test: &Test<P>| try_on(test, submission, shared, &progress);
        let outcomes =
            meanwhile(build_checks, || until(workers, batch.iter().collect(), try_one, fails))?;
        for (test, mut tried) in batch.iter().zip(outcomes) {
            if workers > 1 && is_in_doubt(&tried, limits) {
                (tried, shared) = (try_on(test, submission, limits, &progress), limits);
            }
            let (Judgement { failure, usage }, events) = tried?;
            if let Some(failed) = failure {
                let (log, case) = (test.log.build()?, test.case()?.clone());
                return Ok(Searched {
                    passed,
                    failure: Some(Failure { log, planned: Some(test.log.clone()), case, failed }),
                });
            }
            (passed.cases, passed.most_events) = (passed.cases + 1, passed.most_events.max(events));
            if usage.cpu > passed.slowest.as_ref().map(|it| it.0) {
                passed.slowest = usage.cpu.map(|cpu| (cpu, test.log.clone()));
            }
        }
        progress.set_position(passed.cases as u64);
    }
    Ok(Searched { passed, failure: None })
}

fn try_on<P: Generate>(
    test: &Test<P>,
    submission: &Submission,
    limits: Limits,
    progress: &ProgressBar,
) -> Tried {
    let case = test.case()?;
    let judgement = submission.judge_within(limits, case)?;
    progress.inc(1);
    Ok((judgement, case.events()))
}

/// Whether a neighbour may be to blame for it, or a shorter time than the true `limits` give.
fn is_in_doubt(tried: &Tried, limits: Limits) -> bool {
    let Ok((judgement, _)) = tried else { return true };
    match judgement.failure.as_ref().map(|failed| &failed.verdict) {
        Some(Verdict::TimeLimit { .. }) => true,
        Some(&Verdict::Idle(waited)) => waited < limits.idle_time(),
        _ => false,
    }
}
