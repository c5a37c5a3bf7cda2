//! Measures how a slow program's time grows with the size of the log.

use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use crate::case::Case;
use crate::judging::{Judgement, Submission};

/// The smallest size is the failing one, halved so many times.
const HALVINGS: u32 = 8;
const SHOWN_SIZES: usize = 3;
/// With fewer events than this, their number is not what takes the time.
const FEWEST_EVENTS: u32 = 1000;
/// A shorter time is mostly the program's start and the clock's grain.
const NOISE: Duration = Duration::from_millis(20);

pub struct Growth {
    /// The shape of the logs, or `None` if they are the first events of the failing one.
    pub shape: Option<&'static str>,
    /// Doubling numbers of events, each with its CPU time.
    pub times: Vec<(u32, Duration)>,
    /// The events of the log on which it was out of time.
    pub too_large: u32,
    pub limit: Duration,
}

/// Doubles the size up to the `events` of the failing log, until the next run would take much
/// of the limit. Gives `None` if their times say nothing.
pub fn measure(
    events: u32,
    shape: Option<&'static str>,
    case_of: impl Fn(u32) -> Result<Case>,
    submission: &Submission,
) -> Result<Option<Growth>> {
    let sizes = (1..=HALVINGS).rev().map(|halvings| events >> halvings);
    let (mut times, limit) = (Vec::new(), submission.limits().time);
    for size in sizes.filter(|&size| size >= FEWEST_EVENTS) {
        let Judgement { failure, usage } = submission.judge(&case_of(size)?)?;
        let Some(cpu) = usage.cpu else { return Ok(None) };
        match failure {
            // This run may have had company, so it is not told as out of time.
            Some(failed) if failed.verdict.is_late() => break,
            // A run that fails in another way has not done all its work.
            Some(_) => times.clear(),
            None if cpu < NOISE => times.clear(),
            None => times.push((size, cpu)),
        }
        if times.len() >= 2 && cpu > limit / 8 {
            break;
        }
    }
    let times = times.into_iter().tail(SHOWN_SIZES).collect_vec();
    Ok((times.len() >= 2).then_some(Growth { shape, times, too_large: events, limit }))
}
