//! Block operations with AVX2: the portable ones, eight lanes a step.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Boundary, LANES, Mask, SIZE_BITS, Scaling, Simd, before};
use crate::modulus::{Modulus, Multiplier};

/// Proof that this processor has the features that this module enables.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    #[inline(always)]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[inline]
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_features<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` exists, so `detect` found these features.
        unsafe { with_features(work) }
    }
}

impl Simd for Avx2 {
    #[inline(always)]
    fn prefetch(self, values: &[u32], index: usize) {
        // SAFETY: every x86-64 processor has this instruction, and it accepts any address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(values.as_ptr().wrapping_add(index).cast()) }
    }

    #[inline(always)]
    fn count_up_to(self, values: &[u32; 8], bound: u32) -> usize {
        // SAFETY: `self` exists, so `detect` found AVX2. Both types are 32 bytes of integers.
        let counted = unsafe {
            let counted =
                _mm256_cmpgt_epi32(splat(bound + 1), transmute::<[u32; 8], __m256i>(*values));
            _mm256_movemask_ps(_mm256_castsi256_ps(counted))
        };
        counted.count_ones() as usize
    }

    #[inline(always)]
    fn multiply(self, values: &mut [u32], mask: &Mask, by: Scaling) {
        for (values, mask) in values.as_chunks_mut::<8>().0.iter_mut().zip(split(mask)) {
            // SAFETY: `self` exists, so `detect` found AVX2. Both types are 32 bytes of integers.
            unsafe {
                let old = transmute::<[u32; 8], __m256i>(*values);
                let new = _mm256_blendv_epi8(old, product(old, by.factor, by.p), mask);
                *values = transmute::<__m256i, [u32; 8]>(new);
            }
        }
    }

    #[inline(always)]
    fn sum(self, values: &[u32; LANES], mask: &Mask) -> u64 {
        let (values, mask) = (split(values), split(mask));
        // SAFETY: `self` exists, so `detect` found AVX2.
        unsafe {
            // Two loose numbers fit in a lane. From there on the sums have 64 bits.
            let low = _mm256_and_si256(values[0], mask[0]);
            let pairs = _mm256_add_epi32(low, _mm256_and_si256(values[1], mask[1]));
            let evens = _mm256_blend_epi32::<0b1010_1010>(pairs, _mm256_setzero_si256());
            let fours = _mm256_add_epi64(evens, _mm256_srli_epi64::<32>(pairs));
            let eights =
                _mm_add_epi64(_mm256_castsi256_si128(fours), _mm256_extracti128_si256::<1>(fours));
            _mm_cvtsi128_si64(_mm_add_epi64(eights, _mm_unpackhi_epi64(eights, eights))) as u64
        }
    }

    #[inline(always)]
    fn raise(self, sums: &mut [u32; LANES], lane: usize, amount: u32, p: Modulus) {
        let (mut halves, skipped) = (split(sums), split(before(lane)));
        for half in 0..2 {
            // SAFETY: `self` exists, so `detect` found AVX2.
            halves[half] =
                unsafe { add(halves[half], _mm256_andnot_si256(skipped[half], splat(amount)), p) };
        }
        *sums = join(halves);
    }

    #[inline(always)]
    fn ancestors(self, labels: &[u32; LANES], first: u32, last: u32) -> (u32, Mask) {
        let (mut bits, mut halves) = (0, split(labels));
        let lanes = split(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
        for half in 0..2 {
            // SAFETY: `self` exists, so `detect` found AVX2.
            unsafe {
                let sizes = _mm256_and_si256(halves[half], splat((1 << SIZE_BITS) - 1));
                let ancestors = _mm256_cmpgt_epi32(sizes, lanes[half]);
                bits |= (_mm256_movemask_ps(_mm256_castsi256_ps(ancestors)) as u32) << (8 * half);
                // A rank has at most 24 bits, so these signed comparisons hold.
                let above = _mm256_cmpgt_epi32(splat(first << SIZE_BITS), halves[half]);
                let reached = _mm256_cmpgt_epi32(splat((last + 1) << SIZE_BITS), halves[half]);
                halves[half] = _mm256_and_si256(ancestors, _mm256_andnot_si256(above, reached));
            }
        }
        (bits, join(halves))
    }

    #[inline(always)]
    fn scale_sums(self, sums: &mut [u32], start: Boundary, end: Boundary, by: Scaling) {
        let Scaling { gain, p, .. } = by;
        let (skipped, reached) = (split(before(start.lane)), split(before(end.lane)));
        for (half, sums) in sums.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            // SAFETY: `self` exists, so `detect` found AVX2. Both types are 32 bytes of integers.
            unsafe {
                let old = transmute::<[u32; 8], __m256i>(*sums);
                let reach = _mm256_blendv_epi8(splat(end.prefix), old, reached[half]);
                let covered = _mm256_add_epi32(reach, splat(start.offset(p)));
                let gains = product(_mm256_andnot_si256(skipped[half], covered), gain, p);
                *sums = transmute::<__m256i, [u32; 8]>(add(old, gains, p));
            }
        }
    }
}

#[inline(always)]
fn split(lanes: &[u32; LANES]) -> [__m256i; 2] {
    // SAFETY: both types are 64 bytes of plain integers, valid for any bits.
    unsafe { transmute(*lanes) }
}

#[inline(always)]
fn join(halves: [__m256i; 2]) -> [u32; LANES] {
    // SAFETY: both types are 64 bytes of plain integers, valid for any bits.
    unsafe { transmute(halves) }
}

/// [`Modulus::add`] in each lane.
#[inline]
#[target_feature(enable = "avx2")]
fn add(a: __m256i, b: __m256i, p: Modulus) -> __m256i {
    let sums = _mm256_add_epi32(a, b);
    _mm256_min_epu32(sums, _mm256_sub_epi32(sums, splat(p.twice())))
}

/// [`Modulus::multiply`] in each lane.
#[inline]
#[target_feature(enable = "avx2")]
fn product(values: __m256i, by: Multiplier, p: Modulus) -> __m256i {
    let ratio = splat(by.ratio);
    let even = _mm256_srli_epi64::<32>(_mm256_mul_epu32(values, ratio));
    let odd = _mm256_mul_epu32(_mm256_srli_epi64::<32>(values), ratio);
    let quotients = _mm256_blend_epi32::<0b1010_1010>(even, odd);
    let products = _mm256_mullo_epi32(values, splat(by.value));
    _mm256_sub_epi32(products, _mm256_mullo_epi32(quotients, splat(p.value)))
}

#[inline]
#[target_feature(enable = "avx2")]
fn splat(value: u32) -> __m256i {
    _mm256_set1_epi32(value as i32)
}
