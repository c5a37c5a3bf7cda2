//! Shapes that attack structures which are fast only on average. Each repeats the slowest operation,
//! which random events would seldom produce.

use super::builder::{Builder, Reach};
use super::mix::{FAIR, step};
use crate::problems::relay::statement::Special;

/// A roster of nearly m runners, which also attacks arrays and lifting tables that are too small.
pub fn tall(log: &mut Builder) {
    log.join_with(1);
    log.join(log.just_under(50) - 1);
    ranks_in_order(log);
    // The first runner is still 1 in a large log. As the key, that keeps the joins below short.
    log.range_at(1, 1..=1, None);
    if log.rules.special != Special::NoDrops {
        rock_across_a_power_of_two(log);
    }
    let ranges = (log.length / 100).max(log.length.min(20) / 2);
    log.join((log.length - ranges).saturating_sub(log.today() - 1));
    ranges_at_both_ends(log);
}

/// Ranges start at one day's middle ranks, in order up and then down. Those stay deep in a splay
/// tree unless each is splayed, by double rotations.
fn ranks_in_order(log: &mut Builder) {
    let (day, size, steps) = (log.today() - 1, log.size(), log.length / 40);
    let ranks = (size * 2 / 5..).take(steps as usize).chain((0..size * 2 / 5).rev());
    for (step, rank) in ranks.take(2 * steps as usize).enumerate() {
        let first = rank.clamp(1, size);
        let (last, factor) = if step % 2 == 0 { (first, None) } else { (size, log.factor(90)) };
        log.range_at(day, first..=last, factor);
    }
}

fn rock_across_a_power_of_two(log: &mut Builder) {
    let power: u32 = 1 << (log.length - log.length / 10).ilog2();
    log.join((power - 1).saturating_sub(log.size()));
    for _ in 0..log.length / 90 {
        log.join(2);
        log.drop(2);
    }
}

fn ranges_at_both_ends(log: &mut Builder) {
    while log.has_room() {
        if log.size() > 0 && log.dice.chance(1, 2) {
            let (size, factor) = (log.size(), log.factor(50));
            let [a, b] = [(); 2].map(|()| log.dice.near_a_power_of_two(size.into()) as u32);
            log.range_at(log.today() - 1, a.min(b)..=a.max(b), factor);
        } else {
            step(log, FAIR);
        }
    }
}

/// The roster's size rocks across a power of two all through the log, with ranges in between. So a
/// block of that size is filled and broken in turn.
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
