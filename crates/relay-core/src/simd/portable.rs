//! Block operations for any processor. They visit every lane and select, so that compilers can
//! use what vector instructions the target has.

use super::{Boundary, LANES, Mask, SIZE_BITS, Scaling, Simd, before};
use crate::modulus::Modulus;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Portable {
    #[inline(never)]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

impl Simd for Portable {
    #[inline(always)]
    fn prefetch(self, _: &[u32], _: usize) {}

    #[inline(always)]
    fn count_up_to(self, values: &[u32; 8], bound: u32) -> usize {
        values.iter().map(|&value| u32::from(value as i32 <= bound as i32)).sum::<u32>() as usize
    }

    #[inline(always)]
    fn multiply(self, values: &mut [u32], mask: &Mask, by: Scaling) {
        for (value, mask) in values.iter_mut().zip(mask) {
            *value ^= (*value ^ by.p.multiply(*value, by.factor)) & mask;
        }
    }

    #[inline(always)]
    fn sum(self, values: &[u32; LANES], mask: &Mask) -> u64 {
        values.iter().zip(mask).map(|(value, mask)| u64::from(value & mask)).sum()
    }

    #[inline(always)]
    fn raise(self, sums: &mut [u32; LANES], lane: usize, amount: u32, p: Modulus) {
        for (sum, earlier) in sums.iter_mut().zip(*before(lane)) {
            *sum = p.add(*sum, amount & !earlier);
        }
    }

    #[inline(always)]
    fn ancestors(self, labels: &[u32; LANES], first: u32, last: u32) -> (u32, Mask) {
        let (mut bits, mut mask) = (0, [0; LANES]);
        for (lane, label) in (0..).zip(labels) {
            let is_ancestor = label % (1 << SIZE_BITS) > lane;
            let is_inside = is_ancestor & (first..=last).contains(&(label >> SIZE_BITS));
            bits |= u32::from(is_ancestor) << lane;
            mask[lane as usize] = u32::from(is_inside).wrapping_neg();
        }
        (bits, mask)
    }

    #[inline(always)]
    fn scale_sums(self, sums: &mut [u32], start: Boundary, end: Boundary, by: Scaling) {
        let Scaling { gain, p, .. } = by;
        for (lane, sum) in sums.iter_mut().enumerate() {
            let reach = end.prefix ^ (end.prefix ^ *sum) & before(end.lane)[lane];
            let covered = reach.wrapping_add(start.offset(p)) & !before(start.lane)[lane];
            *sum = p.add(*sum, p.multiply(covered, gain));
        }
    }
}
