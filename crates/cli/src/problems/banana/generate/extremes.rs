//! Plans that take some quantities close to their bounds, within any subtask's budget of nodes.

use super::builder::Builder;
use super::plans::{dimensions, grow_within, widening};

/// One chain of nearly all the nodes, with nearly m bunches along it. The later ones hang deeper
/// and are wider, so the fullest depth moves down to the last.
pub fn tower(log: &mut Builder) {
    let length = log.budget() / 10 * 9;
    let (head, room) = (log.grow(1, length, 1), log.room());
    let bunches = (room - room / 10).min(log.budget() / 4);
    let dimensions = dimensions(log, log.budget(), bunches, u64::MAX, 1000);
    for index in 0..bunches {
        let stride = length / bunches;
        let node = head + index * stride + log.dice.between(0, stride - 1);
        grow_within(log, node, widening(log, dimensions, room));
        if index % 20 == 19 || index + 1 == bunches {
            log.query();
        }
    }
    // Cutting it back shows the bunches again, one by one.
    for step in 1..=(log.room() / 2).min(bunches) {
        log.cut(head + (bunches - step) * (length / bunches));
        log.query();
    }
}

/// Nearly m bunches, each below the last, which then fall at one cut.
pub fn nested(log: &mut Builder) {
    let bunches = (log.room().saturating_sub(3) * 9 / 10).min(log.budget() / 10 * 9);
    let (top, room) = (log.grow(1, 1, 1), log.room());
    let dimensions = dimensions(log, log.budget() / 10 * 9, bunches, u64::MAX, 10_000);
    for index in 0..bunches {
        grow_within(log, log.newest(), widening(log, dimensions, room));
        if index % 20 == 19 || index + 1 == bunches {
            log.query();
        }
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

/// Half the log builds as many distinct depths as it can. Then each change is followed by so many
/// `queries`.
pub fn survey(log: &mut Builder, queries: u64) {
    let length = if log.rules.chains { log.budget() / 4 * 3 } else { 0 };
    let head = if length > 0 { log.grow(1, length, 1) } else { 1 };
    let (room, half) = (log.room(), log.room() / 2);
    let dimensions = dimensions(log, log.budget(), half + half / queries, u64::MAX, 10_000);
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
            (0..queries).for_each(|_| log.query());
        }
    }
}

/// Short episodes that start and end with the root alone, so that every event shows in an answer.
/// Lengths, counts, chains and places are all next to powers of two.
pub fn borders(log: &mut Builder) {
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
