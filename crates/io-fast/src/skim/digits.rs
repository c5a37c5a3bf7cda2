//! Finding digits and converting them, 16 bytes at a step.
//!
//! Each step is written twice: with SSE2, which every x86-64 processor has, and with 64-bit
//! arithmetic for any other.

pub(super) const STEP: usize = 16;
pub(super) const HALF: usize = STEP / 2;

/// Any number of so many digits fits in a `u64`.
pub(super) const MOST_DIGITS: usize = 19;

/// The bytes that are loaded for a number, however short it is.
pub(super) const LOADED: usize = 24;

/// The bytes of a step, as its earlier and its later half.
type Halves = [[u8; HALF]; 2];

/// A bit for each byte of `text` that is a digit. The text has up to four whole steps.
#[inline(always)]
pub(super) fn digit_bits(text: &[u8]) -> u64 {
    let steps = text.as_chunks().0.iter().rev();
    steps.fold(0, |bits, step| bits << STEP | u64::from(step_bits(step)))
}

/// A number's digits, at the end of a text of at least [`LOADED`] bytes.
///
/// It is loaded in whole words from its end, so the work does not depend on its length. A sieve
/// then clears whatever came before it, and turns each digit into its value.
#[derive(Clone, Copy)]
pub(super) struct Digits<'a> {
    text: &'a [u8],
    sieve: &'static [u8],
}

impl<'a> Digits<'a> {
    /// The last `length` bytes of `text`, which are at most [`MOST_DIGITS`] digits.
    #[inline(always)]
    pub(super) fn new(text: &'a [u8], length: usize) -> Self {
        // The low four bits of a digit are its value.
        static SIEVE: [[u8; LOADED]; 2] = [[0; LOADED], [0x0f; LOADED]];
        Self { text, sieve: &SIEVE.as_flattened()[..LOADED + length] }
    }

    /// The number, given that it has at `most` so many digits.
    #[inline(always)]
    pub(super) fn value(self, most: usize) -> u64 {
        let (earlier, later) = convert(
            [last(self.text, HALF), last(self.text, 0)],
            [last(self.sieve, HALF), last(self.sieve, 0)],
        );
        if most <= HALF {
            return u64::from(later);
        }
        let sixteen = u64::from(earlier) * 10_u64.pow(HALF as u32) + u64::from(later);
        if most <= STEP {
            return sixteen;
        }
        let [text, sieve] = [self.text, self.sieve].map(|it| u32::from_le_bytes(last(it, STEP)));
        u64::from(convert_four(text & sieve)) * 10_u64.pow(STEP as u32) + sixteen
    }

    /// This number and the `other` in one step, given that each has at most [`HALF`] digits.
    #[inline(always)]
    pub(super) fn value_with(self, other: Self) -> (u64, u64) {
        let (ours, others) = convert(
            [last(self.text, 0), last(other.text, 0)],
            [last(self.sieve, 0), last(other.sieve, 0)],
        );
        (u64::from(ours), u64::from(others))
    }
}

/// The number that `bytes` start with, if a space or a line end follows it within them.
#[inline(always)]
pub(super) fn number_at_start(bytes: [u8; HALF]) -> u32 {
    let word = u64::from_le_bytes(bytes);
    // Every digit has bit 4 set, and no blank or line end has.
    let length = (!word & 0x1010_1010_1010_1010).trailing_zeros() / 8;
    portable::convert_eight((word & 0x0f0f_0f0f_0f0f_0f0f).wrapping_shl(u64::BITS - 8 * length))
}

/// The `N` bytes of `text` that come before its last `skipped`.
#[inline(always)]
fn last<const N: usize>(text: &[u8], skipped: usize) -> [u8; N] {
    text[text.len() - skipped - N..].as_chunks().0[0]
}

/// The number that four `digits` spell, one a byte, the first in the lowest. Each product adds a
/// lane, times a power of ten, to its neighbour, which halves the number of lanes.
#[inline(always)]
fn convert_four(digits: u32) -> u32 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff;
    pairs.wrapping_mul(100 << 16 | 1) >> 16
}

/// A bit for each of the `bytes` that is a digit.
#[inline(always)]
#[allow(unreachable_code)]
fn step_bits(bytes: &[u8; STEP]) -> u16 {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(no_avx2)))]
    return sse2::digit_bits(bytes);
    portable::digit_bits(bytes)
}

/// The number that each half of the `bytes` spells, once it has passed the `sieve`.
#[inline(always)]
#[allow(unreachable_code)]
fn convert(bytes: Halves, sieve: Halves) -> (u32, u32) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(no_avx2)))]
    return sse2::convert(bytes, sieve);
    portable::convert(bytes, sieve)
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(no_avx2)))]
#[allow(unsafe_code)]
mod sse2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Halves, STEP};

    #[inline(always)]
    pub(super) fn digit_bits(bytes: &[u8; STEP]) -> u16 {
        // SAFETY: the target has SSE2, and both types are 16 bytes of plain integers.
        unsafe {
            // The addition moves the ten digits to the ten highest signed bytes.
            let bytes = transmute::<[u8; STEP], __m128i>(*bytes);
            let moved = _mm_add_epi8(bytes, _mm_set1_epi8(i8::MAX - b'9' as i8));
            _mm_movemask_epi8(_mm_cmpgt_epi8(moved, _mm_set1_epi8(i8::MAX - 10))) as u16
        }
    }

    #[inline(always)]
    pub(super) fn convert(bytes: Halves, sieve: Halves) -> (u32, u32) {
        let (bytes, sieve) = (bytes.map(i64::from_le_bytes), sieve.map(i64::from_le_bytes));
        // SAFETY: the target has SSE2.
        unsafe {
            let bytes = _mm_set_epi64x(bytes[1], bytes[0]);
            let digits = _mm_and_si128(bytes, _mm_set_epi64x(sieve[1], sieve[0]));
            // Each step adds a lane, times a power of ten, to its neighbour.
            let pairs = _mm_srli_epi16::<8>(_mm_mullo_epi16(digits, _mm_set1_epi16(10 << 8 | 1)));
            let fours = _mm_madd_epi16(pairs, _mm_set1_epi32(1 << 16 | 100));
            let fours = _mm_packs_epi32(fours, fours);
            let eights = _mm_cvtsi128_si64(_mm_madd_epi16(fours, _mm_set1_epi32(1 << 16 | 10_000)));
            (eights as u32, (eights >> 32) as u32)
        }
    }
}

mod portable {
    use super::{Halves, STEP};

    #[inline(always)]
    pub(super) fn digit_bits(bytes: &[u8; STEP]) -> u16 {
        let flags = bytes.map(|byte| u8::from(byte.is_ascii_digit()));
        flags.as_chunks().0.iter().rev().fold(0, |bits, &word| {
            // The product moves the flag of byte i to bit 56 + i, and no two of its terms collide.
            bits << 8 | (u64::from_le_bytes(word).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u16
        })
    }

    #[inline(always)]
    pub(super) fn convert(bytes: Halves, sieve: Halves) -> (u32, u32) {
        let (bytes, sieve) = (bytes.map(u64::from_le_bytes), sieve.map(u64::from_le_bytes));
        (convert_eight(bytes[0] & sieve[0]), convert_eight(bytes[1] & sieve[1]))
    }

    /// [`convert_four`](super::convert_four) with twice the lanes.
    #[inline(always)]
    pub(super) fn convert_eight(digits: u64) -> u32 {
        let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
        let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
        (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg_attr(miri, ignore = "too long for Miri")]
    fn both_ways_tell_every_byte_at_every_place() {
        for (byte, place) in (0..=u8::MAX).flat_map(|byte| (0..STEP).map(move |it| (byte, it))) {
            let step = std::array::from_fn(|it| if it == place { byte } else { b' ' });
            let expected = u16::from(byte.is_ascii_digit()) << place;
            assert_eq!([step_bits(&step), portable::digit_bits(&step)], [expected; 2]);
        }
    }

    #[test]
    fn both_ways_convert_sixteen_digits() {
        for (text, expected) in [
            ([*b"99999999", *b"99999999"], (99_999_999, 99_999_999)),
            ([*b"12345678", *b"09080706"], (12_345_678, 9_080_706)),
        ] {
            let sieve = [[0x0f; HALF]; 2];
            assert_eq!([convert(text, sieve), portable::convert(text, sieve)], [expected; 2]);
        }
    }
}
