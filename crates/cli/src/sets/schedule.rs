//! Chooses the cases of `stress`. It starts with many tiny ones, on which most bugs show, and ends with
//! full-size ones.

use anyhow::Result;
use itertools::Itertools;

use super::{PlannedLog, Test, test_set};
use crate::contract::{Generate, Log, Shape, Subtask};
use crate::dice::Dice;

const TINY: u32 = 60;
const MEDIUM: u32 = 3000;

pub enum Schedule<P: Generate> {
    /// The user's own log.
    Given { name: String, log: Log<P> },
    /// So many logs within the subtask of that number.
    Generated { count: u32, subtask: Option<usize>, seed: u64 },
}

impl<P: Generate> Schedule<P> {
    pub fn cases(&self) -> Result<Vec<Test<P>>> {
        Ok(match *self {
            Self::Given { ref name, ref log } => {
                vec![Test::planned(PlannedLog::Given(name.clone(), log.clone()))]
            }
            Self::Generated { count, subtask, seed } => {
                plan(count, subtask, seed)?.map(Test::planned).collect()
            }
        })
    }

    /// The logs for the checks of memory: those that reach a bound exactly, and then one of every
    /// shape at full size, since nobody can foresee what a program counts. Where one of the `cases`
    /// will do, it is not made again.
    pub fn logs_to_check(&self, subtask: &Subtask<P>, cases: &[Test<P>]) -> Vec<Test<P>> {
        let &Self::Generated { subtask: number, seed, .. } = self else { return cases.to_vec() };
        let fullest = P::fullest_logs(subtask).into_iter().filter(|(_, log)| subtask.admits(log));
        let fullest =
            fullest.map(|(extreme, log)| Test::planned(PlannedLog::Fullest(extreme, log)));
        let (size, last) = (subtask.most_events, P::SUBTASKS.len());
        // The last subtask allows the most of everything, so it stands for none.
        let is_full = |case: &Test<P>, name: &str| match case.log {
            PlannedLog::Shape { shape, subtask, size: events, .. } => {
                (shape.name, events, subtask.unwrap_or(last))
                    == (name, size, number.unwrap_or(last))
            }
            _ => false,
        };
        let shapes = P::SHAPES.iter().filter(|shape| shape.conflict(subtask).is_none());
        let shaped =
            shapes.map(|shape| match cases.iter().find(|case| is_full(case, shape.name)) {
                Some(case) => case.clone(),
                None => Test::planned(PlannedLog::Shape { shape, subtask: number, size, seed }),
            });
        fullest.chain(shaped).collect()
    }
}

/// `count` cases within the subtask of that `number`. The shapes take turns.
fn plan<P: Generate>(
    count: u32,
    number: Option<usize>,
    seed: u64,
) -> Result<impl Iterator<Item = PlannedLog<P>>> {
    let subtask = Subtask::<P>::numbered(number)?;
    let shapes = P::SHAPES.iter().filter(|shape| shape.conflict(subtask).is_none()).collect_vec();
    let mut last = closing_logs(&shapes, number, seed)?;
    last.truncate(count.div_ceil(10).min(count - 1) as usize);

    let (mut dice, small) = (Dice::new(seed), count - last.len() as u32);
    let tiny = small - small / 4;
    let first = (0..small).zip(shapes.into_iter().cycle()).map(move |(index, shape)| {
        let size = if index < tiny {
            dice.between32(1, 8 + (u64::from(TINY) * u64::from(index) / u64::from(tiny)) as u32)
        } else {
            let most = MEDIUM >> dice.between32(0, 4);
            dice.between32(most / 2, most)
        };
        // Other subtasks bring other values: T = 0, say, or small node numbers.
        let other = dice.index(P::SUBTASKS.len());
        let borrowed = shape.conflict(&P::SUBTASKS[other]).is_none() && dice.chance(2, 3);
        let subtask = number.or(borrowed.then_some(other + 1));
        PlannedLog::Shape { shape, subtask, size, seed: dice.seed() >> 32 }
    });
    Ok(first.chain(last))
}

/// The tests that `score` runs for this seed, so that `stress` finds whatever that does. Then each
/// shape that they leave out, at full size.
fn closing_logs<P: Generate>(
    shapes: &[&'static Shape<P>],
    number: Option<usize>,
    seed: u64,
) -> Result<Vec<PlannedLog<P>>> {
    // A short run has room for only the first, so the least restricted subtask leads.
    let set = test_set::<P>(seed, number)?.into_iter().rev();
    let mut logs = set.flat_map(|group| group.tests).map(|test| test.log).collect_vec();
    let size = Subtask::<P>::numbered(number)?.most_events;
    for &shape in shapes {
        if logs.iter().filter_map(PlannedLog::shape).all(|used| used.name != shape.name) {
            logs.push(PlannedLog::Shape { shape, subtask: number, size, seed });
        }
    }
    Ok(logs)
}
