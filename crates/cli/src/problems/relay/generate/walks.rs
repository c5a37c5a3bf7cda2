//! Shapes that attack programs which take thousands of steps along a dropped path. A step may be for a
//! runner, for a streak of runners, for a runner who joined since the last rebuild, or for a chain that
//! a badly chosen heavy child has split off.
//!
//! The joins stop just short of a round number. That leaves many runners newer than the latest rebuild,
//! whether a program rebuilds when the tree has doubled or after every few thousand joins.

use super::builder::Builder;

/// The joins that a decoy takes: see [`decoys`].
const DECOY: u32 = 6;

/// How a log spends its joins. The parts of the path are listed from the top down.
struct Tree {
    /// All of them. What the rest leave goes to a [`leafy`] part below the decoys.
    joins: u32,
    /// The runners who are never dropped.
    trunk: u32,
    decoys: u32,
    /// How many of the decoys get a late leaf.
    late: u32,
    /// The runners of a second long branch. The ranges go there in turn, so that it does not pay to
    /// keep the latest path at hand. It forks below the decoys, so those ranges cross them too.
    rival: u32,
    /// The last runners have no branches, so that the newest joins are on the path.
    bare: u32,
}

/// Ranges that start at the first ranks, so even a short one is a long way up from its day's end.
pub fn long_climbs(log: &mut Builder) {
    let joins = log.just_under(13);
    let [decoys, rival, bare] = [50, 55, 75].map(|share| log.length / share);
    let days = grow(log, Tree { joins, trunk: 1, decoys, late: decoys, rival, bare });
    while log.has_room() {
        let factor = log.factor(10);
        nearly_whole(log, days, 5, factor);
    }
}

/// The path is multiplied again and again. The sums come last, so that no key lengthens a factor.
pub fn dropped_products(log: &mut Builder) {
    let (joins, trunk) = (log.just_under(6), log.length.div_ceil(100));
    let [decoys, late, rival, bare] = [105, 700, 66, 66].map(|share| log.length / share);
    let days = grow(log, Tree { joins, trunk, decoys, late, rival, bare });
    while log.has_room() {
        let is_sum = log.today() > log.length - log.length / 100 && log.dice.chance(1, 2);
        let factor = (!is_sum).then(|| log.dice.between32(2, 9));
        nearly_whole(log, days, 8, factor);
    }
}

/// Returns the days of the rival and of the path, which are both dropped by then.
fn grow(log: &mut Builder, tree: Tree) -> [u32; 2] {
    log.join(tree.trunk);
    decoys(log, tree.decoys);

    log.join(tree.rival);
    let rival_day = log.today() - 1;
    log.drop(tree.rival);

    let spent = tree.trunk + tree.rival + DECOY * tree.decoys + tree.late + tree.bare;
    leafy(log, tree.joins.saturating_sub(spent));
    log.join(tree.bare);
    let day = log.today() - 1;

    log.drop(log.size().saturating_sub(tree.trunk + 2 * tree.decoys));
    let stride = tree.decoys.div_ceil(tree.late.max(1));
    for index in 0..tree.decoys {
        if index % stride == 0 {
            leaf(log);
        }
        log.drop(2);
    }
    [rival_day, day]
}

/// Adds so many pairs of runners to the path. The first of a pair has a branch that looks heavier
/// than the path to anyone who looks only at children, and comes first. The second may get a leaf that
/// comes last, once the path below it has been dropped.
///
/// ```text
///  ── first ──────────── second ── ...
///       └── branch          └── late leaf
///            ├── leaf
///            ├── leaf
///            └── leaf
/// ```
fn decoys(log: &mut Builder, pairs: u32) {
    for _ in 0..pairs {
        log.join(2);
        (0..3).for_each(|_| leaf(log));
        log.drop(1);
        log.join(1);
    }
}

/// Spends so many `joins` on a path with leaves at random, which is neither a few streaks nor a
/// pattern.
fn leafy(log: &mut Builder, joins: u32) {
    for index in 0..joins {
        if index % 2 == 1 && log.dice.chance(15, 16) { leaf(log) } else { log.join(1) }
    }
}

fn leaf(log: &mut Builder) {
    log.join(1);
    log.drop(1);
}

/// One range in every `period` is on the rival.
fn nearly_whole(log: &mut Builder, [rival, day]: [u32; 2], period: u32, factor: Option<u32>) {
    let day = if log.today().is_multiple_of(period) { rival } else { day };
    let size = log.size_on(day);
    let first = log.dice.between32(1, size.min(9));
    log.range_at(day, first..=size, factor);
}
