//! Plans for the test set. Each takes some quantities close to their bounds, in few bytes, since
//! a judge limits both the number of tests and their size.

use itertools::Itertools;

use super::builder::Builder;
use super::plans::{FAIR, Mix, PROBING, binary_tree, staircase, step};
use super::values::LARGE_PRIME;
use crate::problems::relay::statement::Special;

/// A roster of nearly m runners, with ranges at both of its ends.
pub fn tall(log: &mut Builder) {
    tall_from(log, log.length / 20);
}

/// The same in what is left of a log, with about so many `ranges`.
pub fn tall_from(log: &mut Builder, ranges: u32) {
    let ranges = ranges.max(log.length.min(20) / 2);
    log.join((log.length - ranges).saturating_sub(log.today() - 1));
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

/// Nearly m answers. In a large log most ask about the first days, which have the shortest names.
pub fn asking(log: &mut Builder) {
    log.join(1);
    while log.today() < 10 && log.has_room() {
        step(log, Mix { joins: 70, drops: 30, ..FAIR });
    }
    let first_days = (1..log.today()).filter(|&day| log.size_on(day) > 0).collect_vec();
    coincidences(log);
    let is_large = log.length > 10_000;
    question(log, 10, FAIR, |log| {
        let day = if is_large { log.dice.pick(&first_days) } else { log.any_day() };
        let [a, b] = [(); 2].map(|()| log.dice.between32(1, log.size_on(day)));
        (day, a.min(b), a.max(b))
    });
}

/// What a large p makes too rare to leave to chance: a join that is written as `1 0` because its x
/// is the key, and an answer of 0 that replaces a key.
fn coincidences(log: &mut Builder) {
    let (first, p) = (log.strength(), log.modulus());
    let has_ones = log.rules.special == Special::CoinFlips;
    let second = if has_ones { 1 } else { p - first };
    log.join_with(first);
    log.join_with(second);
    let (day, rank) = (log.today() - 1, log.size());
    if has_ones {
        log.range_at(day, rank..=rank, Some(p - 1));
    }
    log.range_at(day, rank..=rank, None);
    log.join_with(second);
    log.range_at(day, rank.saturating_sub(1)..=rank, None);
    log.join(1);
    log.range_at(log.today() - 1, log.size().saturating_sub(1)..=log.size(), None);
}

/// Nearly m of the longest lines, modulo [`LARGE_PRIME`].
/// The sums come last, so that no key shortens a factor.
pub fn wordy(log: &mut Builder) {
    log.join((log.length / 7).max(1));
    let size = log.size();
    while log.has_room() {
        let day = log.today() - 1;
        let first = log.dice.between32(size / 4 + 1, size / 3 + 1);
        let last = log.dice.between32(size - size / 16, size);
        let is_late = log.today() > log.length - log.length / 200;
        let factor = (!is_late).then(|| log.dice.between32(1_000_000_000, LARGE_PRIME - 1));
        log.range_at(day, first..=last, factor);
    }
}

/// Two long branches, of which the longer is dropped. The ranges start near their common top.
///
/// Leaves sprout along the way up and the way down, so that neither the first child nor the last
/// is the heavy one, and runners who are neighbours did not join one after the other.
pub fn fork(log: &mut Builder) {
    const BETWEEN_LEAVES: u32 = 16;
    let stride = BETWEEN_LEAVES.min(log.length.div_ceil(100));
    let travel = |log: &mut Builder, change: fn(&mut Builder, u32), runners: u32| {
        for _ in 0..runners / stride {
            change(log, stride);
            log.join(1);
            log.drop(1);
        }
    };
    let (long, short) = (log.length / 50 * 9, log.length / 14);
    log.join(1);
    travel(log, Builder::join, long);
    let long_peak = log.today() - 1;
    travel(log, Builder::drop, long);
    travel(log, Builder::join, short);
    let short_peak = log.today() - 1;
    while log.has_room() {
        if log.dice.chance(1, 50) {
            step(log, FAIR);
            continue;
        }
        let peak = if log.dice.chance(1, 8) { short_peak } else { long_peak };
        let day = peak - log.dice.between32(0, short / 8);
        let (size, factor) = (log.size_on(day), log.factor(50));
        let first = log.dice.between32(1, size.min(9));
        log.range_at(day, first..=size, factor);
    }
}

/// The ends of the ranges pass along one path in order, which keeps a tree that is splayed by
/// single rotations as deep as it is large.
pub fn sweep(log: &mut Builder) {
    log.join((log.length / 11).max(1));
    let size = log.size();
    let mut places = (0..).flat_map(|pass| (1..=size).map(move |rank| (pass, rank)));
    question(log, 0, FAIR, |_| match places.next().unwrap_or_default() {
        (0..4, rank) => (size, rank, size),
        (4..6, rank) => (size, size + 1 - rank, size),
        (6..8, rank) => (size, 1, rank),
        (_, rank) => (rank, 1, rank),
    });
}

pub fn edge_stairs(log: &mut Builder) {
    let day = staircase(log, log.length / 12);
    question(log, 4, PROBING, |log| whole_but_its_start(log, day));
}

pub fn edge_binary(log: &mut Builder) {
    edge_tree(log, |log, leaves| log.dice.pick(leaves));
}

/// The same in fewer bytes: most questions are about one of the first days.
pub fn edge_asking(log: &mut Builder) {
    edge_tree(
        log,
        |log, leaves| {
            if log.dice.chance(1, 8) { log.dice.pick(leaves) } else { leaves[0].min(9) }
        },
    );
}

/// Asks about a binary tree, on days that are picked with the help of its leaves' days.
fn edge_tree(log: &mut Builder, pick_day: fn(&mut Builder, &[u32]) -> u32) {
    let leaves = binary_tree(log, 1, (log.length / 48).max(1).ilog2());
    question(log, 6, PROBING, |log| {
        let day = pick_day(log, &leaves);
        whole_but_its_start(log, day)
    });
}

fn whole_but_its_start(log: &mut Builder, day: u32) -> (u32, u32, u32) {
    let size = log.size_on(day);
    (day, log.dice.between32(1, size.min(3)), size)
}

/// Fills the log with the ranges that `next` gives as s, l and r, nearly all of them sums. A
/// percentage of the events, `share`, comes from `mix` instead.
fn question(
    log: &mut Builder,
    share: u64,
    mix: Mix,
    mut next: impl FnMut(&mut Builder) -> (u32, u32, u32),
) {
    while log.has_room() {
        if log.dice.chance(share, 100) {
            step(log, mix);
        } else {
            let ((day, first, last), factor) = (next(log), log.factor(1));
            log.range_at(day, first..=last, factor);
        }
    }
}
