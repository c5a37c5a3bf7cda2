//! Shapes that attack arithmetic: integer types that are too narrow, and off-by-one errors.

use super::builder::{Aim, Builder};
use super::mix::{USUAL, mixed};

/// Short episodes that start and end with the root alone, so that every event shows in an answer.
/// Lengths, counts, chains and places are all next to powers of two.
pub fn powers_of_two(log: &mut Builder) {
    const CHANGES: u64 = 6;
    log.query();
    while log.room() > 0 && log.budget() > 0 {
        // A few episodes get a large share of the nodes.
        let episodes = log.room().div_ceil(2 * CHANGES);
        let share = if log.dice.chance(3, episodes) { 4 } else { CHANGES * episodes };
        let nodes = (log.budget() / share).max(6);
        let handle = log.grow(1, 1, 1);
        // The first node, length and count of each bunch.
        let mut bunches = vec![(handle, 1, 1)];
        for _ in 0..CHANGES {
            let (first, length, count) = log.dice.pick(&bunches);
            let [chain, place] = [count, length].map(|most| log.dice.near_a_power_of_two(most) - 1);
            let node = first + chain * length + place;
            if !log.contains(node) || log.room() < 2 {
                continue;
            }
            if node > handle && log.rules.cuts && log.dice.chance(1, 2) {
                log.cut(node);
            } else {
                let length = if log.rules.chains { log.dice.near_a_power_of_two(nodes) } else { 1 };
                let count = log.dice.near_a_power_of_two(nodes / length);
                bunches.push((log.grow(node, length, count), length, count));
            }
            log.query();
        }
        log.cut(handle);
        log.query();
    }
}

/// Spends the very last node, then goes on cutting.
pub fn node_limit(log: &mut Builder) {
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
