//! Plans that repeat the worst operation of a structure that is only amortised, or only rebuilt now
//! and then. Drawn at random, that operation would be too rare to matter.
//!
//! Each stops joining just short of a round number, so that many runners are newer than the latest
//! rebuild, whether that comes when the tree has doubled or after every few thousand joins.

use super::builder::Builder;
use super::extremes::tall_from;
use super::values::LARGE_PRIME;
use crate::problems::relay::statement::Special;

/// So many `sixtieths` of the log, less a little: at the statement's m, 10 short of a multiple of
/// 5,000.
fn nearly(log: &Builder, sixtieths: u32) -> u32 {
    let share = (u64::from(log.length) * u64::from(sixtieths) / 60) as u32;
    (share - log.length / 30_000).max(1)
}

/// A roster of nearly m runners. Before it is full, ranges start at one day's middle ranks, in order
/// up and then down. Those stay deep in a splay tree unless each is splayed, by double rotations.
/// Then, if drops are allowed, its size rocks across a power of two.
pub fn tall_order(log: &mut Builder) {
    log.join(nearly(log, 50));
    let (day, size, steps) = (log.today() - 1, log.size(), log.length / 40);
    let ranks = (size * 2 / 5..).take(steps as usize).chain((0..size * 2 / 5).rev());
    for (step, rank) in ranks.take(2 * steps as usize).enumerate() {
        let first = rank.clamp(1, size);
        let (last, factor) = if step % 2 == 0 { (first, None) } else { (size, log.factor(90)) };
        log.range_at(day, first..=last, factor);
    }
    if log.rules.special != Special::NoDrops {
        let power: u32 = 1 << (log.length - log.length / 10).ilog2();
        log.join((power - 1).saturating_sub(size));
        for _ in 0..log.length / 90 {
            log.join(2);
            log.drop(2);
        }
    }
    tall_from(log, log.length / 100);
}

/// A long path whose lower part is dropped, and ranges that start at its first ranks. Leaves sprout
/// from that part at random, so that it is neither a few streaks nor a pattern.
pub fn climb(log: &mut Builder) {
    let days = forked(log, [12, 1, 25].map(|it| nearly(log, it)));
    while log.has_room() {
        let factor = log.factor(10);
        nearly_whole(log, days, factor);
    }
}

/// A dropped path that is multiplied again and again, modulo [`LARGE_PRIME`]. Its last runners are
/// nearly all that joined since a round number. The sums come last, so that no key lengthens a factor.
pub fn grind(log: &mut Builder) {
    let days = forked(log, [nearly(log, 3), log.length / 120, nearly(log, 6)]);
    while log.has_room() {
        let is_sum = log.today() > log.length - log.length / 100 && log.dice.chance(1, 2);
        let factor = (!is_sum).then(|| log.dice.between32(2, 9));
        nearly_whole(log, days, factor);
    }
}

/// Spends so many `joins` on a `trunk` that stays, a dropped `rival` and a dropped main path.
/// Returns the days of the last two.
fn forked(log: &mut Builder, [trunk, rival, joins]: [u32; 3]) -> [u32; 2] {
    log.join(trunk + rival);
    let day = log.today() - 1;
    log.drop(rival);
    [day, sprouting_path(log, joins.saturating_sub(trunk + rival))]
}

/// A few ranges go to the `rival` day, so that it does not pay to keep the latest path at hand.
fn nearly_whole(log: &mut Builder, [rival, day]: [u32; 2], factor: Option<u32>) {
    let day = if log.dice.chance(1, 32) { rival } else { day };
    let size = log.size_on(day);
    let first = log.dice.between32(1, size.min(9));
    log.range_at(day, first..=size, factor);
}

/// Nearly m of the longest lines, which multiply most of a long roster, modulo [`LARGE_PRIME`].
/// The sums come last, so that no key shortens a factor.
pub fn products(log: &mut Builder) {
    log.join(nearly(log, 10));
    let size = log.size();
    while log.has_room() {
        let first = log.dice.between32(size / 5 + 1, size / 5 + size / 500 + 1) + size / 10_000;
        let is_late = log.today() > log.length - log.length / 200;
        let factor = (!is_late).then(|| log.dice.between32(1_000_000_000, LARGE_PRIME - 1));
        log.range_at(log.today() - 1, first..=size, factor);
    }
}

/// Spends so many `joins` on a path with leaves, and drops it again. Returns its day.
///
/// Some leaves sprout on the way down and some on the way back, so that neither the first child nor
/// the last is the heavy one. The last runners are bare, so that the newest joins are on the path.
fn sprouting_path(log: &mut Builder, joins: u32) -> u32 {
    let (size, late, bare) = (log.size(), joins / 30, (log.length / 66).min(joins / 2));
    let mut left = joins - late - bare;
    while left > 0 {
        let runners = if log.dice.chance(1, 8) { left.min(2) } else { 1 };
        log.join(runners);
        left -= runners;
        if left > 0 {
            log.join(1);
            log.drop(1);
            left -= 1;
        }
    }
    log.join(bare);
    let day = log.today() - 1;
    let stride = (log.size().saturating_sub(size + bare) / (late + 1)).max(1);
    log.drop(bare.min(log.size() - 1));
    for _ in 0..late {
        log.drop(stride.min(log.size() - 1));
        log.join(1);
        log.drop(1);
    }
    log.drop(log.size().saturating_sub(size));
    day
}
