//! Relay's shapes: each is a plan for the roster and a choice of values.

use relay_core::MAX_VALUE;

use super::builder::{Builder, Reach};
use super::plans::{self, FAIR, Mix, PROBING, USUAL};
use super::statement::{Limits, Special};
use super::values::{LARGE_PRIME, Values};
use super::{Relay, extremes};
use crate::problems::problem::Log;
use crate::problems::shape::{Generate, Shape};
use crate::support::dice::Dice;

pub struct Recipe {
    plan: Plan,
    values: Values,
}

#[derive(Clone, Copy)]
enum Plan {
    Mix(Mix),
    /// One that fits any subtask.
    Anywhere(fn(&mut Builder)),
    /// One that joins and drops as it sees fit, and can do without the drops.
    Joins(fn(&mut Builder)),
    /// One that is made of drops.
    Drops(fn(&mut Builder)),
}

const BORDERS: Values = Values::Borders(97, 96);

const fn shape(
    name: &'static str,
    target: &'static str,
    plan: Plan,
    values: Values,
) -> Shape<Relay> {
    Shape { name, target, recipe: Recipe { plan, values } }
}

const fn plan(name: &'static str, target: &'static str, plan: Plan) -> Shape<Relay> {
    shape(name, target, plan, Values::Plain)
}

const fn mix(name: &'static str, target: &'static str, mix: Mix) -> Shape<Relay> {
    plan(name, target, Plan::Mix(mix))
}

const fn values(name: &'static str, target: &'static str, values: Values) -> Shape<Relay> {
    shape(name, target, Plan::Mix(PROBING), values)
}

impl Generate for Relay {
    type Recipe = Recipe;

    const SHAPES: &'static [Shape<Self>] = &[
        mix("random", "walking a range runner by runner", USUAL),
        mix("no-drops", "unbalanced trees, on one long path", Mix { joins: 33, drops: 0, ..USUAL }),
        mix("no-scaling", "slow sums", Mix { joins: 35, drops: 15, scaling: false, ..USUAL }),
        mix("churn", "mixing up dropped runners", Mix { joins: 25, drops: 25, ..USUAL }),
        mix("short-ranges", "slow search for a rank", Mix { reach: Reach::Short, ..USUAL }),
        plan("binary", "the most heavy chains on a path", Plan::Drops(|log| plans::binary(log, 1))),
        plan(
            "binary-long",
            "many heavy chains, each of them long",
            Plan::Drops(|log| plans::binary(log, 40)),
        ),
        plan("stairs", "chains chosen by height, not by size", Plan::Drops(plans::stairs)),
        plan("seesaw", "rebuilding as the size crosses a power of two", Plan::Drops(plans::seesaw)),
        plan("deep", "recursion as deep as the roster", Plan::Joins(plans::deep)),
        plan("refill", "a roster that empties and fills again", Plan::Drops(plans::refill)),
        mix("same-day", "no support for s = t", Mix { same_day: 60, ..PROBING }),
        values("big-values", "x and y left unreduced, at or above p", Values::AboveModulus),
        values("multiples", "a multiple of p taken for a drop", Values::Multiples),
        values("zero-factors", "y = 0 taken for no factor, or inverted", Values::ZeroFactors),
        values("tiny-modulus", "arithmetic that assumes a large p", Values::TinyModulus),
        values("even-modulus", "Montgomery form", Values::EvenModulus),
        values("composite-modulus", "modular inverses", Values::CompositeModulus),
        values("huge-modulus", "32-bit overflow, with p near 2^30", Values::HugeModulus),
        values("borders", "x and y next to 2^k and to multiples of p", BORDERS),
        shape(
            "tall",
            "arrays and lifting tables too small for the roster",
            Plan::Joins(extremes::tall),
            Values::Lean(MAX_VALUE - 1),
        ),
        shape(
            "asking",
            "buffers too small for the answers",
            Plan::Anywhere(extremes::asking),
            Values::Fair(MAX_VALUE),
        ),
        shape(
            "wordy",
            "buffers too small for the input, and slow products",
            Plan::Joins(extremes::wordy),
            Values::Fair(LARGE_PRIME),
        ),
        shape(
            "restless",
            "arrays too small for the joins and drops",
            Plan::Mix(Mix { joins: 48, drops: 47, ..FAIR }),
            Values::Lean(MAX_VALUE - 1),
        ),
        shape(
            "fork",
            "walking dropped runners, and ill-chosen heavy chains",
            Plan::Drops(extremes::fork),
            Values::Lean(9973),
        ),
        shape(
            "sweep",
            "splaying by single rotations",
            Plan::Joins(extremes::sweep),
            Values::Fair(LARGE_PRIME),
        ),
        shape(
            "edge-stairs",
            "s = t, x >= p and p = 2, on a path of many tall chains",
            Plan::Drops(extremes::edge_stairs),
            Values::Borders(2, 1),
        ),
        shape(
            "edge-binary",
            "s = t, x and y >= p, and y = 0, on a binary tree",
            Plan::Drops(extremes::edge_binary),
            BORDERS,
        ),
        plan(
            "tops",
            "a cost for each chain, on one path over their tops",
            Plan::Drops(|log| plans::tops(log, 1, 50)),
        ),
        plan(
            "tops-scale",
            "the same, with hardly any sums",
            Plan::Drops(|log| plans::tops(log, 1, 99)),
        ),
        plan(
            "tops-long",
            "the same, with eight runners of each chain",
            Plan::Drops(|log| plans::tops(log, 8, 50)),
        ),
        plan(
            "boundary",
            "a block that is filled, multiplied and broken in turn",
            Plan::Drops(plans::boundary),
        ),
    ];

    fn conflict(&Recipe { plan, values }: &Recipe, limits: Limits) -> Option<&'static str> {
        let (drops, needs_drops) = match plan {
            Plan::Mix(mix) => (mix.drops > 0, mix.drops >= mix.joins),
            Plan::Anywhere(_) => (true, false),
            Plan::Joins(_) => (false, false),
            Plan::Drops(_) => (true, true),
        };
        match limits.special {
            Special::NoDrops if needs_drops => {
                Some("it is made of drops, and the subtask has none")
            }
            Special::NoScaling if values == Values::ZeroFactors => {
                Some("it is about event 2, and the subtask has none")
            }
            Special::CoinFlips if !drops || matches!(plan, Plan::Drops(_)) => {
                Some("it plans its joins and drops, and the subtask picks them at random")
            }
            Special::CoinFlips
                if matches!(
                    values,
                    Values::AboveModulus | Values::Multiples | Values::Borders(..)
                ) =>
            {
                Some("it needs large x, and the subtask has only 0 and 1")
            }
            _ => None,
        }
    }

    fn build(recipe: &Recipe, limits: Limits, size: u32, dice: Dice) -> Log<Self> {
        let mut log = Builder::new(recipe.values, limits, size, dice);
        match recipe.plan {
            Plan::Mix(mix) => plans::mixed(&mut log, mix),
            Plan::Anywhere(follow) | Plan::Joins(follow) | Plan::Drops(follow) => follow(&mut log),
        }
        log.finish()
    }
}
