//! The dropped runners, as a tree that is cut into chains while it is built.
//!
//! A runner's parent is the one ranked just before. Once a runner is dropped, nobody joins below
//! them again, so their subtree is final. If it is [`small`], they stay off the chains. Otherwise
//! they go on top of the [`chain`] of one child, or start a chain if no child has one.
//!
//! The chain that goes on is the heaviest child's, except that a child with several chains below
//! beats any with one. So a heavy but plain branch does not break a path that has branched already.
//! The exception costs a path one chain at most, since everything above it has several. At each
//! other change of chain the subtree doubles, so a path crosses O(log m) of them.

mod chain;
mod pool;
mod segments;
mod small;

use std::hint::select_unpredictable;
use std::mem::replace;
use std::ops::Range;

use self::chain::{Chain, ChainIndex, NO_CHAIN};
use self::pool::Pool;
use self::segments::Places;
use self::small::{Climb, SMALL, SmallSubtrees};
use crate::modulus::Modulus;
use crate::simd::{Scaling, Simd};

/// The first and the last rank of a range.
pub(crate) type Ranks = (u32, u32);

/// The same ranks as indices from 0. There are none if the last is before the first.
#[inline(always)]
pub(crate) fn indices((first, last): Ranks) -> Range<usize> {
    first as usize - 1..last as usize
}

#[derive(Clone, Debug)]
pub(crate) struct Dropped {
    small: SmallSubtrees,
    chains: Vec<Chain>,
    /// For each chain, where it hangs. A path reads these one after another, so they are kept apart
    /// from the chains, in few cache lines.
    parents: Vec<Parent>,
    /// Holds the chains' strengths.
    pool: Pool,
    /// The large subtrees whose parents are still on the roster, in the order of their drops.
    waiting: Vec<Subtree>,
}

/// The parent of a chain's top runner.
#[derive(Clone, Copy, Debug)]
struct Parent {
    /// It is 0 above the first rank.
    rank: u32,
    /// It is [`NO_CHAIN`] while the parent is on the roster.
    chain: ChainIndex,
}

/// A subtree that is not small.
#[derive(Clone, Copy, Debug)]
struct Subtree {
    /// The chain of its top runner.
    chain: ChainIndex,
    has_several_chains: bool,
    /// The number of its runners who are on chains.
    on_chains: u32,
    /// Its small runners have the indices `start..end`.
    start: u32,
    end: u32,
}

impl Subtree {
    /// Among the children of a runner, the chain of the highest goes on.
    #[inline(always)]
    fn priority(&self) -> (bool, u32) {
        (self.has_several_chains, self.on_chains + self.end - self.start)
    }
}

/// What is left of a range: the ranks from `last` up to `first`, on the way up from `chain`.
#[derive(Clone, Copy, Debug)]
struct Path {
    chain: ChainIndex,
    first: u32,
    last: u32,
}

impl Path {
    /// What is left of a range up to rank `first`, after a `climb` that has passed a part of it.
    #[inline(always)]
    fn after(climb: &Climb, first: u32) -> Self {
        let chain = select_unpredictable(climb.next_rank < first, NO_CHAIN, climb.next_chain);
        Self { chain, first, last: climb.next_rank }
    }
}

impl Dropped {
    pub(crate) fn new(p: Modulus, expected_days: usize) -> Self {
        let drops = expected_days / 2;
        Self {
            small: SmallSubtrees::new(drops),
            chains: Vec::with_capacity(drops / SMALL),
            parents: Vec::with_capacity(drops / SMALL),
            pool: Pool::new(p, 4 * drops),
            waiting: Vec::new(),
        }
    }

    /// The number of runners with small subtrees. They are indexed in the order of their drops.
    #[inline(always)]
    pub(crate) fn small_runners(&self) -> u32 {
        self.small.len() as u32
    }

    /// Takes in the runner who was just dropped from `rank`, in O(1) amortised time.
    ///
    /// There were `start` small runners when they joined, so all the later ones are their descendants.
    #[inline(always)]
    pub(crate) fn push(&mut self, rank: u32, strength: u32, start: u32) {
        // Every large subtree has 16 small runners or more. So with fewer, there are no others.
        let descendants = self.small.len() - start as usize;
        if descendants < SMALL {
            return self.small.push(rank, descendants + 1, strength);
        }
        let chain = self.join_children(start) as usize;
        self.parents[chain] = Parent { rank: rank - 1, chain: NO_CHAIN };
        self.chains[chain].push(&mut self.pool, strength);
    }

    /// Chooses the chain for a runner whose small descendants are those from `start` on, and hangs
    /// all the children from it.
    #[inline(always)]
    fn join_children(&mut self, start: u32) -> ChainIndex {
        let is_child = |subtree: &Subtree| subtree.start >= start;
        let large_children = self.waiting.iter().rev().copied().take_while(is_child);
        let chosen = large_children.max_by_key(Subtree::priority);
        let chain = chosen.map_or_else(|| self.start_chain(), |child| child.chain);
        let mut end = self.small_runners();
        let mut subtree = Subtree { chain, has_several_chains: false, on_chains: 1, start, end };

        // Going back through the small runners meets the children from the last to the first.
        while end > start {
            if let Some(child) = self.waiting.pop_if(|child| child.end == end) {
                self.parents[child.chain as usize].chain = chain;
                subtree.has_several_chains |= child.has_several_chains | (child.chain != chain);
                subtree.on_chains += child.on_chains;
                end = child.start;
            } else {
                end = self.small.hang(end as usize, chain) as u32;
            }
        }
        self.waiting.push(subtree);
        chain
    }

    fn start_chain(&mut self) -> ChainIndex {
        self.chains.push(Chain::default());
        self.parents.push(Parent { rank: 0, chain: NO_CHAIN });
        self.chains.len() as ChainIndex - 1
    }

    /// Sums the dropped runners who have `ranks` on the path up from small runner `start`. Returns
    /// a number that is congruent to that sum, and the indices of the ranks that are on the roster.
    #[inline(always)]
    pub(crate) fn sum(&self, simd: impl Simd, start: usize, ranks: Ranks) -> (u64, Range<usize>) {
        let (first, last) = ranks;
        let climb = self.small.climb(simd, start, first, last);
        let (mut total, mut path) = if climb.next_rank < last {
            (self.small.sum(simd, start, &climb.in_range), Path::after(&climb, first))
        } else {
            (0, self.skip(Path { chain: climb.next_chain, first, last }))
        };
        while let Some((chain, count)) = self.cross(&mut path) {
            total += self.chains[chain].sum(simd, &self.pool.tree, (0, count));
        }
        if let Some((chain, places)) = self.finish(&mut path) {
            total += self.chains[chain].sum(simd, &self.pool.tree, places);
        }
        (total, indices((first, path.last)))
    }

    /// Multiplies the runners that [`sum`](Self::sum) would add up, and returns the same indices.
    #[inline(always)]
    pub(crate) fn scale(
        &mut self,
        simd: impl Simd,
        start: usize,
        (first, last): Ranks,
        by: Scaling,
    ) -> Range<usize> {
        let climb = self.small.climb(simd, start, first, last);
        let mut path = if climb.next_rank < last {
            self.small.scale(simd, start, &climb.in_range, by);
            Path::after(&climb, first)
        } else {
            self.skip(Path { chain: climb.next_chain, first, last })
        };
        // The range enters its first chain from below, unless it ends on that chain itself.
        let mut comes_from_below = path.last < last;
        while let Some((chain, count)) = self.cross(&mut path) {
            self.chains[chain].scale(simd, &mut self.pool.tree, (0, count), comes_from_below, by);
            comes_from_below = true;
        }
        if let Some((chain, places)) = self.finish(&mut path) {
            self.chains[chain].scale(simd, &mut self.pool.tree, places, false, by);
        }
        indices((first, path.last))
    }

    /// Starts to load what a path from small runner `start` reads first.
    #[inline(always)]
    pub(crate) fn prefetch(&self, simd: impl Simd, start: usize) {
        self.small.prefetch(simd, start);
    }

    /// Passes the chains that lie wholly below the range.
    #[inline(always)]
    fn skip(&self, mut path: Path) -> Path {
        let is_below = |parent: &&Parent| parent.rank >= path.last;
        while let Some(parent) = self.parents.get(path.chain as usize).filter(is_below) {
            path.chain = parent.chain;
        }
        path
    }

    /// Moves `path` to its next chain, if it has one. Returns the chain that it leaves, and how many
    /// of that chain's top runners are in the range.
    #[inline(always)]
    fn cross(&self, path: &mut Path) -> Option<(usize, u32)> {
        let parent = *self.parents.get(path.chain as usize)?;
        // The parent must be within the range, and on a chain. One branch tests both, since as signed
        // numbers a shortfall and `NO_CHAIN` are negative.
        if ((parent.rank.wrapping_sub(path.first) | parent.chain) as i32) < 0 {
            return None;
        }
        let count = replace(&mut path.last, parent.rank) - parent.rank;
        Some((replace(&mut path.chain, parent.chain) as usize, count))
    }

    /// Moves `path` past its last chain, if it is on one. Returns that chain and the places on it.
    #[inline(always)]
    fn finish(&self, path: &mut Path) -> Option<(usize, Places)> {
        let parent = *self.parents.get(path.chain as usize)?;
        let start = (path.first - 1).saturating_sub(parent.rank);
        let end = replace(&mut path.last, parent.rank) - parent.rank;
        Some((path.chain as usize, (start, end)))
    }
}

#[cfg(test)]
mod tests;
