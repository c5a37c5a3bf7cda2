//! The search for a log on which a program fails.

use std::sync::mpsc;
use std::thread;

use anyhow::Result;

use super::schedule;
use super::shrink::Failure;
use crate::case::Case;
use crate::commands::submission::{Judgement, Submission};
use crate::contract::{Generate, Log, Shrink, Subtask};
use crate::diagnosis::Check;
use crate::logs::PlannedLog;
use crate::runner::Runner;
use crate::streams::progress_bar;
use crate::text::counted;

pub enum Found<P: Generate + Shrink> {
    Nothing {
        report: String,
    },
    /// The answers were all right, but the checks of memory object to what it does on this case.
    Fault {
        case: Case,
        report: String,
    },
    Failure(Origin<P>, Box<Failure<P>>),
}

/// Where a log is from.
pub struct Origin<P: Generate> {
    pub number: u32,
    pub name: String,
    pub planned: Option<PlannedLog<P>>,
}

/// Most wrong programs fail within so many cases, and have no use for the checks of memory.
const FIRST_CASES: usize = 100;

/// A log to try, with its answers.
type Next<P> = Result<(Origin<P>, Log<P>, Case)>;

/// Tries the user's own log.
pub fn given<P: Generate + Shrink>(
    submission: &mut Submission,
    twin: &mut Runner,
    name: String,
    log: Log<P>,
) -> Result<Found<P>> {
    let (checked, case) = ((name.clone(), log.clone()), log.to_case()?);
    let origin = Origin { number: 1, name, planned: None };
    search(submission, twin, 1, [Ok((origin, log, case))], || vec![checked])
}

/// Tries `count` generated logs within the subtask of that `number`.
pub fn generated<P: Generate + Shrink>(
    submission: &mut Submission,
    twin: &mut Runner,
    count: u32,
    number: Option<usize>,
    seed: u64,
) -> Result<Found<P>> {
    let subtask = Subtask::<P>::numbered(number)?;
    let checked = || {
        let random = P::SHAPES[0].build(subtask, subtask.most_events, seed);
        let logs = P::fullest_logs(subtask).into_iter().chain([("random events", random)]);
        let logs = logs.filter(|(_, log)| subtask.admits(log));
        logs.map(|(what, log)| (format!("a full-size log of {what}"), log)).collect()
    };
    let make = |(number, planned): (u32, PlannedLog<P>)| -> Next<P> {
        let log = planned.build()?;
        let case = log.to_case()?;
        Ok((Origin { number, name: planned.to_string(), planned: Some(planned) }, log, case))
    };
    // The next log is made while the program runs. Only one is, so that takes little of its time.
    let (sender, made) = mpsc::sync_channel(0);
    let planned = (1..).zip(schedule::logs::<P>(count, number, seed)?);
    thread::scope(|scope| {
        scope.spawn(move || planned.map(make).try_for_each(|next| sender.send(next).ok()));
        search(submission, twin, count, made, checked)
    })
}

/// Judges the `count` logs until one fails. If none does, the checks of memory run on the `checked`.
fn search<P: Generate + Shrink>(
    submission: &mut Submission,
    twin: &mut Runner,
    count: u32,
    logs: impl IntoIterator<Item = Next<P>>,
    checked: impl FnOnce() -> Vec<(String, Log<P>)>,
) -> Result<Found<P>> {
    let progress = progress_bar(count.into(), "cases");
    let mut slowest = None;
    let mut judge = |submission: &mut Submission, logs: &mut dyn Iterator<Item = Next<P>>| {
        for next in logs {
            let (origin, log, case) = next?;
            let Judgement { failure, usage } = submission.judge(&case)?;
            if let Some(failed) = failure {
                return Ok(Some(Found::Failure(origin, Box::new(Failure { log, case, failed }))));
            }
            slowest = slowest.take().max(usage.cpu.map(|cpu| (cpu, origin.name)));
            progress.inc(1);
        }
        anyhow::Ok(None)
    };
    let mut logs = logs.into_iter();
    let mut failure = judge(submission, &mut logs.by_ref().take(FIRST_CASES))?;
    if failure.is_none() {
        failure = submission.while_checks_are_built(twin, |it| judge(it, &mut logs))?;
    }
    if let Some(found) = failure {
        return Ok(found);
    }
    let cases = counted(count.into(), "case");

    let slowest = slowest.map_or_else(
        || "their CPU time is unknown".to_owned(),
        |(cpu, name)| format!("the slowest took {:.3} s: {name}", cpu.as_secs_f64()),
    );
    let passed = format!("passed {cases}; {slowest}\n");
    if !submission.can_check_memory() {
        return Ok(Found::Nothing { report: passed });
    }

    progress.set_message("checking its use of memory");
    let (logs, mut unfinished) = (checked(), 0);
    for (name, log) in &logs {
        let case = log.to_case()?;
        match submission.check_memory(&case)? {
            Check::Clean => {}
            Check::Unfinished => unfinished += 1,
            Check::Unavailable => {
                let report = passed + "checked: nothing, as the checks cannot be built here\n";
                return Ok(Found::Nothing { report });
            }
            Check::Faulty(found) => {
                let report = format!(
                    "the answers were right on {cases}, but the checks fail on {name}\n{found}"
                );
                return Ok(Found::Fault { case, report });
            }
        }
    }
    let logs = counted(logs.len() as u64, "log");
    let but =
        if unfinished > 0 { format!(", but {unfinished} did not finish") } else { String::new() };
    let report = format!("{passed}checked: no stray access to memory on {logs}{but}\n");
    Ok(Found::Nothing { report })
}
