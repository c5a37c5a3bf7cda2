//! The strengths on one chain.
//!
//! A path leaves each chain at its top, and mostly takes just a few runners of it. So the top seven
//! are kept in one vector, where they cost the same however long the chain is. The rest are a stack
//! in the wide tree, whose first value is the deepest runner's. Where ranges keep entering that at the
//! same places, [`Segments`] are laid over it.
//!
//! ```text
//! parent ── 0 1 2 3 4 5 6 ── 7 8 9 ...     the places, counted from the top
//!           top              rest
//! ```

use std::mem::replace;

use super::pool::Pool;
use super::segments::{Places, Segments};
use crate::simd::{Boundary, Portable, Scaling, Simd};
use crate::tree::{Slots, Stack, WideTree};

/// Chains are numbered in the order in which they were started.
pub(super) type ChainIndex = u32;

/// Stands for the chain of a runner who is on none.
pub(super) const NO_CHAIN: ChainIndex = ChainIndex::MAX;

/// The number of runners that are kept outside the tree.
const TOP: u32 = 7;

/// A range gets a segment of its own once it has come back so many times in a row. Segments slow the
/// ranges that miss them, so this must not happen by chance.
const RETURNS: u32 = 8;

/// It fills one cache line.
#[derive(Clone, Debug, Default)]
#[repr(C, align(64))]
pub(super) struct Chain {
    /// Lane i is the sum of the first i runners.
    top: [u32; TOP as usize + 1],
    rest: Stack,
    /// Their places count from the first runner of the rest.
    segments: Option<Box<Segments>>,
    length: u32,
    /// The places of the latest multiplication that needed the tree.
    latest: Places,
    /// How many of those in a row have been the same as the one before.
    returns: u32,
}

impl Chain {
    /// Puts a runner of that `strength` on top, in O(1) amortised time.
    #[inline(always)]
    pub(super) fn push(&mut self, pool: &mut Pool, strength: u32) {
        let (p, sums) = (pool.tree.p, self.top);
        self.top[1..].iter_mut().zip(sums).for_each(|(new, old)| *new = p.add(old, strength));
        if self.length >= TOP {
            if self.segments.is_some() {
                self.remove_segments(&mut pool.tree);
            }
            pool.push(&mut self.rest, p.subtract(sums[TOP as usize], sums[TOP as usize - 1]));
        }
        self.length += 1;
    }

    /// A number that is congruent to the sum of the runners at `places`.
    #[inline(always)]
    pub(super) fn sum(&self, simd: impl Simd, tree: &WideTree, places: Places) -> u64 {
        let skipped = self.boundary(places.0).offset(tree.p);
        if places.1 <= TOP {
            return u64::from(self.top[places.1 as usize] + skipped);
        }
        let places = within_rest(places);
        let rest = match &self.segments {
            Some(segments) => segments.sum(simd, places, &stored_sums(tree, self.rest), tree.p),
            None => stored_sum(tree, self.rest, places),
        };
        u64::from(self.top[TOP as usize] + skipped) + rest
    }

    /// Multiplies the runners at `places`.
    ///
    /// If the range passes through this chain from one below to one above, it `is_passing`. Other
    /// paths are then likely to enter at the same place, so that is cut at once.
    #[inline(always)]
    pub(super) fn scale(
        &mut self,
        simd: impl Simd,
        tree: &mut WideTree,
        places: Places,
        is_passing: bool,
        by: Scaling,
    ) {
        let (start, end) = (self.boundary(places.0), self.boundary(places.1));
        simd.scale_sums(&mut self.top, start, end, by);
        if places.1 <= TOP {
            return;
        }
        let places = within_rest(places);
        let is_done = match &mut self.segments {
            Some(segments) => segments.scale(simd, places, &stored_sums(tree, self.rest), by),
            None => false,
        };
        if is_done {
            return;
        }
        tree.scale(simd, slots(self.rest, places), by);

        let is_back = replace(&mut self.latest, places) == places;
        self.returns = (self.returns + 1) * u32::from(is_back);
        if is_passing || self.returns == RETURNS {
            self.cut(tree, places);
        }
    }

    /// Cuts the segments at both ends of `places`, as far as they have room.
    #[cold]
    fn cut(&mut self, tree: &WideTree, places: Places) {
        let segments = self.segments.get_or_insert_default();
        for place in [places.1, places.0] {
            segments.cut(place, &stored_sums(tree, self.rest), tree.p);
        }
    }

    /// Hands the segments' factors to the tree, since a push would move all their places. The
    /// multiplications that made the cuts have paid for this.
    #[cold]
    fn remove_segments(&mut self, tree: &mut WideTree) {
        for (places, factor) in self.segments.take().iter().flat_map(|it| it.pending_factors()) {
            tree.scale(Portable, slots(self.rest, places), Scaling::new(factor, tree.p));
        }
    }

    /// Where `place` falls among the sums of the top.
    #[inline(always)]
    fn boundary(&self, place: u32) -> Boundary {
        let lane = place.min(TOP) as usize;
        if place == 0 { Boundary::BEFORE } else { Boundary::at(lane, self.top[lane]) }
    }
}

/// The part of `places` that is below the top, counted from there.
#[inline(always)]
fn within_rest(places: Places) -> Places {
    (places.0.saturating_sub(TOP), places.1 - TOP)
}

/// The slots of `places` in the `rest` of a chain, which is stored upside down.
#[inline(always)]
fn slots(rest: Stack, places: Places) -> Slots {
    let (from, to) = (rest.end() - places.1 as usize, rest.end() - places.0 as usize);
    Slots { from, to, height: rest.height_above(from) }
}

/// A number that is congruent to what the tree holds for `places`, without the segments' factors.
#[inline(always)]
fn stored_sum(tree: &WideTree, rest: Stack, places: Places) -> u64 {
    let slots = slots(rest, places);
    // Two levels serve nearly every chain, and a constant spares a loop that would mispredict.
    match slots.height {
        ..=2 => tree.sum(Slots { height: 2, ..slots }),
        _ => tree.sum(slots),
    }
}

/// [`stored_sum`] for the segments, which need it too seldom to inline it.
fn stored_sums(tree: &WideTree, rest: Stack) -> impl Fn(Places) -> u64 + '_ {
    #[inline(never)]
    move |places| stored_sum(tree, rest, places)
}
