//! Shapes that attack heavy-light decomposition, with paths that cross many chains.

use super::buffers::{answer, days_before_answers};
use super::builder::{Builder, Reach};
use super::mix::{PROBING, question};

/// A complete binary tree, in which a path crosses the most chains that a right choice can leave.
pub fn binary(log: &mut Builder) {
    let (height, mut leaves) = ((log.length / 8).max(1).ilog2(), Vec::new());
    log.join(height + 1);
    for leaf in 1..=1_u32 << height {
        leaves.push(log.today() - 1);
        // The next leaf's path forks from this one's as far up as the count carries.
        let fork = leaf.trailing_zeros() + 1;
        log.drop(fork);
        if leaf < 1 << height {
            log.join(fork);
        }
    }
    while log.has_room() {
        let day = log.dice.pick(&leaves);
        log.range(day, Reach::Wide);
    }
}

/// One path, again and again. After every few runners of it hangs a branch just heavier than all
/// that lies below, so the path has only the top of each heavy chain. A link-cut tree pays almost
/// nothing for that, which makes this the benchmark's hardest log for any solver with chains.
pub fn repeated_path(log: &mut Builder) {
    let edge = log.length.div_ceil(16).min(8);
    let steps = (log.length / (32 * edge)).max(2).ilog2();
    log.join(edge * (steps + 1));
    let (day, size) = (log.today() - 1, log.size());
    log.drop(edge);
    let mut weight = edge;
    for _ in 0..steps {
        log.join(weight + 1);
        log.drop(weight + 1 + edge);
        weight += weight + 1 + edge;
    }
    while log.has_room() {
        let factor = log.factor(50);
        log.range_at(day, 1..=size, factor);
    }
}

/// As tall a staircase as leaves room for nearly m answers.
///
/// Branches that only tie give the most steps. A solution that chooses online keeps the first child
/// at a tie as a rule, and needs that many to be slow. With T = 0 the tree may be built first, and
/// ties broken either way, but each step then costs far more.
pub fn stairs(log: &mut Builder) {
    let taller = if log.rules.encrypted == Some(false) { 50 } else { 0 };
    let path = staircase(log, days_before_answers(log), taller);
    answer(log, |log| most_of(log, path));
}

/// A staircase that no way of breaking ties escapes. It takes a third of the log, which makes its
/// steps times its ranges the most.
pub fn steep_stairs(log: &mut Builder) {
    let path = staircase(log, log.length / 3, 100);
    question(log, (3, PROBING), 10, |log| most_of(log, path));
}

/// Spends about so many `events` on a path with a branch on each runner, and drops it again. Returns
/// the path's day.
///
/// A percentage of the branches is `taller` than what lies below on the path. The others are just as
/// tall, and come first. So chains that are chosen by height leave the path at every runner.
fn staircase(log: &mut Builder, events: u32, taller: u32) -> u32 {
    let steps = (events * 100 / (100 + taller)).isqrt().saturating_sub(2).max(1);
    for step in (1..=steps).rev() {
        let branch = step + step * taller / 100;
        log.join(1);
        log.in_few_digits(|log| log.join(branch));
        log.drop(branch);
    }
    log.join(1);
    let day = log.today() - 1;
    log.drop(steps + 1);
    day
}

fn most_of(log: &mut Builder, day: u32) -> (u32, u32, u32) {
    let size = log.size_on(day);
    (day, log.dice.between32(1, size.min(9)), size - log.dice.between32(0, size / 32))
}
