//! The dropped runners whose subtrees are small: at most 16 runners, themselves included.
//!
//! Most dropped runners are of this kind. They are not put on chains, but stored in the order of
//! their drops. A subtree is dropped in one go, its top runner last. So the runner who comes i places
//! after another is their ancestor exactly if their own subtree has more than i runners. All the
//! small ancestors of a runner are therefore among the 16 that start with that runner, and one
//! vector operation with a mask serves them together.
//!
//! ```text
//!     a           in order of dropping      c  d  b  e  a
//!    / \          size of the subtree       1  1  3  1  5
//!   b   e         places after d               0  1  2  3
//!  / \            is the size greater?         y  y  n  y     the path from d is d, b, a
//! c   d
//! ```

use super::chain::{ChainIndex, NO_CHAIN};
use crate::simd::{LANES, Mask, SIZE_BITS, Scaling, Simd, between};

/// The most runners in a small subtree.
pub(super) const SMALL: usize = LANES;
/// The vectors grow by this many runners at a time.
const STEP: usize = 256;

/// Each vector has an entry for each runner. They are padded, so that 16 entries can be loaded from
/// any runner on.
#[derive(Clone, Debug)]
pub(super) struct SmallSubtrees {
    runners: usize,
    /// The size of the runner's subtree in the low [`SIZE_BITS`], and their rank above those.
    labels: Vec<u32>,
    strengths: Vec<u32>,
    /// The chain of the runner's nearest ancestor who is on one, if there is any.
    chains: Vec<ChainIndex>,
}

/// The way up from a runner, as far as the runners on it have small subtrees.
pub(super) struct Climb {
    /// Which of the 16 runners from the start on are both on the way and within the range.
    pub(super) in_range: Mask,
    /// The rank and the chain of the first runner after it.
    pub(super) next_rank: u32,
    pub(super) next_chain: ChainIndex,
}

impl SmallSubtrees {
    pub(super) fn new(expected_runners: usize) -> Self {
        let vector = || Vec::with_capacity(expected_runners + STEP + SMALL);
        Self { runners: 0, labels: vector(), strengths: vector(), chains: vector() }
    }

    /// The number of runners, which is also the index that the next will get.
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.runners
    }

    /// Appends a runner who was dropped from `rank`, and whose subtree has that `size`.
    #[inline(always)]
    pub(super) fn push(&mut self, rank: u32, size: usize, strength: u32) {
        if self.runners.is_multiple_of(STEP) {
            self.grow();
        }
        self.labels[self.runners] = rank << SIZE_BITS | size as u32;
        self.strengths[self.runners] = strength;
        self.runners += 1;
    }

    /// Hangs the subtree that ends just before index `end` from `chain`, and returns where it starts.
    #[inline(always)]
    pub(super) fn hang(&mut self, end: usize, chain: ChainIndex) -> usize {
        let size = self.labels[end - 1] as usize % (1 << SIZE_BITS);
        // A masked write of 16 entries spares a loop whose length would be mispredicted.
        let chains = &mut self.chains[end - size..][..SMALL];
        for (old, is_inside) in chains.iter_mut().zip(between(0, size)) {
            *old ^= (*old ^ chain) & is_inside;
        }
        end - size
    }

    /// Climbs from runner `start`, for a range from rank `first` to rank `last`.
    #[inline(always)]
    pub(super) fn climb(&self, simd: impl Simd, start: usize, first: u32, last: u32) -> Climb {
        let labels = &self.labels[start..start + SMALL].as_chunks().0[0];
        let (ancestors, in_range) = simd.ancestors(labels, first, last);
        Climb {
            in_range,
            next_rank: (labels[0] >> SIZE_BITS) - ancestors.count_ones(),
            next_chain: self.chains[start],
        }
    }

    /// The sum of those of the 16 runners from `start` on that are in the `mask`.
    #[inline(always)]
    pub(super) fn sum(&self, simd: impl Simd, start: usize, mask: &Mask) -> u64 {
        simd.sum(&self.strengths[start..start + SMALL].as_chunks().0[0], mask)
    }

    /// Multiplies those runners.
    #[inline(always)]
    pub(super) fn scale(&mut self, simd: impl Simd, start: usize, mask: &Mask, by: Scaling) {
        simd.multiply(&mut self.strengths[start..start + SMALL], mask, by);
    }

    /// Starts to load the 16 runners from `start` on, which may lie on two cache lines.
    #[inline(always)]
    pub(super) fn prefetch(&self, simd: impl Simd, start: usize) {
        for index in [start, start + SMALL - 1] {
            simd.prefetch(&self.labels, index);
            simd.prefetch(&self.strengths, index);
        }
        simd.prefetch(&self.chains, start);
    }

    #[cold]
    fn grow(&mut self) {
        let length = self.runners + STEP + SMALL;
        self.labels.resize(length, 0);
        self.strengths.resize(length, 0);
        self.chains.resize(length, NO_CHAIN);
    }
}
