//! Operations on 16 residues at once. Each has a *lane* of a vector, and all are loose, as
//! [`modulus`](crate::modulus) explains.
//!
//! There are two back ends, AVX2 and a portable one. The code that uses them is generic, and is
//! compiled once for each by [`with_simd`].

#[cfg(all(target_arch = "x86_64", not(no_avx2)))]
mod avx2;
mod portable;

use crate::modulus::{Modulus, Multiplier};

pub(crate) use portable::Portable;

pub(crate) const LANES: usize = 16;

/// Sixteen residues in one cache line.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(crate) struct Block(pub(crate) [u32; LANES]);

/// All ones in the lanes that an operation is to take, and zero in the others.
pub(crate) type Mask = [u32; LANES];

/// A label, as [`Simd::ancestors`] reads it, has a subtree's size in this many low bits, and its top
/// runner's rank above them.
pub(crate) const SIZE_BITS: u32 = 5;

/// The lanes before `lane`, which is at most 16.
#[inline(always)]
fn before(lane: usize) -> &'static Mask {
    // Only 17 rows are used. With 32, a remainder can stand in for the check of the index.
    static MASKS: [Block; 32] = {
        let (mut masks, mut row) = ([Block([0; LANES]); 32], 1);
        while row <= LANES {
            masks[row] = masks[row - 1];
            masks[row].0[row - 1] = u32::MAX;
            row += 1;
        }
        masks
    };
    &MASKS[lane % 32].0
}

/// The lanes `from..to`. There are none if `from >= to`.
#[inline(always)]
pub(crate) fn between(from: usize, to: usize) -> Mask {
    let mut mask = *before(to);
    mask.iter_mut().zip(before(from)).for_each(|(lane, skipped)| *lane &= !skipped);
    mask
}

/// Where an end of a range falls in a block.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Boundary {
    /// The first lane that lies wholly after it, from 0 to 16.
    pub(crate) lane: usize,
    /// The sum of what the block holds before it.
    pub(crate) prefix: u32,
}

impl Boundary {
    /// The boundary within or just before the value in lane `index`. Only the remainder of the index
    /// counts, so it may be one into a whole row of blocks.
    #[inline(always)]
    pub(crate) fn at(index: usize, prefix: u32) -> Self {
        Self { lane: index % LANES + 1, prefix }
    }

    /// A number that is congruent to minus its prefix, and at most 2p.
    #[inline(always)]
    pub(crate) fn offset(self, p: Modulus) -> u32 {
        if self.lane == 0 { 0 } else { p.twice().wrapping_sub(self.prefix) }
    }

    /// The start of a range that began in an earlier block.
    pub(crate) const BEFORE: Self = Self { lane: 0, prefix: 0 };
    /// The end of a range that goes on into a later block. No lane reads its prefix.
    pub(crate) const AFTER: Self = Self { lane: LANES, prefix: 0 };
}

/// A back end.
pub(crate) trait Simd: Copy {
    /// Asks for entry `index` of `values` to be brought into the cache. Any index will do.
    fn prefetch(self, values: &[u32], index: usize);

    /// How many of the `values` are at most `bound`. All are below 2³¹.
    fn count_up_to(self, values: &[u32; 8], bound: u32) -> usize;

    /// Multiplies those of 8 or 16 `values` that are in the `mask`.
    fn multiply(self, values: &mut [u32], mask: &Mask, by: Scaling);

    /// The sum of the `values` in the `mask`.
    fn sum(self, values: &[u32; LANES], mask: &Mask) -> u64;

    /// Adds `amount` to the lanes from `lane` on.
    fn raise(self, sums: &mut [u32; LANES], lane: usize, amount: u32, p: Modulus);

    /// Finds the lanes whose label has a size above the lane's index. Returns a bit for each of them,
    /// and a mask of those among them whose rank is from `first` to `last`.
    fn ancestors(self, labels: &[u32; LANES], first: u32, last: u32) -> (u32, Mask);

    /// Updates 8 or 16 prefix sums when the values from `start` to `end` are multiplied by y.
    ///
    /// Each lane rises by `gain` = y − 1 times the part of the range that it covers. For y = 3:
    ///
    /// ```text
    /// values      5  [1   2]  4
    /// sums     0   5   6   8   12
    /// covered  0   0   1   3    3
    /// new      0   5   8  14   18
    /// ```
    fn scale_sums(self, sums: &mut [u32], start: Boundary, end: Boundary, by: Scaling);
}

/// A multiplication by y. A range that is multiplied gains y − 1 times its own sum, so both numbers
/// are prepared.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scaling {
    pub(crate) factor: Multiplier,
    pub(crate) gain: Multiplier,
    pub(crate) p: Modulus,
}

impl Scaling {
    #[inline(always)]
    pub(crate) fn new(factor: u32, p: Modulus) -> Self {
        let gain = factor.checked_sub(1).unwrap_or(p.value - 1);
        Self { factor: p.prepare(factor), gain: p.prepare(gain), p }
    }
}

/// Compiles `$work` once for each back end, so that its block operations are inlined, and runs it
/// on `$back_end`.
macro_rules! with_simd {
    ($back_end:expr, |$simd:ident| $work:expr) => {
        match $back_end {
            BackEnd::Portable($simd) => $simd.run(|| $work),
            #[cfg(all(target_arch = "x86_64", not(no_avx2)))]
            BackEnd::Avx2($simd) => $simd.run(
                #[inline(always)]
                || $work,
            ),
        }
    };
}
pub(crate) use with_simd;

#[derive(Clone, Copy, Debug)]
pub(crate) enum BackEnd {
    Portable(Portable),
    #[cfg(all(target_arch = "x86_64", not(no_avx2)))]
    Avx2(avx2::Avx2),
}

impl BackEnd {
    /// The fastest that this processor can run.
    pub(crate) fn detect() -> Self {
        #[cfg(all(target_arch = "x86_64", not(no_avx2)))]
        if let Some(avx2) = avx2::Avx2::detect() {
            return Self::Avx2(avx2);
        }
        Self::Portable(Portable)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    #[cfg(all(target_arch = "x86_64", not(no_avx2)))]
    fn avx2_is_used_where_the_processor_has_it() {
        let is_used = matches!(super::BackEnd::detect(), super::BackEnd::Avx2(_));
        assert_eq!(is_used, is_x86_feature_detected!("avx2"));
    }
}
