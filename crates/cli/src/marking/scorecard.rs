//! Records one program's results on a test set, with a row for each subtask.

use anyhow::Result;
use indicatif::ProgressBar;

use crate::contract::Generate;
use crate::failures::Failure;
use crate::judging::{FailedRun, Judgement, Submission, Verdict};
use crate::process::Usage;
use crate::sets::{Group, Test};
use crate::workers;

pub struct Scorecard<'a, P: Generate> {
    pub rows: Vec<Row<'a, P>>,
    /// Only the first is kept, since a run may hold tens of MiB of output.
    first_failed_run: Option<FailedRun>,
}

pub struct Row<'a, P: Generate> {
    pub group: &'a Group<P>,
    /// How many of its tests have passed, and the largest time and memory among those.
    passed: usize,
    usage: Usage,
    /// How the next one failed, if it has.
    failure: Option<(Verdict, Usage)>,
}

/// A row that has been settled.
pub struct SubtaskResult {
    pub number: usize,
    pub restrictions: Vec<String>,
    /// The test that failed, and how.
    pub failure: Option<(String, Verdict)>,
    /// The largest time and memory of the tests that were run.
    pub usage: Usage,
    pub points: u32,
    pub at_stake: u32,
}

pub struct FailedTest<'a, P: Generate> {
    /// Of its row.
    pub index: usize,
    pub group: &'a Group<P>,
    pub test: &'a Test<P>,
    pub failure: Failure<P>,
}

impl<'a, P: Generate> Scorecard<'a, P> {
    pub fn new(set: &'a [Group<P>]) -> Self {
        let rows = set.iter().map(|group| Row {
            group,
            passed: 0,
            usage: Usage::default(),
            failure: None,
        });
        Self { rows: rows.collect(), first_failed_run: None }
    }

    /// Passes as many tests as it can, with several subtasks running at once. It gives up at a run
    /// that is out of time, as those cost too much to be made twice.
    pub fn pass_side_by_side(
        &mut self,
        submission: &Submission,
        progress: &ProgressBar,
    ) -> Result<()> {
        if submission.most_at_once() == 1 {
            return Ok(());
        }
        let gives_up = |row: &mut Row<P>| {
            row.go_on(submission, progress).is_err() || row.verdict().is_some_and(Verdict::is_late)
        };
        // The last subtasks have the most tests, so the cores end at about the same time this way.
        workers::until(
            submission.most_at_once(),
            self.rows.iter_mut().rev().collect(),
            gives_up,
            |&it| it,
        )
        .map(drop)
    }

    /// Gives the row at that `index` its final verdict, with nothing else running. The rows are settled in order.
    pub fn settle(
        &mut self,
        index: usize,
        submission: &Submission,
        progress: &ProgressBar,
    ) -> Result<()> {
        let failed = self.rows[index].go_on(submission, progress)?;
        self.first_failed_run = self.first_failed_run.take().or(failed);
        Ok(())
    }

    pub fn score(&self) -> u32 {
        self.rows.iter().map(Row::points).sum()
    }

    /// The first test that failed, with its subtask and all that is needed to examine it.
    pub fn take_first_failure(&mut self) -> Result<Option<FailedTest<'a, P>>> {
        let first = self
            .rows
            .iter()
            .enumerate()
            .find_map(|(index, row)| Some((index, row.group, row.failed_test()?)));
        let Some(((index, group, test), failed)) = first.zip(self.first_failed_run.take()) else {
            return Ok(None);
        };
        let (log, planned, case) = (test.log.build()?, test.log.clone(), test.case()?.clone());
        let failure = Failure { log, planned: Some(planned), case, failed };
        Ok(Some(FailedTest { index, group, test, failure }))
    }
}

impl<'a, P: Generate> Row<'a, P> {
    /// Runs the tests that have not passed yet, up to the first that fails, and returns that run.
    pub fn go_on(
        &mut self,
        submission: &Submission,
        progress: &ProgressBar,
    ) -> Result<Option<FailedRun>> {
        self.failure = None;
        while let Some(test) = self.group.tests.get(self.passed) {
            progress.set_message(test.name.clone());
            let Judgement { failure, usage } = submission.judge(test.case()?)?;
            if let Some(failed) = failure {
                self.failure = Some((failed.verdict.clone(), usage));
                return Ok(Some(failed));
            }
            (self.passed, self.usage) = (self.passed + 1, self.usage.max(usage));
            progress.inc(1);
        }
        Ok(None)
    }

    pub fn points(&self) -> u32 {
        if self.passed == self.group.tests.len() { self.group.points } else { 0 }
    }

    pub fn verdict(&self) -> Option<&Verdict> {
        self.failure.as_ref().map(|(verdict, _)| verdict)
    }

    pub fn failed_test(&self) -> Option<&'a Test<P>> {
        self.failure.as_ref().map(|_| &self.group.tests[self.passed])
    }

    pub fn result(&self) -> SubtaskResult {
        SubtaskResult {
            number: self.group.number,
            restrictions: P::restrictions(self.group.subtask)
                .iter()
                .map(ToString::to_string)
                .collect(),
            failure: self.failed_test().map(|test| test.name.clone()).zip(self.verdict().cloned()),
            usage: self.failure.iter().fold(self.usage, |most, it| most.max(it.1)),
            points: self.points(),
            at_stake: self.group.points,
        }
    }
}
