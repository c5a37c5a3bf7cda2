//! How one program does on a test set: a row for each subtask.

use anyhow::Result;
use indicatif::ProgressBar;

use crate::contract::Generate;
use crate::judging::{FailedRun, Failure, Judgement, Submission, Verdict};
use crate::logs::{Group, Test};
use crate::process::Usage;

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

    /// Gives the row at that `index` its final verdict. The rows are settled in order.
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
                progress.inc((self.group.tests.len() - self.passed) as u64);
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

    pub fn line(&self) -> String {
        let Usage { cpu, bytes, .. } =
            self.failure.iter().fold(self.usage, |most, it| most.max(it.1));
        let unknown = || "unknown".to_owned();
        line([
            &self.group.number.to_string(),
            &P::restriction(self.group.subtask),
            self.verdict().map_or("accepted", Verdict::name),
            &cpu.map_or_else(unknown, |cpu| format!("{:.3} s", cpu.as_secs_f64())),
            &bytes.map_or_else(unknown, |bytes| format!("{:.1} MiB", bytes as f64 / 1048576.0)),
            &format!("{}/{}", self.points(), self.group.points),
        ])
    }
}

pub fn heading() -> String {
    line(["subtask", "restriction", "verdict", "CPU time", "memory", "points"])
}

fn line([subtask, restriction, verdict, time, memory, points]: [&str; 6]) -> String {
    format!("{subtask:<9}{restriction:<22}{verdict:<13}{time:>9}{memory:>12}{points:>8}\n")
}
