//! Scores one program on a test set, or a whole class on one problem.
//!
//! A class's programs are compiled and run in parallel, so one may take time, memory or disk space from
//! another. Therefore only a pass counts in that phase. Every failure is tried again afterwards, while
//! nothing else runs.

mod class;
mod entry;
mod leftovers;
mod scorecard;

use anyhow::Result;
use indicatif::ProgressIterator;

pub use self::class::{Class, Contestant, Layout};
use self::entry::Entry;
pub use self::entry::{FirstFailure, Mark, Obstacle, Outcome};
pub use self::scorecard::{FailedTest, Scorecard, SubtaskResult};
use crate::contest::Task;
use crate::contract::{Generate, Shrink};
use crate::errors::Counted;
use crate::languages::ForAClass;
use crate::streams::{interrupt, progress_bar};
use crate::workers::side_by_side;

/// A problem, with a mark for each contestant of the class, in its order.
pub struct Column {
    pub problem: &'static str,
    /// The number of each, and its points.
    pub subtasks: Vec<(usize, u32)>,
    pub marks: Vec<Mark>,
}

/// If it `examines`, each contestant's first failure is shrunk and diagnosed too.
pub fn mark<P: Generate + Shrink>(
    class: &Class,
    task: &Task<P>,
    builds: &ForAClass,
    examines: bool,
) -> Result<Column> {
    let progress = |counted: Counted| progress_bar(class.contestants.len(), counted);
    let mut entries = side_by_side(
        class.contestants.iter().collect(),
        &progress(Counted::Contestants),
        |contestant| {
            let mut entry = Entry::new(contestant, class, task, builds);
            entry.run_beside_others();
            Ok(entry)
        },
    )?;
    for entry in entries.iter_mut().progress_with(progress(Counted::ContestantsAlone)) {
        entry.run_alone(class, builds);
        interrupt::check()?;
    }
    let marks =
        side_by_side(entries, &progress(Counted::Reports), |entry| entry.into_mark(examines))?;
    let subtasks = task.set.iter().map(|group| (group.number, group.points)).collect();
    Ok(Column { problem: P::NAME, subtasks, marks })
}
