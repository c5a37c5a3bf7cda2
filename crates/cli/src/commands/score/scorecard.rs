//! How one program does on a test set: a row for each subtask.

use anyhow::Result;
use indicatif::ProgressBar;

use crate::contract::Generate;
use crate::judging::{FailedRun, Failure, Submission, Verdict};
use crate::logs::{Group, Test};
use crate::process::Usage;

pub struct Scorecard<'a, P: Generate> {
    pub rows: Vec<Row<'a, P>>,
    /// Only the first is kept, since a run may hold tens of MiB of output.
    first_failed_run: Option<FailedRun>,
}

pub struct Row<'a, P: Generate> {
    pub group: &'a Group<P>,
    /// The largest time and memory of the tests that were run.
    usage: Usage,
    pub failure: Option<(&'a Test<P>, Verdict)>,
}

pub struct FailedTest<'a, P: Generate> {
    pub group: &'a Group<P>,
    pub test: &'a Test<P>,
    pub failure: Failure<P>,
}

impl<'a, P: Generate> Scorecard<'a, P> {
    pub fn new() -> Self {
        Self { rows: Vec::new(), first_failed_run: None }
    }

    pub fn push(&mut self, row: Row<'a, P>, failed: Option<FailedRun>) {
        self.rows.push(row);
        self.first_failed_run = self.first_failed_run.take().or(failed);
    }

    pub fn score(&self) -> u32 {
        self.rows.iter().map(Row::points).sum()
    }

    /// The first test that failed, with its subtask and all that is needed to examine it.
    pub fn take_first_failure(&mut self) -> Result<Option<FailedTest<'a, P>>> {
        let first = self.rows.iter().find_map(|row| Some((row.group, row.failure.as_ref()?.0)));
        let Some(((group, test), failed)) = first.zip(self.first_failed_run.take()) else {
            return Ok(None);
        };
        let (log, planned, case) = (test.log.build()?, test.log.clone(), test.case()?.clone());
        let failure = Failure { log, planned: Some(planned), case, failed };
        Ok(Some(FailedTest { group, test, failure }))
    }
}

impl<'a, P: Generate> Row<'a, P> {
    /// Runs a subtask's tests up to the first that fails, and returns that run too.
    pub fn judge(
        group: &'a Group<P>,
        submission: &Submission,
        progress: &ProgressBar,
    ) -> Result<(Self, Option<FailedRun>)> {
        let mut row = Self { group, usage: Usage::default(), failure: None };
        for (passed, test) in group.tests.iter().enumerate() {
            progress.set_message(test.name.clone());
            let judgement = submission.judge(test.case()?)?;
            row.usage = row.usage.max(judgement.usage);
            if let Some(failed) = judgement.failure {
                row.failure = Some((test, failed.verdict.clone()));
                progress.inc((group.tests.len() - passed) as u64);
                return Ok((row, Some(failed)));
            }
            progress.inc(1);
        }
        Ok((row, None))
    }

    pub fn points(&self) -> u32 {
        if self.failure.is_none() { self.group.subtask.points } else { 0 }
    }

    pub fn verdict(&self) -> Option<&Verdict> {
        self.failure.as_ref().map(|(_, verdict)| verdict)
    }

    pub fn line(&self) -> String {
        let (Usage { cpu, bytes }, unknown) = (self.usage, || "unknown".to_owned());
        line([
            &self.group.number.to_string(),
            &P::restriction(self.group.subtask),
            self.verdict().map_or("accepted", Verdict::name),
            &cpu.map_or_else(unknown, |cpu| format!("{:.3} s", cpu.as_secs_f64())),
            &bytes.map_or_else(unknown, |bytes| format!("{:.1} MiB", bytes as f64 / 1048576.0)),
            &format!("{}/{}", self.points(), self.group.subtask.points),
        ])
    }
}

pub fn heading() -> String {
    line(["subtask", "restriction", "verdict", "CPU time", "memory", "points"])
}

fn line([subtask, restriction, verdict, time, memory, points]: [&str; 6]) -> String {
    format!("{subtask:<9}{restriction:<22}{verdict:<13}{time:>9}{memory:>12}{points:>8}\n")
}
