//! What the chains have below their tips: each a stack whose first value is the deepest runner.
//!
//! A path that is used again and again takes the same piece of each chain that it passes through.
//! Once a piece has been multiplied several times in a row, it is held: its sum and its factor are
//! kept beside the tree, and it costs O(1) until another piece takes its place. That is what makes
//! a link-cut tree fast on such a path, without its cost on the others.

use std::hint::select_unpredictable;
use std::ops::Range;

use crate::lanes::{Lanes, Portable, Scaling};
use crate::modulus::Modulus;
use crate::runs::Runs;
use crate::stacks::{Piece, Stack};

/// Chains share the memos by their numbers modulo this. A path has at most 24 chains.
const MEMOS: usize = 256;
/// Holding a piece and letting it go cost as much as two multiplications, so it waits for more.
const STREAK: u32 = 8;

/// Some values of a chain's stack. They are counted from its base, so a push does not move them.
#[derive(Clone, Copy, Debug, Default)]
struct Part {
    chain: u32,
    from: u32,
    to: u32,
}

impl Part {
    /// Equality without a branch for each field.
    #[inline(always)]
    fn is(self, other: Self) -> bool {
        (self.chain ^ other.chain) | (self.from ^ other.from) | (self.to ^ other.to) == 0
    }
}

/// The latest part that was multiplied, of the chains that share this memo.
#[derive(Clone, Copy, Debug, Default)]
struct Memo {
    part: Part,
    /// How often it has come back since. At [`STREAK`] it is held.
    streak: u32,
    /// While it is held: its true sum, and what the tree has yet to multiply it by.
    sum: u32,
    factor: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Bodies {
    p: Modulus,
    /// By chain, as far as the last that has a body.
    stacks: Vec<Stack>,
    runs: Runs,
    memos: Box<[Memo; MEMOS]>,
}

impl Bodies {
    pub(crate) fn new(p: Modulus, expected_days: usize) -> Self {
        let (stacks, runs) =
            (Vec::with_capacity(expected_days / 2), Runs::new(p, 2 * expected_days));
        Self { p, stacks, runs, memos: Box::new([Memo::default(); MEMOS]) }
    }

    /// Puts the residue `strength` on top of a chain's body.
    #[inline]
    pub(crate) fn push(&mut self, chain: usize, strength: u32) {
        self.stacks.resize(self.stacks.len().max(chain + 1), Stack { base: 0, len: 0 });
        self.runs.push(&mut self.stacks[chain], strength);
    }

    /// A number that is congruent to the sum of `places`, which count from the body's top.
    #[inline(always)]
    pub(crate) fn sum(&self, chain: usize, places: Range<usize>) -> u64 {
        let (part, memo) = (self.part(chain, places), &self.memos[chain % MEMOS]);
        if memo.streak < STREAK {
            self.runs.stacks.sum(self.piece(part))
        } else if memo.part.is(part) {
            u64::from(memo.sum)
        } else {
            self.sum_beside(memo, part)
        }
    }

    #[inline(always)]
    pub(crate) fn scale(
        &mut self,
        lanes: impl Lanes,
        chain: usize,
        places: Range<usize>,
        scaling: Scaling,
    ) {
        let (p, part) = (self.p, self.part(chain, places));
        let (piece, memo) = (self.piece(part), &mut self.memos[chain % MEMOS]);
        if memo.streak == STREAK {
            if memo.part.is(part) {
                (memo.sum, memo.factor) =
                    (p.multiply(memo.sum, scaling.factor), p.multiply(memo.factor, scaling.factor));
                return;
            }
            self.let_go(chain % MEMOS);
        }
        self.runs.stacks.scale(lanes, piece, scaling);
        let memo = &mut self.memos[chain % MEMOS];
        memo.streak = select_unpredictable(memo.part.is(part), memo.streak + 1, 0);
        memo.part = part;
        if memo.streak == STREAK {
            (memo.sum, memo.factor) = (p.reduce(self.runs.stacks.sum(piece)), 1);
        }
    }

    /// The sum of a `part` that is not the held one, but may overlap it.
    #[cold]
    fn sum_beside(&self, memo: &Memo, part: Part) -> u64 {
        let sum = |part: Part| self.runs.stacks.sum(self.piece(part));
        let shared =
            Part { from: part.from.max(memo.part.from), to: part.to.min(memo.part.to), ..part };
        if memo.part.chain != part.chain || shared.from >= shared.to {
            return sum(part);
        }
        sum(part)
            + u64::from(self.p.reduce(sum(shared) * u64::from(self.p.subtract(memo.factor, 1))))
    }

    #[cold]
    fn let_go(&mut self, memo: usize) {
        let Memo { part, factor, .. } = self.memos[memo];
        let piece = self.piece(part);
        self.runs.stacks.scale(Portable, piece, Scaling::new(factor, self.p));
    }

    #[inline(always)]
    fn part(&self, chain: usize, places: Range<usize>) -> Part {
        let top = self.stacks[chain].len;
        Part { chain: chain as u32, from: top - places.end as u32, to: top - places.start as u32 }
    }

    #[inline(always)]
    fn piece(&self, Part { chain, from, to }: Part) -> Piece {
        let stack = self.stacks[chain as usize];
        Piece { stack, from: (stack.base + from) as usize, to: (stack.base + to) as usize }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_piece_that_keeps_coming_back_leaves_the_tree_alone_and_stays_right() {
        let p = Modulus::new(1_000_000);
        let mut bodies = Bodies::new(p, 0);
        let double = |bodies: &mut Bodies, chain, places| {
            bodies.scale(Portable, chain, places, Scaling::new(2, p))
        };
        let sum = |bodies: &Bodies, chain, places| p.reduce(bodies.sum(chain, places));
        // These two chains share a memo.
        (0..60).for_each(|index| bodies.push(index % 2 * MEMOS, 1));
        (0..9).for_each(|_| double(&mut bodies, 0, 0..20));
        let tree = format!("{:?}", bodies.runs);
        double(&mut bodies, 0, 0..20);
        assert_eq!(format!("{:?}", bodies.runs), tree);
        assert_eq!(
            [0..20, 18..23, 25..30].map(|places| sum(&bodies, 0, places)),
            [20 * 1024, 2 * 1024 + 3, 5]
        );
        assert_eq!(sum(&bodies, MEMOS, 0..20), 20);

        // It outlasts a move to a longer run, and then gives way to the other chain.
        (0..5).for_each(|_| bodies.push(0, 1));
        assert_eq!(sum(&bodies, 0, 0..6), 5 + 1024);
        double(&mut bodies, MEMOS, 0..20);
        assert_eq!([sum(&bodies, 0, 5..25), sum(&bodies, MEMOS, 0..21)], [20 * 1024, 41]);
    }
}
