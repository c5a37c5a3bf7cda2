//! How the time of a program that is too slow grows with the size of its log.

use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use crate::contract::{Generate, Log};
use crate::judging::{Failure, Judgement, Submission, Verdict};
use crate::logs::PlannedLog;

/// The smallest size is the failing one, halved so many times.
const HALVINGS: u32 = 8;
const SHOWN_SIZES: usize = 4;

/// Doubles the size until the program is out of time, so all the runs together take about twice the
/// limit. The logs have the shape of the failing one, or else are its first events.
pub fn report<P: Generate>(failure: &Failure<P>, submission: &Submission) -> Result<String> {
    let (failing, planned) = (&failure.log, failure.planned.as_ref());
    let events = failing.events.len() as u32;
    let sizes = (0..=HALVINGS).rev().map(|halvings| events >> halvings).filter(|&size| size > 0);
    let mut rows = Vec::new();
    let mut previous: Option<Duration> = None;
    for size in sizes {
        let log = match planned.and_then(|planned| planned.resized(size)) {
            Some(resized) => resized.build()?,
            None => Log { events: failing.events[..size as usize].to_vec(), ..*failing },
        };
        let Judgement { failure, usage } = submission.judge(&log.to_case()?)?;
        let Some(cpu) = usage.cpu else { return Ok(String::new()) };
        let verdict = failure.map(|failed| failed.verdict);
        if let Some(Verdict::TimeLimit { .. }) = verdict {
            let limit = submission.limits().time.as_secs_f64();
            rows.push(format!("  {size:>7} events  over {limit} s\n"));
            break;
        }
        let ratio =
            previous.replace(cpu).filter(|it| !it.is_zero()).map(|it| cpu.div_duration_f64(it));
        rows.push(format!(
            "  {size:>7} events  {:.3} s{}{}\n",
            cpu.as_secs_f64(),
            ratio.map(|ratio| format!("  {ratio:.1} times as long")).unwrap_or_default(),
            verdict.as_ref().map(|it| format!("  ({})", it.name())).unwrap_or_default()
        ));
        if let Some(Verdict::Idle) = verdict {
            break;
        }
    }
    let logs = match planned.and_then(PlannedLog::shape) {
        Some(shape) => format!("logs of the shape {}", shape.name),
        None => "the first events of this log".to_owned(),
    };
    Ok(format!("growth:  its CPU time on {logs}\n{}", rows.iter().tail(SHOWN_SIZES).join("")))
}
