//! Shapes that attack programs which scan many bunches, cuts or depths for one event. Each repeats the
//! event that needs the longest scan, which random events would seldom produce.

use super::builder::Builder;
use super::mix::{FEWEST_NODES, dimensions, grow_within, widening};

/// One chain carries every bunch, hung in random order, and is cut back step by step.
pub fn chain_cut_back(log: &mut Builder) {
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

/// One wide bunch carries a bunch on every other chain. The chains between are then cut one by one,
/// in random order, so that each cut could look at all those bunches and fell none. At last it
/// falls whole.
pub fn siblings_cut(log: &mut Builder) {
    let pairs = (log.room().saturating_sub(4) * 49 / 100).clamp(1, log.budget() / 4);
    let length = if log.rules.chains { log.budget() / 4 / pairs } else { 1 };
    let handle = log.grow(1, 1, 1);
    let first = log.grow(handle, length, 2 * pairs);
    let node_on =
        |log: &mut Builder, chain: u64| first + chain * length + log.dice.between(0, length - 1);
    let dimensions = dimensions(log, log.budget(), pairs, length, 2);
    for pair in log.dice.shuffled(pairs) {
        let node = node_on(log, 2 * pair);
        grow_within(log, node, dimensions);
    }
    for (index, pair) in log.dice.shuffled(pairs).into_iter().enumerate() {
        let node = node_on(log, 2 * pair + 1);
        log.cut(node);
        if index % 25 == 0 {
            log.query();
        }
    }
    log.cut(handle);
}

/// Half the log builds as many distinct depths as it can. Then many queries follow each change.
pub fn many_depths(log: &mut Builder) {
    const QUERIES: u64 = 19;
    let length = if log.rules.chains { log.budget() / 4 * 3 } else { 0 };
    let head = if length > 0 { log.grow(1, length, 1) } else { 1 };
    let (room, half) = (log.room(), log.room() / 2);
    let dimensions = dimensions(log, log.budget(), half + half / QUERIES, u64::MAX, 10_000);
    while log.room() > 0 {
        let node = match length {
            // Without chains, only nesting gives depth.
            0 => log.newest(),
            // Some pile up in one place, so that the answer keeps changing.
            _ if log.dice.chance(1, 20) => head + length / 2,
            _ => head + log.dice.between(0, length - 1),
        };
        grow_within(log, node, widening(log, dimensions, room));
        if log.room() < half {
            (0..QUERIES).for_each(|_| log.query());
        }
    }
}

/// Just over half the log hangs bunches at rising depths, which gives them more than m distinct ends.
/// Then a chain beside them all is cut from the widest bunch, or else is added to it, again and again,
/// and each changes the answer.
pub fn changing_answer(log: &mut Builder) {
    let bunches = (log.room() * 51 / 100).min(log.budget() / 8);
    let turns = (log.room() * 49 / 200).clamp(1, log.budget() / 16);
    let length = if log.rules.chains { log.budget() / 16 / turns } else { 1 };
    let wide = log.grow(1, length, 2 * turns);
    let spine = if log.rules.chains { length.max(3 * bunches) } else { 1 };
    let head = log.grow(1, spine, 1);
    for index in 0..bunches {
        let stride = (spine / bunches).max(2);
        let node = if log.rules.chains { head + index * stride } else { log.newest() };
        let length = log.dice.between(1, stride - 1);
        log.grow(node, length, 1);
    }
    for turn in 0..turns {
        if log.rules.cuts {
            log.cut(wide + turn * length);
        } else {
            log.grow(1, length, 1);
        }
        log.query();
    }
}
