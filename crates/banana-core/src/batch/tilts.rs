//! Follows the maximum of a few values under range additions. It stores one number for each value.
//!
//! The values are the leaves of a binary tree, but are not stored. Each node keeps only its tilt:
//! how much higher the maximum of its right half is than that of its left half. Adding to a whole
//! subtree changes no tilt inside it, so an addition touches just the paths above its two ends.

use std::hint::select_unpredictable;

/// It takes fewer values than this.
pub(super) const ROOM: usize = 256;
/// A value that only fills a place, and never leads. No count, nor any sum of amounts, comes near it.
pub(super) const FAR_BELOW: i64 = i64::MIN / 2;

/// Node 1 is the top, and node i has the children 2i and 2i + 1. The leaves follow the last tilt.
pub(super) struct Tilts {
    tilts: [i64; ROOM],
    first_leaf: usize,
}

impl Tilts {
    pub(super) fn new(values: impl ExactSizeIterator<Item = i64>) -> Self {
        let (first_leaf, mut tilts) = ((values.len() + 1).next_power_of_two(), [0; ROOM]);
        let mut highest = [FAR_BELOW; 2 * ROOM];
        highest[first_leaf..].iter_mut().zip(values).for_each(|(leaf, value)| *leaf = value);
        for node in (1..first_leaf).rev() {
            let (left, right) = (highest[2 * node], highest[2 * node + 1]);
            (tilts[node], highest[node]) = (right - left, left.max(right));
        }
        Self { tilts, first_leaf }
    }

    /// The index of a highest value.
    pub(super) fn leader(&self) -> usize {
        let down = |node: usize, _| 2 * node + usize::from(self.tilts[node] > 0);
        (0..self.first_leaf.ilog2()).fold(1, down) - self.first_leaf
    }

    /// Adds `amount` to the values `from..to`, and returns how much the maximum rose.
    #[inline(always)]
    pub(super) fn add(&mut self, from: usize, to: usize, amount: i64) -> i64 {
        // It is added from `from` on, and taken away again from `to` on. With each of those two
        // leaves goes its node on the way up, and how much the maximum below that has risen.
        let mut paths = [(from, amount), (to, -amount)]
            .map(|(leaf, amount)| (self.first_leaf + leaf, amount, amount));
        for _ in 0..self.first_leaf.ilog2() {
            for (node, amount, rise) in &mut paths {
                let (left, right) =
                    select_unpredictable(*node % 2 == 0, (*rise, *amount), (0, *rise));
                *node /= 2;
                let tilt = &mut self.tilts[*node % ROOM];
                let old = std::mem::replace(tilt, *tilt + right - left);
                *rise = left + (*tilt).max(0) - old.max(0);
            }
        }
        paths[0].2 + paths[1].2
    }
}
