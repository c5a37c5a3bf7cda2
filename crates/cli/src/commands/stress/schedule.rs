//! Which cases a run tries: many tiny ones, where most bugs show, then larger, then full size.

use anyhow::Result;
use itertools::Itertools;

use crate::contract::{Generate, Shape, Subtask};
use crate::dice::Dice;
use crate::logs::{PlannedLog, tests};

const TINY: u32 = 60;
const MEDIUM: u32 = 3000;

/// `count` cases within the subtask of that `number`. The shapes take turns.
pub fn logs<P: Generate>(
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
    let set = tests::<P>(seed)?.into_iter().enumerate().rev();
    let set = set.filter(|(index, _)| number.is_none_or(|number| number == index + 1));
    let mut logs = set.flat_map(|(_, tests)| tests).map(|test| test.log).collect_vec();
    let size = Subtask::<P>::numbered(number)?.most_events;
    for &shape in shapes {
        if logs.iter().filter_map(PlannedLog::shape).all(|used| used.name != shape.name) {
            logs.push(PlannedLog::Shape { shape, subtask: number, size, seed });
        }
    }
    Ok(logs)
}
