//! Plans that repeat a structure's worst operation. Drawn at random, it would be too rare to matter.

use super::builder::Builder;

/// Nearly m long chains at random depths of a longer one, so that each has two fresh ends, which
/// are far from all others. They are the most nodes that a tree over all depths can need.
pub fn scatter(log: &mut Builder) {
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

/// Half the log hangs bunches at rising depths. Then a chain beside them all is cut from the widest
/// bunch, or else is added to it, again and again, and each changes the answer.
pub fn blanket(log: &mut Builder) {
    let bunches = (log.room() / 2).min(log.budget() / 8);
    let turns = (log.room() / 4).clamp(1, log.budget() / 16);
    let length = if log.rules.chains { log.budget() / 16 / turns } else { 1 };
    let wide = log.grow(1, length, 2 * turns);
    let spine = if log.rules.chains { length.max(2 * bunches) } else { 1 };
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
