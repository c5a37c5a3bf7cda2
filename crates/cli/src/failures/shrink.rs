//! Makes a failing log smaller, greedily, for as long as it stays legal and fails in the same way.
//!
//! Each problem only proposes candidates. They are all checked here, so a bad proposal only wastes
//! time.
//!
//! A run that lasts until it breaks a limit is expensive. So such a failure is first shrunk with short
//! runs, which are stopped soon after the program has started. If that leads to a tiny log on which a
//! full run fails too, the program has an endless loop. Otherwise a program that ran out of time is
//! just too slow, and a smaller log would not help its author.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use itertools::Itertools;

use super::Failure;
use crate::case::Case;
use crate::contract::{EdgeName, Generate, Log, Shrink, Subtask};
use crate::diagnosis::{Check, Probes, check_memory};
use crate::errors::Error;
use crate::judging::{Difference, Excess, FailedRun, Submission, Verdict};
use crate::process::Limits;

/// Past this many events, trying numbers one by one is not the best use of the time.
const FEW_EVENTS: usize = 200;
/// Up to this many, every pair of events can be tried.
const TINY: usize = 16;
/// Past this many, a right program may itself outlast a short run.
const MOST_EVENTS_FOR_SHORT_RUNS: usize = 5000;
/// How long short runs may take to reach a tiny log, and how long in all, in whole short runs.
const RUNS_TO_TINY: u32 = 20;
const MOST_SHORT_RUNS: u32 = 50;
/// A log that can become short has come a long way once the runs have had so many times its events.
const PASSES_OVER_A_LARGE_LOG: usize = 10;
/// How much longer than its start a short run may take.
const SHORT_RUN_TIME: Duration = Duration::from_millis(150);

/// What shrinking did, and found out.
pub struct Shrinking {
    pub events_before: usize,
    pub events_after: usize,
    /// Whether no candidate was left to try.
    pub is_finished: bool,
    /// Why shrinking ended, if it might have gone on.
    pub stop: Option<anyhow::Error>,
    /// False if the program passed when it was run once more.
    pub is_steady: bool,
    /// The edges without any one of which it passes.
    pub edges: Vec<EdgeName>,
}

/// Returns the smallest failure, whatever stops the search for it. The `progress` is its events.
pub fn shrink<P: Generate + Shrink>(
    first: Failure<P>,
    submission: &Submission,
    probes: Option<&Probes>,
    subtask: &Subtask<P>,
    budget: Duration,
    progress: ProgressBar,
) -> (Failure<P>, Shrinking) {
    let events_before = first.log.events.len();
    progress.set_length(events_before as u64);
    let mut shrinker = Shrinker {
        submission,
        probes,
        events_to_check: Some(PASSES_OVER_A_LARGE_LOG * events_before),
        subtask,
        progress: progress.with_position(events_before as u64),
        events_before,
        start: Instant::now(),
        budget,
        best: first,
        confirmed: None,
        has_short_runs: false,
    };
    let verdict = &shrinker.best.failed.verdict;
    let is_runaway = verdict.is_runaway();
    let is_late = matches!(verdict, Verdict::TimeLimit { .. });
    // Each idle run takes seconds, which is too much for an input that can be read as it is.
    let is_spared =
        budget.is_zero() || matches!(verdict, Verdict::Idle(_)) && shrinker.best.case.is_short();

    if is_runaway
        && !is_spared
        && let Some(outcome) = shrinker.shrink_with_short_runs()
    {
        return shrinker.finish(Some(outcome), true);
    }
    if is_late && !shrinker.best.log.size().is_tiny() {
        return shrinker.finish(None, true);
    }
    let outcome = (!is_spared && !is_late).then(|| shrinker.shrink());
    let rerun = shrinker.submission.judge(&shrinker.best.case);
    shrinker.finish(outcome, !rerun.is_ok_and(|it| it.failure.is_none()))
}

struct Shrinker<'a, P: Generate + Shrink> {
    submission: &'a Submission,
    probes: Option<&'a Probes<'a>>,
    /// How many more events are run before the checks are asked, unless they have been.
    events_to_check: Option<usize>,
    subtask: &'a Subtask<P>,
    progress: ProgressBar,
    events_before: usize,
    start: Instant,
    budget: Duration,
    /// The smallest so far, also after an error.
    best: Failure<P>,
    /// If `best` has had only a short run, the failure that those started from.
    confirmed: Option<Failure<P>>,
    has_short_runs: bool,
}

impl<P: Generate + Shrink> Shrinker<'_, P> {
    /// Shrinks with short runs. If that ends on a tiny log that fails a full run, returns how the
    /// shrinking ended. Otherwise it changes nothing.
    fn shrink_with_short_runs(&mut self) -> Option<Result<()>> {
        let short_time = self.short_time();
        self.has_short_runs = true;
        let outcome = self.try_prefixes().and_then(|_| match self.length() {
            ..=MOST_EVENTS_FOR_SHORT_RUNS => self.shrink(),
            _ => Ok(()),
        });
        self.has_short_runs = false;
        let confirmed = self.confirmed.take()?;
        if self.best.log.size().is_tiny()
            && let Ok(judgement) = self.submission.judge(&self.best.case)
            && let Some(failed) = judgement.failure.filter(|it| it.verdict.is_runaway())
        {
            self.best.failed = failed;
            return Some(outcome);
        }
        self.best = confirmed;
        // The full run may have shown that the short ones left it no time to start.
        if self.short_time() > 2 * short_time { self.shrink_with_short_runs() } else { None }
    }

    /// `outcome` is how the shrinking ended, if there was any.
    fn finish(mut self, outcome: Option<Result<()>>, is_steady: bool) -> (Failure<P>, Shrinking) {
        // Only a finished search has already seen that the runs without each edge are short.
        let is_finished = is_steady && matches!(outcome, Some(Ok(())));
        let edges = if is_finished { self.needed_edges().unwrap_or_default() } else { Vec::new() };
        let (events_before, stop) = (self.events_before, outcome.and_then(Result::err));
        let events_after = self.length();
        (self.best, Shrinking { events_before, events_after, is_finished, stop, is_steady, edges })
    }

    fn shrink(&mut self) -> Result<()> {
        self.truncate()?;
        if !self.has_short_runs {
            self.try_prefixes()?;
        }
        self.avoid_edges()?;
        self.try_any(P::rewrites(&self.best.log.clone()).next())?;
        // Short runs leave little time to make the numbers small.
        while self.has_short_runs
            && self.length() <= FEW_EVENTS
            && !self.best.log.size().is_tiny()
            && self.try_any(P::rewrites(&self.best.log.clone()))?
        {}
        loop {
            let before = rank(&self.best.log);
            self.remove_runs()?;
            self.avoid_edges()?;
            while self.try_any(P::rewrites(&self.best.log.clone()))? {}
            if self.length() <= FEW_EVENTS {
                self.lower_operands()?;
            }
            if rank(&self.best.log) == before && !self.remove_a_pair()? {
                return Ok(());
            }
        }
    }

    fn needed_edges(&mut self) -> Result<Vec<EdgeName>> {
        let mut needed = Vec::new();
        for edge in P::EDGES.iter().filter(|edge| (edge.count)(&self.best.log) > 0) {
            let mut passes = Vec::new();
            for case in (edge.avoided)(&self.best.log).iter().flat_map(Log::to_case) {
                passes.push(self.submission.judge(&case)?.failure.is_none());
                if passes.contains(&false) {
                    break;
                }
            }
            needed.extend((passes.last() == Some(&true)).then_some(edge.name));
        }
        Ok(needed)
    }

    fn avoid_edges(&mut self) -> Result<()> {
        for edge in P::EDGES {
            if (edge.count)(&self.best.log) > 0 {
                self.try_any((edge.avoided)(&self.best.log))?;
            }
        }
        Ok(())
    }

    fn length(&self) -> usize {
        self.best.log.events.len()
    }

    /// Whatever follows the first wrong answer seldom matters.
    fn truncate(&mut self) -> Result<()> {
        if let Verdict::WrongAnswer(Difference::Number { expected: Some(answer), .. }) =
            self.best.failed.verdict
        {
            let events = self.best.log.events[..=answer.event].to_vec();
            self.try_log(Log { events, ..self.best.log })?;
        }
        Ok(())
    }

    /// Shortest first: a run that hangs is dear and one that passes is cheap, so this pays for one
    /// hang where halving would pay for one at each step.
    fn try_prefixes(&mut self) -> Result<bool> {
        let log = self.best.log.clone();
        let lengths = (0..log.events.len().ilog2()).map(|power| 1 << power);
        let most = if self.has_short_runs && log.events.len() > MOST_EVENTS_FOR_SHORT_RUNS {
            FEW_EVENTS
        } else {
            usize::MAX
        };
        let lengths = lengths.take_while(|&length| length <= most);
        self.try_any(lengths.map(|length| Log { events: log.events[..length].to_vec(), ..log }))
    }

    /// Removes runs of events, from halves of the log down to single ones, the latest first.
    fn remove_runs(&mut self) -> Result<()> {
        let mut run = self.length();
        while run > 1 {
            run = run.min(self.length()).div_ceil(2);
            let mut end = self.length();
            while end > 0 {
                let removed = end.saturating_sub(run)..end;
                if self.try_log(P::without(&self.best.log, &|index| removed.contains(&index)))? {
                    self.truncate()?;
                }
                end = removed.start.min(self.length());
            }
        }
        Ok(())
    }

    /// Two events may cancel out, so that neither can go alone.
    fn remove_a_pair(&mut self) -> Result<bool> {
        let log = self.best.log.clone();
        let indices = 0..if self.length() <= TINY { self.length() } else { 0 };
        let pairs = indices.array_combinations::<2>();
        self.try_any(pairs.map(|pair| P::without(&log, &|index| pair.contains(&index))))
    }

    fn lower_operands(&mut self) -> Result<()> {
        let mut index = 0;
        while let Some(&event) = self.best.log.events.get(index) {
            for operand in 0..P::operands(event).len() {
                self.lower(index, operand)?;
            }
            index += 1;
        }
        Ok(())
    }

    /// Tries the smallest values, then bisects: first the number of digits, then the leading ones.
    fn lower(&mut self, index: usize, operand: usize) -> Result<()> {
        const SMALL: u64 = 8;
        let log = self.best.log.clone();
        let operands = log.events.get(index).map_or_else(Vec::new, |&event| P::operands(event));
        let Some(&(mut failing)) = operands.get(operand) else { return Ok(()) };
        let with = |value: u64| {
            let mut operands = operands.clone();
            operands[operand] = value;
            P::with_operands(&log, index, &operands)
        };
        if self.try_any((0..failing.min(SMALL)).map(with))? {
            return Ok(());
        }
        let mut passing = SMALL - 1;
        while failing > passing + 1 + passing / 8 {
            let middle = (u128::from(passing) * u128::from(failing)).isqrt() as u64;
            let middle = middle.max(passing + 1);
            *(if self.try_log(with(middle))? { &mut failing } else { &mut passing }) = middle;
        }
        Ok(())
    }

    /// Stops at the first candidate that is taken.
    fn try_any(&mut self, candidates: impl IntoIterator<Item = Log<P>>) -> Result<bool> {
        for log in candidates {
            if self.try_log(log)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Takes `log` as the best if it is smaller, legal and fails with the same verdict.
    fn try_log(&mut self, log: Log<P>) -> Result<bool> {
        if rank(&log) >= rank(&self.best.log) {
            return Ok(false);
        }
        let most = match (self.has_short_runs, self.best.log.size().is_tiny()) {
            (true, false) => self.budget.min(RUNS_TO_TINY * self.short_time()),
            (true, true) => self.budget.min(MOST_SHORT_RUNS * self.short_time()),
            (false, _) => self.budget,
        };
        ensure!(self.start.elapsed() < most, Error::OutOfTime);
        let legal = log.to_case().ok().filter(|_| self.subtask.admits(&log));
        let Some(case) = legal else { return Ok(false) };
        // Without an answer to write, a run would not show where the answers went instead.
        let lacks_a_file =
            matches!(self.best.failed.verdict, Verdict::WrongAnswer(Difference::NoFile { .. }));
        if lacks_a_file && case.answers.is_empty() {
            return Ok(false);
        }
        if let Some(events) = self.events_to_check {
            self.events_to_check = events.checked_sub(log.events.len());
            ensure!(
                self.events_to_check.is_some() || !self.is_large_and_explained(),
                Error::LineFound
            );
        }
        let failed = match self.has_short_runs {
            true => self.fail_a_short_run(&case)?,
            false => self.reproduce(&case)?,
        };
        let Some(failed) = failed else { return Ok(false) };
        let earlier =
            std::mem::replace(&mut self.best, Failure { log, planned: None, case, failed });
        if self.has_short_runs {
            self.confirmed.get_or_insert(earlier);
        }
        self.progress.set_position(self.length() as u64);
        Ok(true)
    }

    /// Whether the best log is still far too long to read, and a check names the line at fault.
    fn is_large_and_explained(&self) -> bool {
        let case = &self.best.case;
        let is_faulty =
            |probes: &Probes| matches!(check_memory(case, probes), Ok(Check::Faulty(_)));
        !self.has_short_runs && case.is_large() && self.probes.is_some_and(is_faulty)
    }

    /// How the program fails on `case`, if that is like its failure so far.
    ///
    /// The memory limit must be broken by a margin, or the search would end on a case that fails
    /// only now and then.
    fn reproduce(&self, case: &Case) -> Result<Option<FailedRun>> {
        let (earlier, mut limits) = (&self.best.failed.verdict, self.submission.limits());
        limits.mebibytes +=
            u32::from(matches!(earlier, Verdict::MemoryLimit { excess: Excess::Resident(_), .. }));
        let failure = self.submission.judge_within(limits, case)?.failure;
        Ok(failure.filter(|it| it.verdict.is_like(earlier)))
    }

    /// The run on `case`, if it has not ended soon after its start or has used up its memory or
    /// output by then. That is no verdict: a full run must confirm it.
    fn fail_a_short_run(&self, case: &Case) -> Result<Option<FailedRun>> {
        let limits = Limits { time: self.short_time(), ..self.submission.limits() };
        let failure = self.submission.judge_within(limits, case)?.failure;
        Ok(failure.filter(|it| it.verdict.is_runaway()))
    }

    /// The limit of a short run. It grows once a run has shown how long the program takes to start.
    fn short_time(&self) -> Duration {
        let start_up = self.submission.start_up().unwrap_or_default();
        self.submission.limits().time.min(2 * start_up + SHORT_RUN_TIME)
    }
}

/// Every step lowers this, so shrinking ends. An edge that the fault does not need would send the
/// user after the wrong cause, so no number of events is worth one more kind of edge.
fn rank<P: Shrink>(log: &Log<P>) -> (usize, usize, usize, u64, u128) {
    let edges =
        P::EDGES.iter().map(|edge| (edge.count)(log)).filter(|&count| count > 0).collect_vec();
    let operands = log.events.iter().flat_map(|&event| P::operands(event)).map(u128::from);
    (edges.len(), log.events.len(), edges.iter().sum(), P::weight(log.settings), operands.sum())
}
