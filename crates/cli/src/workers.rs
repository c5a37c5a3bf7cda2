//! The pool of threads that `stress`, `score` and `mark` run programs on.
//!
//! Programs that run at the same time compete for time, memory and disk. For example, a program's CPU
//! time may treble while another fills the memory. So if a run here exceeds the time limit, the caller
//! must repeat it alone.

use std::num::NonZero;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use anyhow::Result;
use indicatif::ProgressBar;
use itertools::Itertools;

use crate::streams::interrupt;

/// Each may run a program that takes all of the memory limit.
const MOST_WORKERS: usize = 8;

/// One for each core.
pub fn count() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get).min(MOST_WORKERS)
}

/// Does `work` on all `items`, and keeps their order. Fails on Ctrl-C.
pub fn side_by_side<T: Send, U: Send>(
    items: Vec<T>,
    progress: &ProgressBar,
    work: impl Fn(T) -> Result<U> + Sync,
) -> Result<Vec<U>> {
    let work = |item: T| work(item).inspect(|_| progress.inc(1));
    until(count(), items, work, Result::is_err)?.into_iter().collect()
}

/// Starts `work` on the `items` in order, on so many `workers`, until an outcome `is_the_last`.
/// Returns the outcomes up to the first such, so they do not depend on which ended first. Fails on
/// Ctrl-C.
pub fn until<T: Send, U: Send>(
    workers: usize,
    items: Vec<T>,
    work: impl Fn(T) -> U + Sync,
    is_the_last: impl Fn(&U) -> bool + Sync,
) -> Result<Vec<U>> {
    let (mut outcomes, has_ended) =
        (items.iter().map(|_| None).collect_vec(), AtomicBool::new(false));
    let queue = Mutex::new(items.into_iter().zip(&mut outcomes));
    let may_go_on = || !has_ended.load(Ordering::Relaxed) && interrupt::check().is_ok();
    let next = || queue.lock().ok().filter(|_| may_go_on())?.next();
    let serve = || {
        while let Some((item, outcome)) = next() {
            has_ended.fetch_or(is_the_last(outcome.insert(work(item))), Ordering::Relaxed);
        }
    };
    with_helpers(workers - 1, &serve, &mut &serve);
    drop(queue);
    interrupt::check()?;
    Ok(outcomes
        .into_iter()
        .flatten()
        .take_while_inclusive(|outcome| !is_the_last(outcome))
        .collect())
}

/// Does `main`, and meanwhile `aside` if there is a core for it. That may be left undone, and is
/// told by its flag when `main` has ended.
pub fn meanwhile<T>(aside: impl Fn(&AtomicBool) + Sync, main: impl FnOnce() -> T) -> T {
    let (has_ended, mut main, mut outcome) = (AtomicBool::new(false), Some(main), None);
    with_helpers(usize::from(count() > 1), &|| aside(&has_ended), &mut || {
        outcome = main.take().map(|main| main());
        has_ended.store(true, Ordering::Relaxed);
    });
    outcome.expect("the main work is always done")
}

/// Calls `main` on this thread, and `help` on as many of so many `helpers` as can be started. It is
/// not generic, because each copy of the code that starts a thread would lengthen the first build.
fn with_helpers(helpers: usize, help: &(dyn Fn() + Sync), main: &mut dyn FnMut()) {
    thread::scope(|scope| {
        (0..helpers).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, help)));
        main();
    });
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn the_outcomes_end_at_the_first_failure_even_if_a_later_one_comes_sooner() {
        // Item 1 fails only once item 3 has, which one worker can reach only after item 2.
        let meeting = Barrier::new(2);
        let work = |item: u32| {
            if item % 2 == 1 {
                meeting.wait();
            }
            item
        };
        let outcomes = until(2, Vec::from_iter(0..99), work, |item| item % 2 == 1);
        assert_eq!(outcomes.unwrap(), [0, 1]);
    }
}
