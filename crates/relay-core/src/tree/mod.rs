//! A wide tree: a segment tree with 16 children a node, for range multiply and range sum.
//!
//! A node is one *block* of 16 lanes, and a lane on level k stands for 16ᵏ *slots*. A lane stores the
//! sum of the lanes before it in its block. So a prefix sum reads one lane on each level, and a
//! multiplication never has to add across a vector. Above the leaves, a lane also stores a factor that
//! everything below it has yet to be multiplied by. Products commute, so the factors are not pushed
//! down: a sum picks them up as it climbs.
//!
//! The tree holds one or more *stacks*. A stack of n values takes n + 1 slots, the last for the sum of
//! them all. It lives in an aligned run of slots whose length is a power of two, so two short stacks may
//! share a block:
//!
//! ```text
//! values   5  1  2  -  |  4  7  -  -
//! sums     0  5  6  8  |  9 13 20  ?
//! ```
//!
//! The second stack's sums start from a leftover 9, which a change to the first stack may shift.
//! That does no harm: all of them shift alike, and a range is the difference of two.
//!
//! Invariant: a lane is *full* if all its slots hold values. Only full lanes have a factor other than 1,
//! and only they count in the sums of their block. So a new value is under no factor that was meant for
//! earlier ones. The first sum of a block is congruent to 0, unless a stack starts there.

#![allow(unsafe_code)]

mod level;

use self::level::{Level, Row};
use crate::modulus::Modulus;
use crate::simd::{Block, Boundary, LANES, Portable, Scaling, Simd, between};

const LANE_BITS: usize = LANES.ilog2() as usize;
/// Levels above the leaves: enough for a stack of 2²⁴ − 1 values.
const UPPER_LEVELS: usize = 5;

/// The `len` values from slot `base` on.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stack {
    pub(crate) base: u32,
    pub(crate) len: u32,
}

impl Stack {
    /// The slot after its last value.
    #[inline(always)]
    pub(crate) fn end(self) -> usize {
        self.base as usize + self.len as usize
    }

    /// How many levels above the leaves an operation at `slot` must climb. It can stop at the block
    /// that also holds the stack's end. The lane above that block is not full, so it has no factor and
    /// counts in no sum.
    #[inline(always)]
    pub(crate) fn height_above(self, slot: usize) -> usize {
        (usize::BITS - ((slot ^ self.end()) >> 1).leading_zeros()) as usize / LANE_BITS
    }
}

/// The slots `from..to`, all of one stack.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slots {
    pub(crate) from: usize,
    pub(crate) to: usize,
    /// The stack's [height above](Stack::height_above) `from`. A greater height does no harm to a sum,
    /// nor to a multiplication in a stack that has the tree to itself.
    pub(crate) height: usize,
}

/// Invariant, on which the unchecked accesses rest: every slot has its lane on every level.
#[derive(Clone, Debug)]
pub(crate) struct WideTree {
    pub(crate) p: Modulus,
    leaves: Row,
    /// Level k is `levels[k - 1]`.
    levels: [Level; UPPER_LEVELS],
}

impl WideTree {
    pub(crate) fn new(p: Modulus, expected_slots: usize) -> Self {
        let row =
            |level: usize| Row(Vec::with_capacity((expected_slots / LANES) >> (LANE_BITS * level)));
        let levels = [1, 2, 3, 4, 5].map(|level| Level { sums: row(level), factors: row(level) });
        let mut tree = Self { p, leaves: row(0), levels };
        tree.extend_to(0);
        tree
    }

    /// Makes sure that `slot` exists, with the lanes above it.
    #[inline]
    pub(crate) fn extend_to(&mut self, slot: usize) {
        let mut block = slot / LANES;
        if block >= self.leaves.0.len() {
            self.leaves.0.resize(block + 1, Block([0; LANES]));
            for Level { sums, factors } in &mut self.levels {
                block /= LANES;
                if block < sums.0.len() {
                    break;
                }
                sums.0.resize(block + 1, Block([0; LANES]));
                factors.0.resize(block + 1, Block([1; LANES]));
            }
        }
    }

    /// Appends `value` to a stack that has room for it, in O(1) amortised time.
    #[inline(always)]
    pub(crate) fn push(&mut self, stack: Stack, value: u32) {
        let (p, mut level, mut index) = (self.p, 0, stack.end());
        let mut total = p.add(*self.sum_mut(0, index), value);
        // A block that becomes full has no lane for its total, which is carried to its parent.
        while index % LANES == LANES - 1 {
            (level, index) = (level + 1, index / LANES);
            total = p.add(*self.sum_mut(level, index), total);
        }
        *self.sum_mut(level, index + 1) = total;
    }

    /// Appends half a block of `values` to a stack that ends at the start of such a half.
    #[inline(always)]
    pub(crate) fn push_half(&mut self, stack: Stack, values: &[u32; LANES / 2]) {
        let (p, [first @ .., last]) = (self.p, values);
        let sums = &mut self.leaves.0[stack.end() / LANES].0[stack.end() & (LANES / 2)..];
        for (lane, &value) in first.iter().enumerate() {
            sums[lane + 1] = p.add(sums[lane], value);
        }
        self.push(Stack { len: stack.len + first.len() as u32, ..stack }, *last);
    }

    /// Removes the last value of a stack that has one, in O(log n) time.
    #[inline(always)]
    pub(crate) fn pop(&mut self, stack: Stack) -> u32 {
        let (p, end) = (self.p, stack.end());
        if end % LANES != 0 {
            return p.subtract(*self.sum_mut(0, end), *self.sum_mut(0, end - 1));
        }
        let height = stack.height_above(end - 1);
        let value = p.loose(self.sum(Slots { from: end - 1, to: end, height }));
        // The blocks that stop being full hand their factors down, the highest first.
        for level in (1..=end.trailing_zeros() as usize / LANE_BITS).rev() {
            let index = (end - 1) >> (level * LANE_BITS);
            let factor = std::mem::replace(self.factor_mut(level, index), 1);
            if factor != 1 {
                self.multiply_block(level - 1, index, factor);
            }
        }
        value
    }

    /// Moves a stack to the free run of slots at `base`, in O(n) time.
    pub(crate) fn relocate(&mut self, stack: Stack, base: u32) {
        for level in 0..stack.height_above(stack.base as usize) + 1 {
            let [from, to, last] =
                [stack.base, base, stack.len].map(|slot| slot as usize >> (level * LANE_BITS));
            for offset in 0..last + 1 {
                *self.sum_mut(level, to + offset) = *self.sum_mut(level, from + offset);
                if level > 0 {
                    let factor = std::mem::replace(self.factor_mut(level, from + offset), 1);
                    *self.factor_mut(level, to + offset) = factor;
                }
            }
        }
    }

    /// A number below 4p that is congruent to the sum of `slots`, in O(log n) time.
    #[inline(always)]
    pub(crate) fn sum(&self, slots: Slots) -> u64 {
        let (p, Slots { mut from, mut to, height }) = (self.p, self.checked(slots));
        // SAFETY: both ends exist, and so do the lanes above them.
        unsafe {
            let (mut before, mut through) = (self.leaves.lane(from), self.leaves.lane(to));
            for level in &self.levels[..height] {
                (from, to) = (from / LANES, to / LANES);
                (before, through) = (level.lift(from, before, p), level.lift(to, through, p));
            }
            u64::from(through + p.twice() - before)
        }
    }

    /// Multiplies `slots`, in O(log n) time.
    ///
    /// It climbs as [`sum`](Self::sum) does, and on each level updates the blocks of the two ends.
    /// Above the block in which they meet, the later lanes just rise by what the range gained.
    #[inline(always)]
    pub(crate) fn scale(&mut self, simd: impl Simd, slots: Slots, by: Scaling) {
        let Slots { mut from, mut to, height } = self.checked(slots);
        let (Self { leaves, levels, .. }, Scaling { gain, p, .. }) = (self, by);
        let mut levels = levels[..height].iter_mut();
        // SAFETY: both ends exist, and so do the lanes above them.
        unsafe {
            let mut start = Boundary::at(from, leaves.lane(from));
            let mut end = Boundary::at(to, leaves.lane(to));
            if share_a_block(from, to) {
                simd.scale_sums(leaves.around(from), start, end, by);
            } else {
                simd.scale_sums(leaves.around(from), start, Boundary::AFTER, by);
                simd.scale_sums(leaves.around(to), Boundary::BEFORE, end, by);
                for level in &mut levels {
                    (from, to) = (from / LANES, to / LANES);
                    start = Boundary::at(from, level.lift(from, start.prefix, p));
                    end = Boundary::at(to, level.lift(to, end.prefix, p));
                    let Level { sums, factors } = level;
                    // Only the lanes that lie wholly within the range take the factor.
                    let (first, past) = (start.lane, end.lane - 1);
                    if share_a_block(from, to) {
                        simd.scale_sums(sums.around(from), start, end, by);
                        simd.multiply(factors.around(from), &between(first, past), by);
                        break;
                    }
                    simd.scale_sums(sums.around(from), start, Boundary::AFTER, by);
                    simd.multiply(factors.around(from), &between(first, LANES), by);
                    simd.scale_sums(sums.around(to), Boundary::BEFORE, end, by);
                    simd.multiply(factors.around(to), &between(0, past), by);
                }
            }
            let mut gained = p.multiply(end.prefix + p.twice() - start.prefix, gain);
            for Level { sums, factors } in levels {
                from /= LANES;
                gained = p.loose(u64::from(gained) * u64::from(factors.lane(from)));
                simd.raise(sums.around(from), from % LANES + 1, gained, p);
            }
        }
    }

    /// The one check on which the unchecked accesses of an operation rest.
    #[inline(always)]
    fn checked(&self, slots: Slots) -> Slots {
        assert!(slots.from <= slots.to && slots.to / LANES < self.leaves.0.len());
        slots
    }

    /// Multiplies everything below a whole `block` of that `level`.
    #[inline(always)]
    fn multiply_block(&mut self, level: usize, block: usize, factor: u32) {
        let by = Scaling::new(factor, self.p);
        let multiply = |row: &mut Row| Portable.multiply(&mut row.0[block].0, &[!0; LANES], by);
        if level == 0 {
            multiply(&mut self.leaves);
        } else {
            multiply(&mut self.levels[level - 1].sums);
            multiply(&mut self.levels[level - 1].factors);
        }
    }

    #[inline(always)]
    fn sum_mut(&mut self, level: usize, index: usize) -> &mut u32 {
        let sums = if level == 0 { &mut self.leaves } else { &mut self.levels[level - 1].sums };
        &mut sums.0[index / LANES].0[index % LANES]
    }

    #[inline(always)]
    fn factor_mut(&mut self, level: usize, index: usize) -> &mut u32 {
        &mut self.levels[level - 1].factors.0[index / LANES].0[index % LANES]
    }
}

#[inline(always)]
fn share_a_block(a: usize, b: usize) -> bool {
    a ^ b < LANES
}
