//! Plans for a banana log that target a method or a rule. Each scales itself to the subtask's
//! budget of nodes.

use super::builder::{Aim, Builder};

/// A budget is spread thinly enough to last, but not below this many nodes a bunch.
const FEWEST_NODES: u64 = 12;

/// Events drawn independently.
#[derive(Clone, Copy)]
pub struct Mix {
    /// The percentage of growths, and where they aim.
    pub grow: (u64, Aim),
    pub cut: (u64, Aim),
    /// The largest l is one of these, for the whole log.
    pub lengths: &'static [u64],
    pub most_chains: u64,
}

pub const USUAL: Mix = Mix {
    grow: (50, Aim::Anywhere),
    cut: (20, Aim::Anywhere),
    lengths: &[u64::MAX],
    most_chains: 10_000,
};
/// With few chains in a bunch, an error on one of them soon shows in an answer.
pub const PROBING: Mix = Mix {
    grow: (35, Aim::Anywhere),
    cut: (30, Aim::Anywhere),
    lengths: &[4, 10, 1000, u64::MAX],
    most_chains: 3,
};

/// The largest l and k for each of `bunches` that share `budget` nodes.
pub fn dimensions(log: &Builder, budget: u64, bunches: u64, length: u64, count: u64) -> (u64, u64) {
    let each = (budget / bunches.max(1)).max(1);
    let length = if log.rules.chains { length } else { 1 };
    let count = count.min(if length == 1 { each } else { each.isqrt() });
    (length.min(each / count), count)
}

/// Nested bunches hardly overlap, so the answer would soon stop changing unless they grew wider.
pub fn widening(log: &Builder, (length, count): (u64, u64), room_at_start: u64) -> (u64, u64) {
    (length, (count * (room_at_start - log.room())).div_ceil(room_at_start.max(1)).max(1))
}

pub fn grow_within(log: &mut Builder, node: u64, (length, count): (u64, u64)) {
    let (length, count) = (log.dice.between(1, length), log.dice.between(1, count));
    log.grow(node, length, count);
}

/// Fills the log until there is room for `spared` events.
pub fn mixed(log: &mut Builder, mix: Mix, spared: u64) {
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
pub fn avalanche(log: &mut Builder) {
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
pub fn shave(log: &mut Builder) {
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
pub fn comb(log: &mut Builder) {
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
pub fn brim(log: &mut Builder) {
    mixed(log, USUAL, (log.room() / 20).max(3));
    if log.room() > 2 && log.rules.chains {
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
        if log.dice.chance(log.rules.most_nodes / 1000, 1000) {
            log.cut(node);
        }
    }
}
