//! The rows of the wide tree, with access that skips the check of an index.
//!
//! An operation reads and writes dozens of blocks, all above the two ends of its range. Checking
//! each of them costs a ninth of the solver's instructions, so [`WideTree`](super::WideTree)
//! checks the ends alone. The tests still check every index.

#![allow(unsafe_code)]

use crate::modulus::Modulus;
use crate::simd::{Block, LANES};

/// The sums or the factors of one level.
#[derive(Clone, Debug)]
pub(super) struct Row(pub(super) Vec<Block>);

impl Row {
    /// # Safety
    ///
    /// Lane `index` must exist.
    #[inline(always)]
    pub(super) unsafe fn lane(&self, index: usize) -> u32 {
        debug_assert!(index / LANES < self.0.len());
        // SAFETY: a block is `repr(C)` and has no padding, so the lanes stand in one array.
        unsafe { *self.0.as_ptr().cast::<u32>().add(index) }
    }

    /// The block that holds lane `index`.
    ///
    /// # Safety
    ///
    /// That lane must exist.
    #[inline(always)]
    pub(super) unsafe fn around(&mut self, index: usize) -> &mut [u32; LANES] {
        // SAFETY: the caller says so.
        unsafe { &mut self.0.get_unchecked_mut(index / LANES).0 }
    }
}

/// A level above the leaves. Its two rows are equally long.
#[derive(Clone, Debug)]
pub(super) struct Level {
    pub(super) sums: Row,
    pub(super) factors: Row,
}

impl Level {
    /// Turns a prefix sum within lane `index` into one within its block.
    ///
    /// # Safety
    ///
    /// That lane must exist.
    #[inline(always)]
    pub(super) unsafe fn lift(&self, index: usize, prefix: u32, p: Modulus) -> u32 {
        // SAFETY: the caller says so.
        let (factor, sum) = unsafe { (self.factors.lane(index), self.sums.lane(index)) };
        p.loose(u64::from(prefix) * u64::from(factor) + u64::from(sum))
    }
}
