//! The test set that `pack` writes and `score` runs.

use anyhow::Result;

use super::order::Order;
use super::shape::{Generate, Shape};
use crate::support::dice::Dice;

pub trait TestSet: Generate {
    /// For each subtask, the shapes of its tests.
    const TESTS: &'static [&'static [&'static str]];
    /// The statement's samples, each with the subtask that it ends.
    const SAMPLES: &'static [(usize, &'static str)];
}

pub struct Test<P: Generate> {
    /// The name of its files, without an extension.
    pub name: String,
    pub order: Order<P>,
}

/// The tests of each subtask. None is built yet.
pub fn tests<P: TestSet>(seed: u64) -> Result<Vec<Vec<Test<P>>>> {
    let (mut dice, mut count, mut set) = (Dice::new(seed), 0, Vec::new());
    for (number, (subtask, shapes)) in (1..).zip(P::SUBTASKS.iter().zip(P::TESTS)) {
        let mut orders = Vec::new();
        for shape in *shapes {
            let (shape, size, seed) = (Shape::named(shape)?, subtask.most_events, dice.seed());
            orders.push(Order::Shape { shape, subtask: Some(number), size, seed });
        }
        let samples = (1..).zip(P::SAMPLES).filter(|(_, (home, _))| *home == number);
        orders.extend(samples.map(|(number, &(_, text))| Order::Sample { number, text }));
        let named = orders.into_iter().map(|order| {
            count += 1;
            Test { name: format!("{}{count:03}", P::NAME), order }
        });
        set.push(named.collect());
    }
    Ok(set)
}
