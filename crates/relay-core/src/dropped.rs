//! The dropped runners, in a heavy-light decomposition that is built online.
//!
//! A runner's parent is the one ranked just before. Once a runner is dropped, nobody joins below
//! them again, so their heaviest child is known: they go on top of that child's chain, or start
//! one. A path to the root then crosses O(log m) chains before it reaches the roster.
//!
//! Most subtrees are small. They stay off the chains, as [`Twigs`], which leaves at most one chain
//! for 17 drops.

use std::mem::replace;
use std::ops::Range;

use crate::chain::Chain;
use crate::lanes::{Lanes, Scaling};
use crate::modulus::Modulus;
use crate::runs::Runs;
use crate::segments::Places;
use crate::twigs::{SMALL, Twigs};

/// In place of a chain: the runner in question is still on the roster.
pub(crate) const ON_ROSTER: u32 = u32::MAX;

/// The first and the last of a range.
pub(crate) type Ranks = (u32, u32);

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
    /// The number of runners in the top runner's subtree.
    weight: u32,
}

/// What is left of a walk from rank `last` up to rank `first`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walk {
    pub(crate) chain: u32,
    pub(crate) first: u32,
    pub(crate) last: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Dropped {
    twigs: Twigs,
    /// By chain.
    links: Vec<Link>,
    chains: Vec<Chain>,
    runs: Runs,
    /// By rising parent rank, so that the last runner's children come last.
    waiting: Vec<Waiting>,
}

impl Dropped {
    pub(crate) fn new(p: Modulus, expected_days: usize) -> Self {
        let drops = expected_days / 2;
        Self {
            twigs: Twigs::new(drops),
            links: Vec::with_capacity(drops / SMALL),
            chains: Vec::with_capacity(drops / SMALL),
            runs: Runs::new(p, 4 * drops),
            waiting: Vec::new(),
        }
    }

    /// Takes in the runner who was just dropped from `rank`, and who joined after so many `earlier`
    /// drops, in O(1) amortised time. The drops since then are their descendants'.
    #[inline(always)]
    pub(crate) fn adopt(&mut self, rank: u32, strength: u32, earlier: u32) {
        let weight = self.twigs.drops + 1 - earlier as usize;
        self.twigs.push(rank, weight, strength);
        if weight <= SMALL {
            return;
        }
        let chain = self.gather_children(self.twigs.drops - 1, rank, weight);
        self.twigs.chains[self.twigs.drops - 1] = chain;
        self.links[chain as usize] = Link { parent_rank: rank - 1, parent: ON_ROSTER };
        self.chains[chain as usize].push(&mut self.runs, strength);
    }

    /// Hangs the children of a large runner from the chain that it is to top, and returns that.
    #[inline(always)]
    fn gather_children(&mut self, drop: usize, rank: u32, weight: usize) -> u32 {
        let is_child = |it: &&Waiting| self.links[it.chain as usize].parent_rank == rank;
        let heaviest = self.waiting.iter().rev().take_while(is_child).max_by_key(|it| it.weight);
        let chain = heaviest.map_or(self.links.len() as u32, |it| it.chain);
        if heaviest.is_none() {
            self.links.push(Link { parent_rank: rank, parent: ON_ROSTER });
            self.chains.push(Chain::default());
        }
        // The children's subtrees are the drops before this one, each ending with the child.
        let mut end = drop;
        while end + weight > drop + 1 {
            if let Some(weight) = self.twigs.weight(end - 1) {
                self.twigs.chains[end - 1] = chain;
                end -= weight;
            } else {
                let child = self.waiting.pop().expect("a large child waits for its parent");
                self.links[child.chain as usize].parent = chain;
                end -= child.weight as usize;
            }
        }
        self.waiting.push(Waiting { chain, weight: weight as u32 });
        chain
    }

    /// A number that is congruent to the sum of the dropped runners among the `ranks` on the
    /// path from `drop`, which has happened. Also returns the other ranks, from 0.
    #[inline(always)]
    pub(crate) fn sum(&self, lanes: impl Lanes, drop: usize, ranks: Ranks) -> (u64, Range<usize>) {
        let mut walk = Walk { chain: ON_ROSTER, first: ranks.0, last: ranks.1 };
        let mut total = self.twigs.sum(lanes, drop, &mut walk);
        self.skip(&mut walk);
        if self.cross(&mut { walk }).is_some() {
            let (crossed, chain, last) = self.sum_crossed(walk.chain, walk.first, walk.last);
            (total, walk.chain, walk.last) = (total + crossed, chain, last);
        }
        if let Some((chain, places)) = self.finish(&mut walk) {
            total += self.chains[chain].sum(&self.runs.stacks, places);
        }
        (total, walk.first as usize - 1..walk.last as usize)
    }

    /// Inlined, this loop would run out of registers, and follow the links through memory.
    #[inline(never)]
    fn sum_crossed(&self, chain: u32, first: u32, last: u32) -> (u64, u32, u32) {
        let (mut total, mut walk) = (0, Walk { chain, first, last });
        while let Some((chain, count)) = self.cross(&mut walk) {
            total += self.chains[chain].sum(&self.runs.stacks, (0, count));
        }
        (total, walk.chain, walk.last)
    }

    /// Multiplies those runners, and returns the other ranks.
    #[inline(always)]
    pub(crate) fn scale(
        &mut self,
        lanes: impl Lanes,
        drop: usize,
        (first, last): Ranks,
        by: Scaling,
    ) -> Range<usize> {
        let mut walk = Walk { chain: ON_ROSTER, first, last };
        self.twigs.scale(lanes, drop, &mut walk, by);
        self.skip(&mut walk);
        // Unless the range itself ends on the first chain, it enters that from below too.
        let mut is_joint = walk.last < last;
        while let Some((chain, count)) = self.cross(&mut walk) {
            let top = (count, replace(&mut is_joint, true));
            self.chains[chain].scale_top(lanes, &mut self.runs.stacks, top, by);
        }
        if let Some((chain, places)) = self.finish(&mut walk) {
            self.chains[chain].scale(lanes, &mut self.runs.stacks, places, by);
        }
        first as usize - 1..walk.last as usize
    }

    /// Passes the chains that lie wholly below the range.
    #[inline(always)]
    fn skip(&self, walk: &mut Walk) {
        let is_below = |link: &&Link| link.parent_rank >= walk.last;
        while let Some(link) = self.links.get(walk.chain as usize).filter(is_below) {
            walk.chain = link.parent;
        }
    }

    /// The next chain, if the range goes on to another, and how many of its top runners it takes.
    #[inline(always)]
    fn cross(&self, walk: &mut Walk) -> Option<(usize, u32)> {
        let chain = walk.chain as usize;
        let Link { parent_rank, parent } = *self.links.get(chain)?;
        // Both tests in one branch: as signed numbers, `ON_ROSTER` and a shortfall are negative.
        if ((parent_rank.wrapping_sub(walk.first) | parent) as i32) < 0 {
            return None;
        }
        walk.chain = parent;
        Some((chain, replace(&mut walk.last, parent_rank) - parent_rank))
    }

    /// The last chain of `walk`, and the places on it.
    #[inline(always)]
    fn finish(&self, walk: &mut Walk) -> Option<(usize, Places)> {
        let Link { parent_rank, .. } = *self.links.get(walk.chain as usize)?;
        let end = replace(&mut walk.last, parent_rank) - parent_rank;
        Some((walk.chain as usize, ((walk.first - 1).saturating_sub(parent_rank), end)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::Portable;

    /// Drops a path of so many `runners` that hangs from `rank`.
    fn drop_path(dropped: &mut Dropped, rank: u32, runners: u32) {
        let earlier = dropped.twigs.drops as u32;
        (1..=runners).rev().for_each(|below| dropped.adopt(rank + below, 1, earlier));
    }

    #[test]
    fn a_path_crosses_few_chains_whichever_child_comes_first() {
        // A spine of 100 runners, each with a branch that is dropped before the spine or after it.
        for branches_first in [true, false] {
            let mut dropped = Dropped::new(Modulus::new(7), 0);
            (1..=100).filter(|_| branches_first).for_each(|rank| drop_path(&mut dropped, rank, 20));
            let bottom = dropped.twigs.drops;
            drop_path(&mut dropped, 100, 30);
            for rank in (1..=100).rev() {
                if !branches_first {
                    drop_path(&mut dropped, rank, 20);
                }
                dropped.adopt(rank, 1, if branches_first { 20 * (rank - 1) } else { 0 });
            }
            let mut walk = Walk { chain: ON_ROSTER, first: 1, last: 130 };
            assert_eq!(dropped.twigs.sum(Portable, bottom, &mut walk), 16);
            assert_eq!(dropped.cross(&mut walk), None);
            assert_eq!(dropped.finish(&mut walk).map(|(_, places)| places), Some((0, 114)));
        }
    }

    #[test]
    fn a_path_that_comes_back_leaves_the_crossed_stacks_alone() {
        let (p, mut dropped) = (Modulus::new(7), Dropped::new(Modulus::new(7), 0));
        drop_path(&mut dropped, 1, 50);
        drop_path(&mut dropped, 1, 40);
        dropped.adopt(1, 1, 0);
        let stacks = [(); 2].map(|()| {
            dropped.scale(Portable, 50, (1, 41), Scaling::new(3, p));
            format!("{:?}", dropped.runs)
        });
        assert!(stacks[0] == stacks[1]);
    }

    #[test]
    fn only_a_subtree_of_more_than_16_takes_a_chain() {
        let mut dropped = Dropped::new(Modulus::new(7), 0);
        drop_path(&mut dropped, 0, 16);
        assert_eq!(dropped.chains.len(), 0);
        drop_path(&mut dropped, 0, 17);
        assert_eq!(dropped.chains.len(), 1);
    }
}
