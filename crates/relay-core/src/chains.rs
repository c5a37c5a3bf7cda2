//! The dropped runners, in a heavy-light decomposition that is built online.
//!
//! A runner's parent is the one ranked just before. Once a runner is dropped, nobody joins below
//! them again, so their heaviest child is known: they go on top of that child's chain, or start
//! one. A path to the root then crosses O(log m) chains before it reaches the roster.
//!
//! A path takes the top of each chain that it crosses, and mostly just a few runners. So a chain's
//! first seven, its tip, are kept in one vector, at a cost that does not depend on what is below.
//! The rest are its body: see [`Bodies`].
//!
//! ```text
//! parent ── 1 2 3 4 5 6 7 ── 8 9 10 ...
//!           tip              body
//! ```

use std::ops::Range;

use crate::bodies::Bodies;
use crate::lanes::{Edge, Lanes, Scaling};
use crate::modulus::Modulus;

/// In place of a chain: the runner in question is still on the roster.
const ON_ROSTER: u32 = u32::MAX;
/// The number of runners in a tip.
const TIP: usize = 7;

/// Higher chains are on so many paths that they tend to be in the cache already.
const PREFETCHED_CHAINS: usize = 4;
/// Up to here, about 2 MiB of tips and bodies, prefetching costs more than it saves.
const CACHED_CHAINS: usize = 1 << 16;

/// Where a chain hangs. A walk follows these, so they are kept apart, in few cache lines.
#[derive(Clone, Copy, Debug)]
struct Link {
    /// The rank of the parent of its top runner, or 0.
    parent_rank: u32,
    /// The chain of that parent.
    parent: u32,
}

/// A chain whose top runner's parent is still on the roster.
#[derive(Clone, Copy, Debug)]
struct Waiting {
    chain: u32,
    length: u32,
    /// The number of runners in the top runner's subtree.
    weight: u32,
}

/// Lane i is the sum of a chain's first i runners. A runner that it lacks counts as 0.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Tip([u32; TIP + 1]);

/// What is left of a walk from rank `last` up to rank `first`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walk {
    chain: u32,
    first: u32,
    last: u32,
}

impl Walk {
    /// A walk over ranks of some roster on `hill`.
    ///
    /// The runners at the peaks are the ones without children, so chain i starts with the peak of
    /// hill i. If there is no such chain yet, that runner is still on the roster.
    #[inline(always)]
    pub(crate) fn from_peak(hill: u32, first: u32, last: u32) -> Self {
        Self { chain: hill, first, last }
    }

    #[inline(always)]
    pub(crate) fn on_roster(first: u32, last: u32) -> Self {
        Self { chain: ON_ROSTER, first, last }
    }

    /// The ranks, counting from 0, that are left once the walk has passed all its chains.
    #[inline(always)]
    pub(crate) fn rest(self) -> Range<usize> {
        self.first as usize - 1..self.last as usize
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Chains {
    p: Modulus,
    /// By chain.
    links: Vec<Link>,
    tips: Vec<Tip>,
    bodies: Bodies,
    /// By rising parent rank, so that the last runner's children come last.
    waiting: Vec<Waiting>,
}

impl Chains {
    pub(crate) fn new(p: Modulus, expected_days: usize) -> Self {
        Self {
            p,
            links: Vec::with_capacity(expected_days / 2),
            tips: Vec::with_capacity(expected_days / 2),
            bodies: Bodies::new(p, expected_days),
            waiting: Vec::with_capacity(expected_days / 2),
        }
    }

    /// Takes in the runner who was just dropped from `rank`, in O(1) amortised time.
    #[inline(always)]
    pub(crate) fn adopt(&mut self, rank: u32, strength: u32) {
        let link = Link { parent_rank: rank - 1, parent: ON_ROSTER };
        let is_child = |it: &&Waiting| self.links[it.chain as usize].parent_rank == rank;
        let others = self.waiting.len() - self.waiting.iter().rev().take_while(is_child).count();
        let children = &self.waiting[others..];
        let Some(&Waiting { chain, length, .. }) = children.iter().max_by_key(|it| it.weight)
        else {
            self.waiting.push(Waiting { chain: self.links.len() as u32, length: 1, weight: 1 });
            self.links.push(link);
            self.tips.push(Tip(std::array::from_fn(|lane| if lane == 0 { 0 } else { strength })));
            return;
        };
        let mut weight = 1;
        for child in self.waiting.drain(others..) {
            self.links[child.chain as usize].parent = chain;
            weight += child.weight;
        }
        self.waiting.push(Waiting { chain, length: length + 1, weight });

        let (p, chain) = (self.p, chain as usize);
        let Tip(sums) = self.tips[chain];
        self.links[chain] = link;
        self.tips[chain].0[1..]
            .iter_mut()
            .zip(sums)
            .for_each(|(new, old)| *new = p.add(old, strength));
        if length as usize >= TIP {
            self.bodies.push(chain, p.subtract(sums[TIP], sums[TIP - 1]));
        }
    }

    /// A number that is congruent to the sum of the dropped runners on `walk`, which it advances.
    #[inline(always)]
    pub(crate) fn sum(&self, walk: &mut Walk) -> u64 {
        let mut total = 0;
        while let Some((chain, places)) = self.step(walk) {
            let Tip(sums) = &self.tips[chain];
            total +=
                u64::from(sums[places.end.min(TIP)] + self.p.value - sums[places.start.min(TIP)]);
            if places.end > TIP {
                total += self.bodies.sum(chain, past_the_tip(places));
            }
        }
        total
    }

    /// Multiplies the dropped runners on `walk`, which it advances.
    #[inline(always)]
    pub(crate) fn scale(&mut self, lanes: impl Lanes, walk: &mut Walk, scaling: Scaling) {
        while let Some((chain, places)) = self.step(walk) {
            let Tip(sums) = &mut self.tips[chain];
            let [start, end] = [places.start, places.end].map(|it| Edge::at(it.min(TIP), sums));
            lanes.scale_sums(sums, start, end, scaling.gain, self.p);
            if places.end > TIP {
                self.bodies.scale(lanes, chain, past_the_tip(places), scaling);
            }
        }
    }

    pub(crate) fn outgrows_cache(&self) -> bool {
        self.links.len() > CACHED_CHAINS
    }

    /// Loads the first chains of some walks, each given as its hill, which it overwrites. They go
    /// in step, and nothing branches on what is loaded.
    pub(crate) fn prefetch(&self, hills: &mut [u32]) {
        let Some(newest) = self.links.len().checked_sub(1) else { return };
        let mut loaded = 0;
        for _ in 0..PREFETCHED_CHAINS {
            for chain in hills.iter_mut() {
                let known = newest.min(*chain as usize);
                loaded ^= self.tips[known].0[0];
                *chain = self.links[known].parent;
            }
        }
        std::hint::black_box(loaded);
    }

    /// The next chain of `walk`, and the places on it, counting from its top runner at 0.
    #[inline(always)]
    fn step(&self, walk: &mut Walk) -> Option<(usize, Range<usize>)> {
        while walk.first <= walk.last {
            let chain = walk.chain as usize;
            let Link { parent_rank, parent } = *self.links.get(chain)?;
            walk.chain = parent;
            if parent_rank < walk.last {
                let start = (walk.first - 1).saturating_sub(parent_rank) as usize;
                let end = (std::mem::replace(&mut walk.last, parent_rank) - parent_rank) as usize;
                return Some((chain, start..end));
            }
        }
        None
    }
}

/// The part of `places` that is in the body, counted from the body's top.
#[inline(always)]
fn past_the_tip(places: Range<usize>) -> Range<usize> {
    places.start.saturating_sub(TIP)..places.end - TIP
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_crosses_few_chains_whichever_child_comes_first() {
        // A spine of 100 runners, each with a leaf that is dropped before the spine or after it.
        for leaves_first in [true, false] {
            let mut chains = Chains::new(Modulus::new(7), 0);
            (1..100).filter(|_| leaves_first).for_each(|rank| chains.adopt(rank + 1, 1));
            let bottom = chains.links.len() as u32;
            chains.adopt(101, 1);
            for rank in (1..=100).rev() {
                chains.adopt(rank, 1);
                if !leaves_first && rank > 1 {
                    chains.adopt(rank, 1);
                }
            }
            let mut walk = Walk::from_peak(bottom, 1, 101);
            assert_eq!(std::iter::from_fn(|| chains.step(&mut walk)).count(), 1);
        }
    }
}
