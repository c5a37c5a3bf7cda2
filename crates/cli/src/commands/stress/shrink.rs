//! Makes a failing log smaller, greedily, while it stays legal and fails in the same way.
//!
//! A problem only proposes candidates. Each is checked here, so a bad proposal costs only time.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use itertools::Itertools;

use crate::case::Case;
use crate::commands::entry::Entry;
use crate::contract::{Log, Shrink, Subtask};
use crate::runner::{Difference, FailedRun, Verdict};

/// Past this many events, trying numbers one by one is not the best use of the time.
const SHORT: usize = 200;
/// Up to this many, every pair of events can be tried.
const TINY: usize = 16;
/// How long to go on with an endless loop, once its input is short enough to read.
const LOOP_TIME: Duration = Duration::from_secs(5);

pub struct Failure<P: Shrink> {
    pub log: Log<P>,
    pub case: Case,
    pub run: FailedRun,
}

pub struct Shrinker<'a, P: Shrink> {
    pub entry: &'a mut Entry,
    pub subtask: &'a Subtask<P>,
    pub deadline: Instant,
    pub progress: ProgressBar,
    /// The smallest so far, also after an error.
    pub best: Failure<P>,
    /// If `best` is only a guess at an endless loop, the smallest that is certain.
    pub certain: Option<Failure<P>>,
}

impl<P: Shrink> Shrinker<'_, P> {
    pub fn shrink(&mut self) -> Result<()> {
        self.truncate()?;
        self.try_prefixes()?;
        self.avoid_edges()?;
        self.try_any(P::rewrites(&self.best.log.clone()).next())?;
        // A run that hangs is dear until the numbers are small.
        let is_hanging = matches!(self.best.run.verdict, Verdict::TimeLimit { .. });
        while is_hanging
            && self.length() <= SHORT
            && !self.best.log.is_tiny()
            && self.try_any(P::rewrites(&self.best.log.clone()))?
        {}
        loop {
            let before = size(&self.best.log);
            self.remove_runs()?;
            self.avoid_edges()?;
            while self.try_any(P::rewrites(&self.best.log.clone()))? {}
            if self.length() <= SHORT {
                self.lower_operands()?;
            }
            if size(&self.best.log) == before && !self.remove_a_pair()? {
                return Ok(());
            }
        }
    }

    /// The names of the edges without any one of which the program passes.
    pub fn needed_edges(&mut self) -> Result<Vec<&'static str>> {
        let mut needed = Vec::new();
        for edge in P::EDGES.iter().filter(|edge| (edge.count)(&self.best.log) > 0) {
            let mut passes = Vec::new();
            for case in (edge.avoided)(&self.best.log).iter().flat_map(Log::to_case) {
                passes.push(self.entry.judge(&case)?.failure.is_none());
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
            self.best.run.verdict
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
        if size(&log) >= size(&self.best.log) {
            return Ok(false);
        }
        ensure!(Instant::now() < self.deadline, "out of time");
        let legal = log.to_case().ok().filter(|_| self.subtask.admits(&log));
        let Some(case) = legal else { return Ok(false) };
        let verdict = &self.best.run.verdict;
        let is_hasty = matches!(verdict, Verdict::TimeLimit { .. }) && log.is_tiny();
        let Some(run) = self.entry.reproduce(verdict, &case, is_hasty)? else { return Ok(false) };
        let earlier = std::mem::replace(&mut self.best, Failure { log, case, run });
        if !is_hasty {
            self.certain = None;
        } else if self.certain.is_none() {
            self.certain = Some(earlier);
            self.deadline = self.deadline.min(Instant::now() + LOOP_TIME);
        }
        self.progress.set_position(self.length() as u64);
        Ok(true)
    }
}

/// Every step lowers this, so shrinking ends. An edge that the fault does not need would send the
/// user after the wrong cause, so no number of events is worth one more kind of edge.
fn size<P: Shrink>(log: &Log<P>) -> (usize, usize, usize, u64, u128) {
    let edges =
        P::EDGES.iter().map(|edge| (edge.count)(log)).filter(|&count| count > 0).collect_vec();
    let operands = log.events.iter().flat_map(|&event| P::operands(event)).map(u128::from);
    (edges.len(), log.events.len(), edges.iter().sum(), P::weight(log.settings), operands.sum())
}
