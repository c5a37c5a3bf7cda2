//! Shapes: named ways to build a legal log, each aimed at one weakness.

use anyhow::{Context, Result};
use itertools::Itertools;

use super::problem::Log;
use super::statement::{Statement, Subtask};
use crate::support::dice::Dice;
use crate::support::text::escaped;

pub trait Generate: Statement {
    type Recipe;

    /// The first is the default, and fits every subtask.
    const SHAPES: &'static [Shape<Self>];

    /// Why a recipe cannot be followed within `limits`, if it cannot.
    fn conflict(recipe: &Self::Recipe, limits: Self::Limits) -> Option<&'static str>;

    /// A legal log of exactly `size` events, at least 1, for a recipe without a conflict.
    fn build(recipe: &Self::Recipe, limits: Self::Limits, size: u32, dice: Dice) -> Log<Self>;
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
        P::conflict(&self.recipe, subtask.limits)
    }

    pub fn build(&self, subtask: &Subtask<P>, size: u32, seed: u64) -> Log<P> {
        P::build(&self.recipe, subtask.limits, size, Dice::new(seed))
    }
}
