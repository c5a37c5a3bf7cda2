//! Plans which logs to make. It plans the test set of a seed, which `pack` writes and `score` runs, and
//! the cases of `stress`.

mod planned;
mod schedule;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow};

pub use self::planned::PlannedLog;
pub use self::schedule::Schedule;
use crate::case::Case;
use crate::contract::{Generate, Shape, Subtask};
use crate::dice::Dice;
use crate::text::shown;

/// A subtask with its tests.
pub struct Group<P: Generate> {
    pub number: usize,
    pub subtask: &'static Subtask<P>,
    pub points: u32,
    pub tests: Vec<Test<P>>,
}

#[derive(Clone)]
pub struct Test<P: Generate> {
    /// The name of its files, without an extension.
    pub name: String,
    pub log: PlannedLog<P>,
    /// Its clones share this.
    case: Arc<OnceLock<Result<Case>>>,
}

impl<P: Generate> Test<P> {
    /// One whose `case` has been read from the file at `path`, and from its answers.
    pub fn stored(path: PathBuf, case: Case) -> Self {
        let name = shown(path.file_stem().unwrap_or_default().as_ref());
        Self { name, log: PlannedLog::File(path), case: Arc::new(Ok(case).into()) }
    }

    /// One that has no files.
    fn planned(log: PlannedLog<P>) -> Self {
        Self { name: String::new(), log, case: Arc::default() }
    }

    /// It is made when it is first needed, and kept for every other program.
    pub fn case(&self) -> Result<&Case> {
        let case = self.case.get_or_init(|| self.log.build()?.to_case());
        case.as_ref().map_err(|error| anyhow!("{error:#}"))
    }
}

/// The tests of every subtask, or of the `only` one. None is built yet.
pub fn test_set<P: Generate>(seed: u64, only: Option<usize>) -> Result<Vec<Group<P>>> {
    let (mut dice, mut count, mut set) = (Dice::new(seed), 0, Vec::new());
    for (number, (subtask, shapes)) in (1..).zip(P::SUBTASKS.iter().zip(P::TESTS)) {
        let mut logs = Vec::new();
        for shape in *shapes {
            let (shape, size, seed) = (Shape::named(shape)?, subtask.most_events, dice.seed());
            logs.push(PlannedLog::Shape { shape, subtask: Some(number), size, seed });
        }
        let samples = (1..).zip(P::SAMPLES).filter(|(_, (home, _))| *home == number);
        logs.extend(samples.map(|(number, &(_, text))| PlannedLog::Sample { number, text }));
        let tests = logs.into_iter().map(|log| {
            count += 1;
            Test { name: format!("{}{count:03}", P::NAME), log, case: Arc::default() }
        });
        set.push(Group { number, subtask, points: subtask.points, tests: tests.collect() });
    }
    set.retain(|group| only.is_none_or(|number| number == group.number));
    Ok(set)
}

pub fn count_tests<P: Generate>(set: &[Group<P>]) -> usize {
    set.iter().map(|group| group.tests.len()).sum()
}

/// Makes the cases of the `tests`, in order, until it `must_stop`.
pub fn make_ahead<'a, P: Generate>(
    tests: impl Iterator<Item = &'a Test<P>>,
    must_stop: &AtomicBool,
) {
    tests.take_while(|_| !must_stop.load(Ordering::Relaxed)).for_each(|test| drop(test.case()));
}
