//! Banana's shapes. Each scales itself to the subtask's budget of nodes, and a random mix fills
//! whatever room it leaves.

use super::Banana;
use super::builder::{Aim, Builder};
use super::statement::Limits;
use crate::problems::problem::Log;
use crate::problems::shape::{Generate, Shape};
use crate::support::dice::Dice;

/// A budget is spread thinly enough to last, but not below this many nodes a bunch.
const FEWEST_NODES: u64 = 12;

#[derive(Clone, Copy)]
pub enum Recipe {
    Mix(Mix),
    Avalanche,
    Shave,
    Comb,
    Brim,
}

/// Events drawn independently.
#[derive(Clone, Copy)]
pub struct Mix {
    /// The percentage of growths, and where they aim.
    grow: (u64, Aim),
    cut: (u64, Aim),
    /// The largest l is one of these, for the whole log.
    lengths: &'static [u64],
    most_chains: u64,
}

const USUAL: Mix = Mix {
    grow: (50, Aim::Anywhere),
    cut: (20, Aim::Anywhere),
    lengths: &[u64::MAX],
    most_chains: 10_000,
};
/// With few chains in a bunch, an error on one of them soon shows in an answer.
const PROBING: Mix = Mix {
    grow: (35, Aim::Anywhere),
    cut: (30, Aim::Anywhere),
    lengths: &[4, 10, 1000, u64::MAX],
    most_chains: 3,
};

const fn shape(name: &'static str, target: &'static str, recipe: Recipe) -> Shape<Banana> {
    Shape { name, target, recipe }
}

const fn mix(name: &'static str, target: &'static str, mix: Mix) -> Shape<Banana> {
    shape(name, target, Recipe::Mix(mix))
}

impl Generate for Banana {
    type Recipe = Recipe;

    const SHAPES: &'static [Shape<Self>] = &[
        mix("random", "storing every node or every depth", USUAL),
        mix(
            "thin",
            "many distinct depths with close counts",
            Mix { grow: (60, Aim::Anywhere), cut: (10, Aim::Anywhere), most_chains: 3, ..USUAL },
        ),
        mix(
            "no-cuts",
            "memory, with the most depths at once",
            Mix { grow: (70, Aim::Anywhere), cut: (0, Aim::Anywhere), ..USUAL },
        ),
        mix(
            "leaves",
            "32-bit counts, with l = 1 and huge k",
            Mix { lengths: &[1], most_chains: 100_000_000_000, ..USUAL },
        ),
        mix("small", "off-by-one depths", Mix { lengths: &[5], most_chains: 4, ..USUAL }),
        mix(
            "deep",
            "climbing to the root for a depth",
            Mix { grow: (60, Aim::Recent(5)), cut: (10, Aim::Recent(5)), ..USUAL },
        ),
        shape("avalanche", "recursion, as deeply nested bunches fall", Recipe::Avalanche),
        shape("shave", "scanning all the bunches on a chain at each cut", Recipe::Shave),
        shape("comb", "scanning all the cut chains of a bunch", Recipe::Comb),
        mix("heads", "a chain cut at its head", Mix { cut: (30, Aim::Head), ..PROBING }),
        mix(
            "recut",
            "a tail subtracted twice, by a cut above an earlier cut",
            Mix { cut: (30, Aim::AboveCut), ..PROBING },
        ),
        mix("stumps", "growing on a shortened chain", Mix { grow: (35, Aim::Stump), ..PROBING }),
        mix("hubs", "one bunch kept per node", Mix { grow: (45, Aim::Hub), ..PROBING }),
        shape("brim", "overflow, as n reaches its limit", Recipe::Brim),
    ];

    fn conflict(recipe: &Recipe, limits: Limits) -> Option<&'static str> {
        let (needs_cuts, needs_chains) = match recipe {
            Recipe::Shave | Recipe::Comb => (true, true),
            Recipe::Mix(
                Mix { cut: (_, Aim::AboveCut), .. } | Mix { grow: (_, Aim::Stump), .. },
            ) => (true, true),
            Recipe::Avalanche | Recipe::Mix(Mix { cut: (_, Aim::Head), .. }) => (true, false),
            _ => (false, false),
        };
        if needs_cuts && !limits.cuts {
            return Some("it is about cuts, and the subtask has none");
        }
        (needs_chains && !limits.chains)
            .then_some("it needs long chains, and the subtask has l = 1")
    }

    fn build(recipe: &Recipe, limits: Limits, size: u32, dice: Dice) -> Log<Self> {
        let mut log = Builder::new(limits, size, dice);
        match *recipe {
            Recipe::Mix(mix) => mixed(&mut log, mix, 0),
            Recipe::Avalanche => avalanche(&mut log),
            Recipe::Shave => shave(&mut log),
            Recipe::Comb => comb(&mut log),
            Recipe::Brim => brim(&mut log),
        }
        mixed(&mut log, PROBING, 0);
        log.finish()
    }
}

/// The largest l and k for each of `bunches` that share `budget` nodes.
fn dimensions(log: &Builder, budget: u64, bunches: u64, length: u64, count: u64) -> (u64, u64) {
    let each = (budget / bunches.max(1)).max(1);
    let length = if log.limits.chains { length } else { 1 };
    let count = count.min(if length == 1 { each } else { each.isqrt() });
    (length.min(each / count), count)
}

/// Nested bunches hardly overlap, so the answer would soon stop changing unless they grew wider.
fn widening(log: &Builder, (length, count): (u64, u64), room_at_start: u64) -> (u64, u64) {
    (length, (count * (room_at_start - log.room())).div_ceil(room_at_start.max(1)).max(1))
}

fn grow_within(log: &mut Builder, node: u64, (length, count): (u64, u64)) {
    let (length, count) = (log.dice.between(1, length), log.dice.between(1, count));
    log.grow(node, length, count);
}

/// Fills the log until there is room for `spared` events.
fn mixed(log: &mut Builder, mix: Mix, spared: u64) {
    let wanted = (log.room().saturating_sub(spared) * mix.grow.0).div_ceil(100).max(1);
    // On a tight budget growths and cuts thin out alike, or the cuts would fell the whole tree.
    let afforded = wanted.min(log.budget() / FEWEST_NODES);
    let length = log.dice.pick(mix.lengths);
    let dimensions = dimensions(log, log.budget(), afforded, length, mix.most_chains);
    let room = log.room();
    while log.room() > spared {
        let roll = log.dice.between(1, 100);
        if roll > mix.grow.0 + mix.cut.0 || !log.dice.chance(afforded, wanted) {
            log.query();
        } else if roll <= mix.grow.0 {
            let node = log.choose(mix.grow.1);
            let nested = matches!(mix.grow.1, Aim::Recent(_));
            grow_within(
                log,
                node,
                if nested { widening(log, dimensions, room) } else { dimensions },
            );
        } else {
            // Among thousands of chains, a blind cut would hardly ever fell a bunch.
            let aim = match mix.cut.1 {
                Aim::Anywhere if log.dice.chance(1, 10) => Aim::Bearing(usize::MAX),
                Aim::Recent(bunches) if log.dice.chance(1, 2) => Aim::Bearing(bunches),
                aim => aim,
            };
            let node = log.choose(aim);
            log.cut(node);
        }
    }
}

/// Bunches nested nearly m deep, then felled by a few cuts.
fn avalanche(log: &mut Builder) {
    let cuts = (log.room() / 4).clamp(1, 9);
    let bunches = (log.room().saturating_sub(2 * cuts) * 9 / 10).min(log.budget() / FEWEST_NODES);
    let dimensions = dimensions(log, log.budget() / 2, bunches, u64::MAX, 10_000);
    let (mut parents, room) = (Vec::new(), log.room());
    for index in 0..bunches {
        let parent = log.choose(Aim::Recent(1));
        grow_within(log, parent, widening(log, dimensions, room));
        parents.push(parent);
        if index % 10 == 9 {
            log.query();
        }
    }
    for cut in (1..=cuts).rev() {
        if let Some(&parent) = parents.get((bunches * cut / (cuts + 1)) as usize) {
            log.cut(parent);
            log.query();
        }
    }
}

/// One chain carries every bunch, hung in random order, and is cut back step by step.
fn shave(log: &mut Builder) {
    let length = (log.budget() / 4).min(1_000_000_000_000);
    let head = log.grow(1, length, 1);
    let bunches = (log.room() / 3).min(log.budget() / FEWEST_NODES / 2);
    let dimensions = dimensions(log, log.budget() / 2, bunches, u64::MAX, 10);
    for _ in 0..bunches {
        let node = head + log.dice.between(0, length - 1);
        grow_within(log, node, dimensions);
    }
    // The top tenth stays, with its bunches.
    let stride = (length - length / 10) / bunches.max(1);
    for step in 1..=bunches {
        let node = head + length - step * stride + log.dice.between(0, stride - 1);
        log.cut(node);
        log.query();
    }
}

/// One wide bunch has a great many chains cut, then falls whole.
fn comb(log: &mut Builder) {
    let side = (log.budget() / 2).isqrt();
    let handle = log.grow(1, 1, 1);
    let first = log.grow(handle, side, side);
    let teeth = (log.room().saturating_sub(2) / 3).min(side);
    let dimensions = dimensions(log, log.budget() / 2, teeth, side, 1000);
    let mut chains: Vec<u64> = (0..teeth).map(|tooth| tooth * (side / teeth)).collect();
    while !chains.is_empty() {
        let chain = chains.swap_remove(log.dice.index(chains.len()));
        let node = first + chain * side + log.dice.between(1, side - 1);
        // Some bunches hang from the root instead, to outlive the comb.
        grow_within(log, if chains.len() % 16 == 15 { 1 } else { node - 1 }, dimensions);
        log.cut(node);
        log.query();
    }
    log.cut(handle);
}

/// Spends the very last node, then goes on cutting.
fn brim(log: &mut Builder) {
    mixed(log, USUAL, (log.room() / 20).max(3));
    if log.room() > 2 && log.limits.chains {
        let node = log.choose(Aim::Anywhere);
        let count = log.dice.between(2, 100);
        log.grow(node, log.budget() / count, count);
    }
    let node = log.choose(Aim::Anywhere);
    log.grow(node, 1, log.budget());
    log.cut(log.newest());
    while log.room() > 0 {
        log.query();
        let node = log.choose(Aim::Anywhere);
        // A tight budget made few bunches, which many cuts would all fell.
        if log.dice.chance(log.limits.most_nodes / 1000, 1000) {
            log.cut(node);
        }
    }
}
