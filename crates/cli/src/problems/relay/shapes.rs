//! Relay's shapes: each is a plan for the roster and a choice of values.

use super::Relay;
use super::builder::{Builder, Reach};
use super::statement::{Limits, Special};
use super::values::Values;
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
    /// A complete binary tree with this many runners on each edge.
    Binary(u32),
    Stairs,
    Seesaw,
    Deep,
    Refill,
}

/// Events drawn independently. The numbers are percentages.
#[derive(Clone, Copy)]
struct Mix {
    joins: u64,
    drops: u64,
    /// Of the ranges, those that have s = t.
    same_day: u64,
    scaling: bool,
    reach: Reach,
}

const USUAL: Mix = Mix { joins: 30, drops: 10, same_day: 2, scaling: true, reach: Reach::Any };
const PROBING: Mix = Mix { same_day: 10, reach: Reach::Varied, ..USUAL };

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
        plan("binary", "the most heavy chains on a path", Plan::Binary(1)),
        plan("binary-long", "many heavy chains, each of them long", Plan::Binary(40)),
        plan("stairs", "chains chosen by height, not by size", Plan::Stairs),
        plan("seesaw", "rebuilding as the size crosses a power of two", Plan::Seesaw),
        plan("deep", "recursion as deep as the roster", Plan::Deep),
        plan("refill", "a roster that empties and fills again", Plan::Refill),
        mix("same-day", "no support for s = t", Mix { same_day: 60, ..PROBING }),
        values("big-values", "x and y left unreduced, at or above p", Values::AboveModulus),
        values("multiples", "a multiple of p taken for a drop", Values::Multiples),
        values("zero-factors", "y = 0 taken for no factor, or inverted", Values::ZeroFactors),
        values("tiny-modulus", "arithmetic that assumes a large p", Values::TinyModulus),
        values("even-modulus", "Montgomery form", Values::EvenModulus),
        values("composite-modulus", "modular inverses", Values::CompositeModulus),
        values("huge-modulus", "32-bit overflow, with p near 2^30", Values::HugeModulus),
    ];

    fn conflict(&Recipe { plan, values }: &Recipe, limits: Limits) -> Option<&'static str> {
        let (drops, needs_drops) = match plan {
            Plan::Mix(mix) => (mix.drops > 0, mix.drops >= mix.joins),
            Plan::Deep => (false, false),
            _ => (true, true),
        };
        match limits.special {
            Special::NoDrops if needs_drops => {
                Some("it is made of drops, and the subtask has none")
            }
            Special::NoScaling if values == Values::ZeroFactors => {
                Some("it is about event 2, and the subtask has none")
            }
            Special::CoinFlips if !drops || !matches!(plan, Plan::Mix(_)) => {
                Some("it plans its joins and drops, and the subtask picks them at random")
            }
            Special::CoinFlips if matches!(values, Values::AboveModulus | Values::Multiples) => {
                Some("it needs large x, and the subtask has only 0 and 1")
            }
            _ => None,
        }
    }

    fn build(recipe: &Recipe, limits: Limits, size: u32, dice: Dice) -> Log<Self> {
        let mut log = Builder::new(recipe.values, limits, size, dice);
        match recipe.plan {
            Plan::Mix(mix) => mixed(&mut log, mix, limits.special),
            Plan::Binary(edge) => binary(&mut log, edge, size),
            Plan::Stairs => stairs(&mut log, size),
            Plan::Seesaw => seesaw(&mut log, size),
            Plan::Deep => deep(&mut log, size),
            Plan::Refill => refill(&mut log, size),
        }
        log.finish()
    }
}

fn mixed(log: &mut Builder, mix: Mix, special: Special) {
    let changes = mix.joins + mix.drops;
    let drops = match special {
        Special::NoDrops => 0,
        Special::CoinFlips => changes / 2,
        _ => mix.drops,
    };
    log.scaling &= mix.scaling;
    log.join(1);
    while log.has_room() {
        let roll = log.dice.between(1, 100);
        if roll > changes {
            let same_day = log.dice.chance(mix.same_day, 100) && log.size() > 0;
            let day = if same_day { log.today() } else { log.any_day() };
            log.range(day, mix.reach);
        } else if roll <= drops && log.size() > 0 {
            log.drop(1);
        } else {
            log.join(1);
        }
    }
}

fn binary(log: &mut Builder, edge: u32, size: u32) {
    let edge = edge.min(size.div_ceil(16));
    let height = (size / (8 * edge)).max(1).ilog2();
    let mut leaves = Vec::new();
    log.join(edge * (height + 1));
    for leaf in 1..=1_u32 << height {
        leaves.push(log.today() - 1);
        // The next leaf's path forks from this one's as far up as the count carries.
        let fork = edge * (leaf.trailing_zeros() + 1);
        log.drop(fork);
        if leaf < 1 << height {
            log.join(fork);
        }
    }
    while log.has_room() {
        let day = log.dice.pick(&leaves);
        log.range(day, Reach::Wide);
    }
}

/// Each side branch is just taller than all below it, so a path crosses √m tallest chains.
fn stairs(log: &mut Builder, size: u32) {
    let steps = (size / 3).isqrt().max(1);
    for step in (1..=steps).rev() {
        log.join(step + 2);
        log.drop(step + 1);
    }
    let deepest = log.today() - 1;
    log.drop(steps);
    while log.has_room() {
        log.range(deepest, Reach::Wide);
    }
}

fn seesaw(log: &mut Builder, size: u32) {
    log.join(1 << (size / 4).max(1).ilog2());
    while log.has_room() {
        log.range(log.today() - 1, Reach::Wide);
        log.drop(1);
        let day = log.any_day();
        log.range(day, Reach::Wide);
        log.join(1);
    }
}

fn deep(log: &mut Builder, size: u32) {
    let ranges = (size / 50).max(size.min(10) / 2);
    log.join(size - ranges);
    while log.has_room() {
        log.range(log.today() - 1, Reach::Wide);
    }
}

fn refill(log: &mut Builder, size: u32) {
    while log.has_room() {
        let runners = log.dice.between32(1, size.isqrt());
        for change in [Builder::join, Builder::drop] {
            for _ in 0..runners {
                change(log, 1);
                if log.has_room() && log.dice.chance(2, 3) {
                    let day = log.any_day();
                    log.range(day, Reach::Varied);
                }
            }
        }
    }
}
