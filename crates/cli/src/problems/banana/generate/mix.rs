//! Shapes whose events are drawn independently, which test the rules of growing and cutting. This file
//! also sizes the bunches of every shape, so that a log stays within its subtask's number of nodes.

use super::builder::{Aim, Builder};

/// A budget is spread thinly enough to last, but not below this many nodes a bunch.
pub const FEWEST_NODES: u64 = 12;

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
    while log.room() > spared {
        let roll = log.dice.between(1, 100);
        if roll > mix.grow.0 + mix.cut.0 || !log.dice.chance(afforded, wanted) {
            log.query();
        } else if roll <= mix.grow.0 {
            let node = log.choose(mix.grow.1);
            grow_within(log, node, dimensions);
        } else {
            // Among thousands of chains, a blind cut would hardly ever fell a bunch.
            let aim = match mix.cut.1 {
                Aim::Anywhere if log.dice.chance(1, 10) => Aim::Bearing,
                aim => aim,
            };
            let node = log.choose(aim);
            log.cut(node);
        }
    }
}
