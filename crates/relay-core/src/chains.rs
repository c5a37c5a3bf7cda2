//! The dropped runners, in a heavy-light decomposition that is built online.
//!
//! A runner's parent is the one ranked just before. Once a runner is dropped, nobody joins below
//! them again, so their heaviest child is known: they go on top of that child's chain, or start
//! one. A path to the root then crosses O(log m) chains before it reaches the roster.
//!
//! A chain is a stack whose first value is its deepest runner. When it outgrows its run of slots
//! it moves to one twice as long.

use crate::modulus::Modulus;
use crate::stacks::{Piece, Stack, Stacks};

/// In place of a chain: the runner in question is still on the roster.
const ON_ROSTER: u32 = u32::MAX;
/// A chain starts in a run of 2¹ slots, which holds one runner.
const FIRST_ORDER: u32 = 1;
/// The arrays grow by this much more than is asked for, so that they seldom have to.
const SPARE_SLOTS: usize = 256;

/// Higher chains are on so many paths that they tend to be in the cache already.
const PREFETCHED_CHAINS: usize = 4;
/// Up to here, 2 MiB of strengths, prefetching costs more than it saves.
const CACHED_SLOTS: u32 = 1 << 19;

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
    parent_rank: u32,
    /// The number of runners in the top runner's subtree.
    weight: u32,
}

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

    /// The ranks that are left once the walk has passed all its chains.
    #[inline(always)]
    pub(crate) fn rest_of(self, roster: Stack) -> Option<Piece> {
        let (from, to) = (self.first as usize - 1, self.last as usize);
        (from < to).then_some(Piece { stack: roster, from, to })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Chains {
    pub(crate) strengths: Stacks,
    /// By slot, the day on which the runner joined.
    pub(crate) joined: Vec<u32>,
    /// By chain.
    links: Vec<Link>,
    stacks: Vec<Stack>,
    /// By rising parent rank, so that the last runner's children come last.
    waiting: Vec<Waiting>,
    /// By order k, the starts of the unused runs of 2ᵏ slots.
    free: [Vec<u32>; 32],
    /// Where the slots that were never in a run begin.
    slots: u32,
}

impl Chains {
    pub(crate) fn new(p: Modulus, expected_days: usize) -> Self {
        Self {
            strengths: Stacks::new(p, 2 * expected_days),
            joined: Vec::with_capacity(2 * expected_days),
            links: Vec::with_capacity(expected_days / 2),
            stacks: Vec::with_capacity(expected_days / 2),
            waiting: Vec::with_capacity(expected_days / 2),
            free: Default::default(),
            slots: 0,
        }
    }

    /// Takes in the runner who was just dropped from `rank`, in O(1) amortised time.
    #[inline(always)]
    pub(crate) fn adopt(&mut self, rank: u32, joined: u32, strength: u32) {
        let (mut heaviest, mut weight) = (None::<Waiting>, 1);
        let mut others = self.waiting.len();
        for child in self.waiting.iter().rev().take_while(|child| child.parent_rank == rank) {
            (others, weight) = (others - 1, weight + child.weight);
            if heaviest.is_none_or(|heaviest| child.weight > heaviest.weight) {
                heaviest = Some(*child);
            }
        }
        let id = heaviest.map_or(self.links.len() as u32, |child| child.chain);
        for child in self.waiting.drain(others..) {
            self.links[child.chain as usize].parent = id;
        }

        let stack = match heaviest {
            Some(_) => self.make_room(self.stacks[id as usize]),
            None => Stack { base: self.allocate(FIRST_ORDER), len: 0 },
        };
        self.strengths.push(stack, strength);
        self.joined[stack.end()] = joined;

        let (stack, parent_rank) = (Stack { len: stack.len + 1, ..stack }, rank - 1);
        let link = Link { parent_rank, parent: ON_ROSTER };
        if heaviest.is_some() {
            (self.links[id as usize], self.stacks[id as usize]) = (link, stack);
        } else {
            self.links.push(link);
            self.stacks.push(stack);
        }
        self.waiting.push(Waiting { chain: id, parent_rank, weight });
    }

    /// The next dropped runners of `walk`. After `None`, any ranks that are left are on the roster.
    #[inline(always)]
    pub(crate) fn next_piece(&self, walk: &mut Walk) -> Option<Piece> {
        while walk.first <= walk.last {
            let chain = walk.chain as usize;
            let Link { parent_rank, parent } = *self.links.get(chain)?;
            walk.chain = parent;
            if parent_rank < walk.last {
                let stack = self.stacks[chain];
                let from = stack.end() - (walk.last - parent_rank) as usize;
                let to = stack.end() - (walk.first - 1).saturating_sub(parent_rank) as usize;
                walk.last = parent_rank;
                return Some(Piece { stack, from, to });
            }
        }
        None
    }

    pub(crate) fn outgrows_cache(&self) -> bool {
        self.slots > CACHED_SLOTS
    }

    /// Loads the first pieces of some walks, each given as a hill and a last rank, which it
    /// overwrites. They go in step, and nothing branches on what is loaded.
    pub(crate) fn prefetch(&self, walks: &mut [(u32, u32)]) {
        let Some(newest) = self.links.len().checked_sub(1) else { return };
        let mut loaded = 0;
        for _ in 0..PREFETCHED_CHAINS {
            for (chain, last) in walks.iter_mut() {
                let id = newest.min(*chain as usize);
                let (Link { parent_rank, parent }, stack) = (self.links[id], self.stacks[id]);
                let covered = last.saturating_sub(parent_rank).min(stack.len);
                loaded ^= self.strengths.leaf(stack.end() - covered as usize);
                (*chain, *last) = (parent, parent_rank.min(*last));
            }
        }
        std::hint::black_box(loaded);
    }

    /// The same stack, in a run that has room for one more.
    #[inline]
    fn make_room(&mut self, stack: Stack) -> Stack {
        let slots = stack.len + 1;
        if !slots.is_power_of_two() {
            return stack;
        }
        let base = self.allocate(slots.ilog2() + 1);
        self.strengths.relocate(stack, base);
        self.joined.copy_within(stack.base as usize..stack.end(), base as usize);
        self.free[slots.ilog2() as usize].push(stack.base);
        Stack { base, ..stack }
    }

    /// Finds an unused, aligned run of 2^`order` slots.
    #[inline]
    fn allocate(&mut self, order: u32) -> u32 {
        self.free[order as usize].pop().unwrap_or_else(|| self.extend(order))
    }

    fn extend(&mut self, order: u32) -> u32 {
        let mut base = self.slots;
        // What alignment skips is kept for shorter chains.
        while base.trailing_zeros() < order {
            self.free[base.trailing_zeros() as usize].push(base);
            base += 1 << base.trailing_zeros();
        }
        self.slots = base + (1 << order);
        if self.slots as usize > self.joined.len() {
            self.joined.resize(self.slots as usize + SPARE_SLOTS, 0);
            self.strengths.extend_to(self.joined.len());
        }
        base
    }
}
