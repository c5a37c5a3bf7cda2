//! Which cases a run tries: many tiny ones, where most bugs show, then larger, then full size.

use itertools::Itertools;

use crate::problems::problem::Log;
use crate::problems::shape::{Generate, Shape};
use crate::problems::statement::Subtask;
use crate::support::dice::Dice;

const TINY: u32 = 60;
const MEDIUM: u32 = 3000;

/// A case, as the arguments that make `gen` print it.
pub struct Order<P: Generate> {
    shape: &'static Shape<P>,
    subtask: Option<usize>,
    size: u32,
    seed: u64,
}

impl<P: Generate> Order<P> {
    pub fn build(&self) -> anyhow::Result<Log<P>> {
        Ok(self.shape.build(Subtask::numbered(self.subtask)?, self.size, self.seed))
    }

    pub fn command(&self) -> String {
        let Self { shape, size, seed, .. } = self;
        let subtask =
            self.subtask.map_or_else(String::new, |number| format!(" --subtask {number}"));
        format!("cli gen {} --shape {} --size {size} --seed {seed}{subtask}", P::NAME, shape.name)
    }
}

/// `count` cases within `subtask`, whose number is `number`. The shapes take turns.
pub fn orders<P: Generate>(
    count: u32,
    subtask: &'static Subtask<P>,
    number: Option<usize>,
    mut dice: Dice,
) -> impl Iterator<Item = Order<P>> {
    let shapes = P::SHAPES.iter().filter(|shape| shape.conflict(subtask).is_none()).collect_vec();
    let full = count.div_ceil(10).min(shapes.len() as u32).min(count - 1);
    let tiny = (count - full) - (count - full) / 4;
    (0..count).zip(shapes.into_iter().cycle()).map(move |(index, shape)| {
        let is_full = index >= count - full;
        let size = if is_full {
            subtask.most_events
        } else if index < tiny {
            dice.between32(1, 8 + (u64::from(TINY) * u64::from(index) / u64::from(tiny)) as u32)
        } else {
            let most = MEDIUM >> dice.between32(0, 4);
            dice.between32(most / 2, most)
        };
        // Other subtasks bring other values: T = 0, say, or small node numbers.
        let other = dice.index(P::SUBTASKS.len());
        let borrowed = !is_full && shape.conflict(&P::SUBTASKS[other]).is_none();
        let subtask = number.or((borrowed && dice.chance(2, 3)).then_some(other + 1));
        Order { shape, subtask, size, seed: dice.seed() >> 32 }
    })
}
