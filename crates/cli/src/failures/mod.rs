//! A failure is a log on which a program fails. This module shrinks and diagnoses one.

mod shrink;

use std::sync::OnceLock;

use anyhow::Result;

pub use self::shrink::{Shrinking, shrink};
use crate::case::Case;
use crate::contract::{Generate, Log, Shrink};
use crate::diagnosis::{Diagnosis, Growth, Probes, growth};
use crate::judging::{FailedRun, Submission, Verdict};
use crate::sets::PlannedLog;
use crate::workers::meanwhile;

pub struct Failure<P: Generate> {
    pub log: Log<P>,
    /// How it was made, unless it has been shrunk.
    pub planned: Option<PlannedLog<P>>,
    pub case: Case,
    pub failed: FailedRun,
}

impl<P: Generate + Shrink> Failure<P> {
    /// Only a source has `probes`.
    pub fn diagnose(&self, submission: &Submission, probes: Option<&Probes>) -> Diagnosis {
        let (size, growth) = (self.log.size(), OnceLock::new());
        let measure = || self.growth(submission).unwrap_or_default();
        // Only the checks can tell a slow program from an endless recursion, but they take longer.
        let may_be_slow =
            matches!(self.failed.verdict, Verdict::TimeLimit { .. }) && !size.is_tiny();
        let mut diagnosis = meanwhile(
            |_| drop(growth.set(may_be_slow.then(measure).flatten())),
            || Diagnosis::of(&self.case, size, &self.failed, submission, probes),
        );
        if diagnosis.is_too_slow() {
            diagnosis.growth = growth.into_inner().unwrap_or_else(measure);
        }
        diagnosis
    }

    /// On logs of the same shape, or else on the first events of this one.
    fn growth(&self, submission: &Submission) -> Result<Option<Growth>> {
        let (failing, planned) = (&self.log, self.planned.as_ref());
        let case_of = |size: u32| match planned.and_then(|planned| planned.resized(size)) {
            Some(resized) => resized.build()?.to_case(),
            None => {
                Log::<P> { events: failing.events[..size as usize].to_vec(), ..*failing }.to_case()
            }
        };
        let shape = planned.and_then(PlannedLog::shape).map(|shape| shape.name);
        growth::measure(failing.events.len() as u32, shape, case_of, submission)
    }
}
