//! Classifying and converting with AVX2: 32 bytes, or four numbers, a step.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{BLOCK, Batch, Classes, SPAN};

/// Proof that this processor has the features that this module enables.
#[derive(Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    pub(super) fn parse(self, batch: &mut Batch, input: &[u8]) {
        // SAFETY: `self` exists, so `detect` found every feature that `parse` enables.
        unsafe { parse(batch, input) }
    }
}

#[target_feature(enable = "avx2,bmi1,lzcnt,popcnt")]
fn parse(batch: &mut Batch, input: &[u8]) {
    batch.parse(input, |block| classify(block), |batch| convert(batch));
}

#[inline]
#[target_feature(enable = "avx2")]
fn classify(block: &[u8; BLOCK]) -> Classes {
    // SAFETY: both types are 64 bytes of plain integers, valid for any bits.
    let [low, high] = unsafe { transmute::<[u8; BLOCK], [__m256i; 2]>(*block) };
    let bits = |low: __m256i, high: __m256i| {
        u64::from(_mm256_movemask_epi8(low) as u32) | (_mm256_movemask_epi8(high) as u64) << 32
    };
    let equal_to = |byte: u8| {
        let byte = _mm256_set1_epi8(byte as i8);
        bits(_mm256_cmpeq_epi8(low, byte), _mm256_cmpeq_epi8(high, byte))
    };
    // The addition wraps the ten digits round to the ten lowest signed bytes.
    let is_digit = |bytes: __m256i| {
        let moved = _mm256_add_epi8(bytes, _mm256_set1_epi8((0x80 - b'0') as i8));
        _mm256_cmpgt_epi8(_mm256_set1_epi8(i8::MIN + 10), moved)
    };
    Classes {
        digits: bits(is_digit(low), is_digit(high)),
        spaces: equal_to(b' '),
        tabs: equal_to(b'\t'),
        line_feeds: equal_to(b'\n'),
        returns: equal_to(b'\r'),
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn convert(batch: &mut Batch) {
    for group in 0..batch.count.div_ceil(4) {
        let first = 4 * group % (SPAN / 2) + 1;
        let tail = |index: usize| batch.bytes_before::<16>(first + index, 0);
        // Packing works within halves, so this order comes out as 0, 1, 2, 3.
        let quads = _mm256_packus_epi32(quads([tail(0), tail(2)]), quads([tail(1), tail(3)]));
        let octets = _mm256_madd_epi16(quads, _mm256_set1_epi32(1 << 16 | 10_000));
        let upper = _mm256_mul_epu32(octets, _mm256_set1_epi64x(100_000_000));
        let values = _mm256_add_epi64(upper, _mm256_srli_epi64::<32>(octets));
        // SAFETY: both types are 32 bytes of plain integers, valid for any bits.
        let values = unsafe { transmute::<__m256i, [u64; 4]>(values) };
        batch.values[first..first + 4].copy_from_slice(&values);
    }
}

/// The digits at the end of each of two tidy texts, as four numbers of four digits.
#[inline]
#[target_feature(enable = "avx2")]
fn quads(tails: [[u8; 16]; 2]) -> __m256i {
    // SAFETY: both types are 32 bytes of plain integers, valid for any bits.
    let [low, high] = unsafe { transmute::<[[u8; 16]; 2], [__m128i; 2]>(tails) };
    let bytes = _mm256_set_m128i(high, low);
    let zero = _mm256_set1_epi8(b'0' as i8);
    // Spreading each separator's flag backwards covers whatever precedes the number.
    let mut foreign = _mm256_cmpgt_epi8(zero, bytes);
    foreign = _mm256_or_si256(foreign, _mm256_srli_si256::<1>(foreign));
    foreign = _mm256_or_si256(foreign, _mm256_srli_si256::<2>(foreign));
    foreign = _mm256_or_si256(foreign, _mm256_srli_si256::<4>(foreign));
    foreign = _mm256_or_si256(foreign, _mm256_srli_si256::<8>(foreign));
    let digits = _mm256_subs_epu8(bytes, _mm256_or_si256(zero, foreign));
    let pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
    _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 100))
}
