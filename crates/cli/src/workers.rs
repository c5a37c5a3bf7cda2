//! Work on many things, on several threads.

use std::num::NonZero;
use std::sync::Mutex;
use std::thread;

use anyhow::Result;
use itertools::Itertools;

use crate::errors::Counted;
use crate::streams::{interrupt, progress_bar};

/// Each may run a program that takes all of the memory limit.
const MOST_WORKERS: usize = 4;

/// Does `work` on all `items`, which the progress bar shows as `counted`, and keeps their order. Fails
/// on Ctrl-C.
pub fn side_by_side<T: Send, U: Send>(
    items: Vec<T>,
    counted: Counted,
    work: impl Fn(T) -> Result<U> + Sync,
) -> Result<Vec<U>> {
    let progress = progress_bar(items.len(), counted);
    let mut outcomes = items.iter().map(|_| None).collect_vec();
    let queue = Mutex::new(items.into_iter().zip(&mut outcomes));
    let next = || queue.lock().ok()?.next().filter(|_| interrupt::check().is_ok());
    let workers = thread::available_parallelism().map_or(1, NonZero::get).min(MOST_WORKERS);
    let serve = || {
        while let Some((item, outcome)) = next() {
            *outcome = Some(work(item));
            progress.inc(1);
        }
    };
    thread::scope(|scope| {
        // This thread serves too, so the work gets done even if no other can be started.
        (1..workers).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, serve)));
        serve();
    });
    drop(queue);
    interrupt::check()?;
    outcomes.into_iter().flatten().collect()
}
