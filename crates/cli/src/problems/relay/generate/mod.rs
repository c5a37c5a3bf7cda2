//! Relay's shapes. Each has a plan for the roster and a way to choose the values. The plans are grouped
//! into files by the weakness that they attack.

mod amortised;
mod buffers;
mod builder;
mod chains;
mod fullest;
mod mix;
mod set;
mod values;
mod walks;

use relay_core::MAX_VALUE;

use self::Plan::{Anywhere, Churn, Drops, Joins};
use self::builder::Builder;
pub use self::fullest::Extreme;
use self::mix::{PROBING, USUAL, mixed};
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
    /// One that fits any subtask.
    Anywhere(fn(&mut Builder)),
    /// One that is made of drops, which it draws at random.
    Churn(fn(&mut Builder)),
    /// One that joins and drops as it sees fit, and can do without the drops.
    Joins(fn(&mut Builder)),
    /// One that is made of drops, which it plans.
    Drops(fn(&mut Builder)),
}

const EDGY: Values = Values::Edgy(97, 96);
const LEAN: Values = Values::Lean(MAX_VALUE - 1);
/// Its answers are long.
const LARGE: Values = Values::Fair(MAX_VALUE);

const fn shape(
    name: &'static str,
    target: &'static str,
    plan: Plan,
    values: Values,
) -> Shape<Relay> {
    Shape { name, target, recipe: Recipe { plan, values } }
}

const fn values(name: &'static str, target: &'static str, values: Values) -> Shape<Relay> {
    shape(name, target, Anywhere(|log| mixed(log, PROBING)), values)
}

impl Generate for Relay {
    type Recipe = Recipe;
    type Extreme = Extreme;

    const TESTS: &'static [&'static [&'static str]] = set::TESTS;
    const SAMPLES: &'static [(usize, &'static str)] = set::SAMPLES;
    const SHAPES: &'static [Shape<Self>] = &[
        shape(
            "random",
            "walking a range runner by runner",
            Anywhere(|log| mixed(log, USUAL)),
            Values::Plain,
        ),
        values("edge-values", "s = t, y = 0, and x and y at or next to multiples of p", EDGY),
        values("tiny-modulus", "arithmetic that assumes a large p", Values::TinyModulus),
        values(
            "composite-modulus",
            "modular inverses, and Montgomery form",
            Values::CompositeModulus,
        ),
        values("huge-modulus", "32-bit overflow, with p near 2^30", Values::HugeModulus),
        shape(
            "churn",
            "mixing up dropped runners, and arrays too small for the drops",
            Churn(buffers::churn),
            LEAN,
        ),
        shape(
            "most-answers",
            "buffers too small for the answers",
            Anywhere(buffers::most_answers),
            LARGE,
        ),
        shape(
            "longest-input",
            "buffers too small for the input, and products runner by runner",
            Joins(buffers::longest_input),
            Values::Fair(LARGE_PRIME),
        ),
        shape(
            "tall",
            "arrays too small for the roster, lazy splaying and eager shrinking",
            Joins(amortised::tall),
            LEAN,
        ),
        shape(
            "seesaw",
            "rebuilding a block as the size crosses a power of two",
            Drops(amortised::seesaw),
            Values::Plain,
        ),
        shape("binary", "the most heavy chains on a path", Drops(chains::binary), Values::Plain),
        shape(
            "repeated-path",
            "a cost for each chain, on one path again and again",
            Drops(chains::repeated_path),
            Values::Plain,
        ),
        shape(
            "stairs",
            "chains chosen by height, among many answers",
            Drops(chains::stairs),
            LARGE,
        ),
        shape(
            "stairs-modulo-2",
            "chains chosen by height, with s = t, x >= p and p = 2",
            Drops(chains::steep_stairs),
            Values::Edgy(2, 1),
        ),
        shape(
            "stairs-edge-values",
            "chains chosen by height, with s = t, x and y >= p, and y = 0",
            Drops(chains::steep_stairs),
            EDGY,
        ),
        shape(
            "long-climbs",
            "climbing to a rank by steps, or over ill-chosen heavy children",
            Drops(walks::long_climbs),
            Values::Lean(101),
        ),
        shape(
            "dropped-products",
            "rebuilding now and then, and ill-chosen heavy children",
            Drops(walks::dropped_products),
            Values::Lean(LARGE_PRIME),
        ),
    ];

    fn conflict(recipe: &Recipe, rules: Rules) -> Option<&'static str> {
        match (rules.special, recipe.plan) {
            (Special::NoDrops, Churn(_) | Drops(_)) => {
                Some("it is made of drops, and the subtask has none")
            }
            (Special::CoinFlips, Joins(_) | Drops(_)) => {
                Some("it plans its joins and drops, and the subtask picks them at random")
            }
            _ => None,
        }
    }

    fn build(recipe: &Recipe, rules: Rules, size: u32, dice: Dice) -> Log<Self> {
        let mut log = Builder::new(recipe.values, rules, size, dice);
        let (Anywhere(follow) | Churn(follow) | Joins(follow) | Drops(follow)) = recipe.plan;
        follow(&mut log);
        log.finish()
    }

    fn fullest_logs(subtask: &Subtask<Self>) -> Vec<(Extreme, Log<Self>)> {
        fullest::logs(subtask)
    }
}
