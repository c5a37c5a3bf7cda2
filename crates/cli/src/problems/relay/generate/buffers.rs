//! Shapes that attack arrays and buffers that are too small. Each brings one count close to its bound.

use itertools::Itertools;

use super::builder::Builder;
use super::mix::{FAIR, Mix, mixed, question, step};
use super::values::LARGE_PRIME;
use crate::problems::relay::statement::Special;

/// From this length on, a log saves bytes at the cost of variety.
const LARGE: u32 = 10_000;

/// As many drops as joins. In a large log they are nearly all of the events.
pub fn churn(log: &mut Builder) {
    let (joins, drops) = if log.length > LARGE { (48, 47) } else { (25, 25) };
    mixed(log, Mix { joins, drops, ..FAIR });
}

/// Nearly m answers. In a large log most ask about the first days, which have the shortest names.
pub fn most_answers(log: &mut Builder) {
    let change_until = |log: &mut Builder, day: u32| {
        while log.today() < day && log.has_room() {
            step(log, Mix { joins: 70, drops: 30, ..FAIR });
        }
    };
    log.join(1);
    if log.rules.special != Special::NoDrops {
        // Left to chance, the first runner would stay to the end in most logs.
        log.drop(1);
        log.join(1);
    }
    change_until(log, 10);
    let first_days = (1..log.today()).filter(|&day| log.size_on(day) > 0).collect_vec();
    log.in_few_digits(|log| change_until(log, days_before_answers(log)));
    answer(log, |log| {
        let day = if log.length > LARGE { log.dice.pick(&first_days) } else { log.any_day() };
        let [a, b] = [(); 2].map(|()| log.dice.between32(1, log.size_on(day)));
        (day, a.min(b), a.max(b))
    });
}

/// The days that a plan may spend before it calls [`answer`], and still get 85% of m answers.
pub fn days_before_answers(log: &Builder) -> u32 {
    if log.length > LARGE { log.length / 250 * 31 } else { log.length / 20 }
}

/// Fills the log with sums of the ranges that `next` gives, and a few other events.
pub fn answer(log: &mut Builder, next: impl FnMut(&mut Builder) -> (u32, u32, u32)) {
    coincidences(log);
    question(log, (if log.length > LARGE { 1 } else { 7 }, FAIR), 1, next);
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

/// Nearly m of the longest lines, which multiply most of a long roster, modulo [`LARGE_PRIME`].
/// The sums come last, so that no key shortens a factor.
pub fn longest_input(log: &mut Builder) {
    log.join(log.just_under(10));
    let size = log.size();
    while log.has_room() {
        let first = log.dice.between32(size / 5 + 1, size / 5 + size / 500 + 1) + size / 10_000;
        let is_late = log.today() > log.length - log.length / 200;
        let factor = (!is_late).then(|| log.dice.between32(1_000_000_000, LARGE_PRIME - 1));
        log.range_at(log.today() - 1, first..=size, factor);
    }
}
