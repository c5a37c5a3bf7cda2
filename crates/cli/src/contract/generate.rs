//! The trait for generating logs. A *shape* is a named way to build a legal log, aimed at one weakness.

use std::fmt::Display;

use anyhow::{Context, Result};
use itertools::Itertools;

use super::{Log, Statement, Subtask};
use crate::dice::Dice;
use crate::text::escaped;

pub trait Generate: Statement {
    type Recipe: Sync;
    /// What one of the [`fullest_logs`](Self::fullest_logs) holds.
    type Extreme: Display + Copy + Send + Sync;

    /// The first is the default, and fits every subtask.
    const SHAPES: &'static [Shape<Self>];
    /// The set that `pack` writes and `score` runs: for each subtask, the shapes of its tests.
    const TESTS: &'static [&'static [&'static str]];
    /// The statement's samples, each with the subtask that it ends.
    const SAMPLES: &'static [(usize, &'static str)];

    /// Why a recipe cannot be followed within `rules`, if it cannot.
    fn conflict(recipe: &Self::Recipe, rules: Self::Rules) -> Option<&'static str>;

    /// A legal log of exactly `size` events, at least 1, for a recipe without a conflict.
    fn build(recipe: &Self::Recipe, rules: Self::Rules, size: u32, dice: Dice) -> Log<Self>;

    /// Plain logs that each take some count to the very most that a subtask allows, and so reach
    /// the last element of an array that is sized by it. Each comes with what it holds.
    /// Those that break another rule of the subtask are for the caller to leave out.
    fn fullest_logs(subtask: &Subtask<Self>) -> Vec<(Self::Extreme, Log<Self>)>;
}

pub struct Shape<P: Generate> {
    pub name: &'static str,
    /// The weakness that it targets.
    pub target: &'static str,
    pub recipe: P::Recipe,
}

impl<P: Generate> Shape<P> {
    pub fn named(name: &str) -> Result<&'static Self> {
        P::SHAPES.iter().find(|shape| shape.name == name).with_context(|| {
            let names = P::SHAPES.iter().map(|shape| shape.name).join(", ");
            format!("there is no shape \"{}\": {} has {names}", escaped(name), P::NAME)
        })
    }

    pub fn conflict(&self, subtask: &Subtask<P>) -> Option<&'static str> {
        P::conflict(&self.recipe, subtask.rules)
    }

    pub fn build(&self, subtask: &Subtask<P>, size: u32, seed: u64) -> Log<P> {
        P::build(&self.recipe, subtask.rules, size, Dice::new(seed))
    }
}
