//! Relay's shapes: each is a plan for the roster and a choice of values.

mod builder;
mod extremes;
mod fullest;
mod plans;
mod repeats;
mod set;
mod values;

use relay_core::MAX_VALUE;

use self::Plan::{Anywhere, Drops, Joins};
use self::builder::{Builder, Reach};
use self::extremes::{asking, fork, sweep, tall, wordy};
use self::plans::{FAIR, Mix, PROBING, USUAL, tops};
use self::repeats::{climb, grind, products, tall_order};
use self::values::Values::Fair;
use self::values::{LARGE_PRIME, Values};
use super::Relay;
use super::statement::{Rules, Special};
use crate::contract::{Generate, Log, Shape, Subtask};
use crate::dice::Dice;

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

const EDGY: Values = Values::Edgy(97, 96);
const LEAN: Values = Values::Lean(MAX_VALUE - 1);
/// Its answers and factors are short too.
const TERSE: Values = Values::Lean(9973);
const TINY: Values = Values::Lean(101);
const PRIME: Values = Fair(LARGE_PRIME);
const RESTLESS: Mix = Mix { joins: 48, drops: 47, ..FAIR };

const fn shape(
    name: &'static str,
    target: &'static str,
    plan: Plan,
    values: Values,
) -> Shape<Relay> {
    Shape { name, target, recipe: Recipe { plan, values } }
}

const fn tree(name: &'static str, target: &'static str, plan: fn(&mut Builder)) -> Shape<Relay> {
    shape(name, target, Drops(plan), Values::Plain)
}

const fn mix(name: &'static str, target: &'static str, mix: Mix) -> Shape<Relay> {
    shape(name, target, Plan::Mix(mix), Values::Plain)
}

const fn values(name: &'static str, target: &'static str, values: Values) -> Shape<Relay> {
    shape(name, target, Plan::Mix(PROBING), values)
}

impl Generate for Relay {
    type Recipe = Recipe;

    const TESTS: &'static [&'static [&'static str]] = set::TESTS;
    const SAMPLES: &'static [(usize, &'static str)] = set::SAMPLES;
    const SHAPES: &'static [Shape<Self>] = &[
        mix("random", "walking a range runner by runner", USUAL),
        mix("no-drops", "unbalanced trees, on one long path", Mix { joins: 33, drops: 0, ..USUAL }),
        mix("no-scaling", "slow sums", Mix { joins: 35, drops: 15, scaling: false, ..USUAL }),
        mix("churn", "mixing up dropped runners", Mix { joins: 25, drops: 25, ..USUAL }),
        mix("short-ranges", "slow search for a rank", Mix { reach: Reach::Short, ..USUAL }),
        tree("binary", "the most heavy chains on a path", |log| plans::binary(log, 1)),
        tree("binary-long", "many heavy chains, each of them long", |log| plans::binary(log, 40)),
        tree("stairs", "chains chosen by height, not by size", plans::stairs),
        tree("seesaw", "rebuilding as the size crosses a power of two", plans::seesaw),
        shape("deep", "recursion as deep as the roster", Joins(plans::deep), Values::Plain),
        tree("refill", "a roster that empties and fills again", plans::refill),
        mix("same-day", "no support for s = t", Mix { same_day: 60, ..PROBING }),
        values("big-values", "x and y left unreduced, at or above p", Values::AboveModulus),
        values("multiples", "a multiple of p taken for a drop", Values::Multiples),
        values("zero-factors", "y = 0 taken for no factor, or inverted", Values::ZeroFactors),
        values("tiny-modulus", "arithmetic that assumes a large p", Values::TinyModulus),
        values("even-modulus", "Montgomery form", Values::EvenModulus),
        values("composite-modulus", "modular inverses", Values::CompositeModulus),
        values("huge-modulus", "32-bit overflow, with p near 2^30", Values::HugeModulus),
        values("borders", "values: x and y next to 2^k and to multiples of p", EDGY),
        shape("tall", "arrays and lifting tables too small for the roster", Joins(tall), LEAN),
        shape("asking", "buffers too small for the answers", Anywhere(asking), Fair(MAX_VALUE)),
        shape("wordy", "buffers too small for the input, and slow products", Joins(wordy), PRIME),
        shape("restless", "arrays too small for the joins and drops", Plan::Mix(RESTLESS), LEAN),
        shape("fork", "walking dropped runners, and ill-chosen heavy chains", Drops(fork), TERSE),
        shape("sweep", "splaying by single rotations", Joins(sweep), PRIME),
        shape(
            "edge-stairs",
            "s = t, x >= p and p = 2, on a path of many tall chains",
            Drops(extremes::edge_stairs),
            Values::Edgy(2, 1),
        ),
        shape(
            "edge-binary",
            "s = t, x and y >= p, and y = 0, on a binary tree",
            Drops(extremes::edge_binary),
            EDGY,
        ),
        tree("tops", "a cost for each chain, on one path over their tops", |log| tops(log, 1, 50)),
        tree("tops-scale", "a cost for each chain, with hardly any sums", |log| tops(log, 1, 99)),
        tree("tops-long", "a cost for each chain, with eight runners of each", |log| {
            tops(log, 8, 50)
        }),
        tree("boundary", "sizes: a block of 16^k runners, filled and broken in turn", plans::rock),
        shape(
            "tall-order",
            "lazy splaying and eager shrinking, on a tall roster",
            Joins(tall_order),
            LEAN,
        ),
        shape("climb", "climbing to a rank, over new and dropped runners", Drops(climb), TINY),
        shape(
            "grind",
            "rebuilding now and then, and ill-chosen heavy chains",
            Drops(grind),
            Values::Lean(LARGE_PRIME),
        ),
        shape(
            "products",
            "the longest input, and products runner by runner",
            Joins(products),
            PRIME,
        ),
        shape(
            "edge-asking",
            "s = t, x and y >= p, and y = 0, among many answers",
            Drops(extremes::edge_asking),
            EDGY,
        ),
    ];

    fn conflict(&Recipe { plan, values }: &Recipe, rules: Rules) -> Option<&'static str> {
        let (drops, needs_drops) = match plan {
            Plan::Mix(mix) => (mix.drops > 0, mix.drops >= mix.joins),
            Anywhere(_) => (true, false),
            Joins(_) => (false, false),
            Drops(_) => (true, true),
        };
        match rules.special {
            Special::NoDrops if needs_drops => {
                Some("it is made of drops, and the subtask has none")
            }
            Special::NoScaling if values == Values::ZeroFactors => {
                Some("it is about event 2, and the subtask has none")
            }
            Special::CoinFlips if !drops || matches!(plan, Drops(_)) => {
                Some("it plans its joins and drops, and the subtask picks them at random")
            }
            Special::CoinFlips
                if matches!(
                    values,
                    Values::AboveModulus | Values::Multiples | Values::Edgy(..)
                ) =>
            {
                Some("it needs large x, and the subtask has only 0 and 1")
            }
            _ => None,
        }
    }

    fn build(recipe: &Recipe, rules: Rules, size: u32, dice: Dice) -> Log<Self> {
        let mut log = Builder::new(recipe.values, rules, size, dice);
        match recipe.plan {
            Plan::Mix(mix) => plans::mixed(&mut log, mix),
            Anywhere(follow) | Joins(follow) | Drops(follow) => follow(&mut log),
        }
        log.finish()
    }

    fn fullest_logs(subtask: &Subtask<Self>) -> Vec<(&'static str, Log<Self>)> {
        fullest::logs(subtask)
    }
}
