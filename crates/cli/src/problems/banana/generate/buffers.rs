//! Shapes that attack arrays, stacks and buffers that are too small. Each brings some count close to
//! its bound, without using more nodes than the subtask allows.

use super::builder::{Aim, Builder};
use super::mix::{dimensions, grow_within, widening};

/// One chain of nearly all the nodes, with nearly m bunches along it. The later ones hang deeper
/// and are wider, so the fullest depth moves down to the last.
pub fn long_chain(log: &mut Builder) {
    let length = log.budget() / 10 * 9;
    let (head, room) = (log.grow(1, length, 1), log.room());
    let bunches = (room - room / 10).min(log.budget() / 4);
    let dimensions = dimensions(log, log.budget(), bunches, u64::MAX, 1000);
    for index in 0..bunches {
        let stride = length / bunches;
        let node = head + index * stride + log.dice.between(0, stride - 1);
        grow_within(log, node, widening(log, dimensions, room));
        if index % 20 == 19 {
            log.query();
        }
    }
    log.grow(head + length - 1, 1, 2 * dimensions.1 + 1);
    log.query();
    // Cutting it back shows the bunches again, one by one.
    for step in 1..=(log.room() / 2).min(bunches) {
        log.cut(head + (bunches - step) * (length / bunches));
        log.query();
    }
}

/// Nearly m bunches, each hanging from the last. A few cuts fell the deepest, and one all the rest.
pub fn nested(log: &mut Builder) {
    let cuts = (log.room() / 8).min(3);
    let bunches = (log.room().saturating_sub(2 * cuts + 3) * 9 / 10).min(log.budget() / 10 * 9);
    let (top, room) = (log.grow(1, 1, 1), log.room());
    let dimensions = dimensions(log, log.budget() / 10 * 9, bunches, u64::MAX, 10_000);
    let mut parents = Vec::new();
    for index in 0..bunches {
        let parent = log.choose(Aim::Newest);
        grow_within(log, parent, widening(log, dimensions, room));
        parents.push(parent);
        if index % 20 == 19 || index + 1 == bunches {
            log.query();
        }
    }
    let stride = parents.len() / 100 + 2;
    for &parent in parents.iter().rev().step_by(stride).skip(1).take(cuts as usize) {
        log.cut(parent);
        log.query();
    }
    log.cut(top);
}

/// One bunch of nearly all the nodes, side by side. `cuts` is the percentage of events that cut
/// one, and the numbers of two in a row differ by 1 or by a power of two.
pub fn wide(log: &mut Builder, cuts: u64) {
    let count = log.budget() / 10 * 9;
    let handle = log.grow(1, 1, 1);
    let first = log.grow(handle, 1, count);
    // Unless the log is tiny, its last change fells the bunch with all that was cut from it.
    let spared = u64::from(log.room() > 10);
    let (mut latest, mut lowest) = (count - 1, 0);
    while log.room() > spared {
        // Even a short log gets a few cuts.
        if lowest == count || !log.dice.chance(cuts.max(200 / (log.room() + 4)), 100) {
            log.query();
        } else if log.rules.cuts {
            let jump = log.dice.pick(&[1, 1, 1 << 16, 1 << 31, 1 << 32, 1 << 53, count / 7]);
            let aimed = (latest + jump) % count;
            latest = if log.contains(first + aimed) { aimed } else { lowest };
            log.cut(first + latest);
            lowest = (lowest..count).find(|&chain| log.contains(first + chain)).unwrap_or(count);
        } else {
            grow_within(log, handle, (1, 1000));
        }
    }
    log.cut(handle);
}

/// Nearly m bunches on one node, whose number has as many digits as any.
pub fn star(log: &mut Builder) {
    let side = if log.rules.chains { log.budget() / 9 } else { 1 };
    log.grow(1, side, log.budget() / 9 / side);
    let (hub, bunches) = (log.newest(), (log.room() * 9 / 10).min(log.budget()));
    let dimensions = dimensions(log, log.budget(), bunches, u64::MAX, u64::MAX);
    for index in 0..bunches {
        grow_within(log, hub, dimensions);
        if index % 20 == 19 {
            log.query();
        }
    }
    log.query();
    log.cut(hub);
}

/// Nearly m long chains at random depths of a longer one, so that each has two fresh ends, which
/// are far from all others. They are the most nodes that a tree over all depths can need.
pub fn scattered_chains(log: &mut Builder) {
    let length = log.budget() / 2;
    let (head, room) = (log.grow(1, length, 1), log.room());
    let longest = (log.budget() / room.max(1) * 3 / 2).max(1);
    while log.room() > 0 && log.budget() > 0 {
        let (node, length) = (log.dice.between(0, length - 1), log.dice.between(1, longest));
        log.grow(head + node, length, 1);
        if log.dice.chance(1, 200) {
            log.query();
        }
    }
}
