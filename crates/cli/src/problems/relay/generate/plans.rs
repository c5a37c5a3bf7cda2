//! Plans for a relay log that target a method: random mixes, and trees of a known form.

use super::builder::{Builder, Reach};
use crate::problems::relay::statement::Special;

/// Events drawn independently. The numbers are percentages.
#[derive(Clone, Copy)]
pub struct Mix {
    pub joins: u64,
    pub drops: u64,
    /// Of the ranges, those that have s = t.
    pub same_day: u64,
    pub scaling: bool,
    pub reach: Reach,
}

pub const USUAL: Mix = Mix { joins: 30, drops: 10, same_day: 2, scaling: true, reach: Reach::Any };
pub const PROBING: Mix = Mix { same_day: 10, reach: Reach::Varied, ..USUAL };
/// As in the samples, s is never t.
pub const FAIR: Mix = Mix { same_day: 0, drops: 20, ..PROBING };

pub fn mixed(log: &mut Builder, mix: Mix) {
    log.scaling &= mix.scaling;
    log.join(1);
    while log.has_room() {
        step(log, mix);
    }
}

/// One event of a mix. Somebody must have joined.
pub fn step(log: &mut Builder, mix: Mix) {
    let changes = mix.joins + mix.drops;
    let drops = match log.rules.special {
        Special::NoDrops => 0,
        Special::CoinFlips => changes / 2,
        _ => mix.drops,
    };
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

pub fn binary(log: &mut Builder, edge: u32) {
    let edge = edge.min(log.length.div_ceil(16));
    let leaves = binary_tree(log, edge, (log.length / (8 * edge)).max(1).ilog2());
    while log.has_room() {
        let day = log.dice.pick(&leaves);
        log.range(day, Reach::Wide);
    }
}

/// A complete binary tree with `edge` runners on each edge. Returns the days of its leaves.
pub fn binary_tree(log: &mut Builder, edge: u32, height: u32) -> Vec<u32> {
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
    leaves
}

pub fn stairs(log: &mut Builder) {
    let deepest = staircase(log, log.length / 3);
    while log.has_room() {
        log.range(deepest, Reach::Wide);
    }
}

/// Each side branch is just taller than all below it, so a path crosses √`events` tallest chains.
/// Returns the day of that path.
pub fn staircase(log: &mut Builder, events: u32) -> u32 {
    let steps = events.isqrt().max(1);
    for step in (1..=steps).rev() {
        log.join(step + 2);
        log.drop(step + 1);
    }
    let deepest = log.today() - 1;
    log.drop(steps);
    deepest
}

pub fn seesaw(log: &mut Builder) {
    log.join(1 << (log.length / 4).max(1).ilog2());
    while log.has_room() {
        log.range(log.today() - 1, Reach::Wide);
        log.drop(1);
        let day = log.any_day();
        log.range(day, Reach::Wide);
        log.join(1);
    }
}

pub fn deep(log: &mut Builder) {
    let ranges = (log.length / 50).max(log.length.min(10) / 2);
    log.join(log.length - ranges);
    while log.has_room() {
        log.range(log.today() - 1, Reach::Wide);
    }
}

pub fn refill(log: &mut Builder) {
    while log.has_room() {
        let runners = log.dice.between32(1, log.length.isqrt());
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

/// One path, again and again. After each `edge` runners of it hangs a branch just heavier than all
/// that lies below, so the path has only the top of each chain. `scaling` is a percentage.
///
/// With a longer edge each branch is also one short of a round number in base 16, so that the path
/// straddles a border between the highest blocks of a wide tree.
pub fn tops(log: &mut Builder, edge: u32, scaling: u64) {
    let edge = edge.min(log.length.div_ceil(16));
    let steps = (log.length / (32 * edge)).max(2).ilog2();
    log.join(edge * (steps + 1));
    let (day, size) = (log.today() - 1, log.size());
    log.drop(edge);
    let mut weight = edge;
    for _ in 0..steps {
        let round = if edge > 1 { 1 << (weight.ilog2() / 4 * 4) } else { 1 };
        let branch = (weight + 2).next_multiple_of(round) - 1;
        log.join(branch);
        log.drop(branch + edge);
        weight += branch + edge;
    }
    while log.has_room() {
        let factor = log.factor(scaling);
        log.range_at(day, 1..=size, factor);
    }
}

/// The roster's size rocks across a power of 16, and all of it is multiplied in between.
pub fn rock(log: &mut Builder) {
    log.join(1 << ((log.length / 4).max(1).ilog2() / 4 * 4));
    while log.has_room() {
        let factor = log.factor(99);
        log.range_at(log.today() - 1, 1..=log.size(), factor);
        log.drop(1);
        log.join(1);
    }
}
