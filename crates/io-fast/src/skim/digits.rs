//! Finding digits 16 at a step, and converting them 8 at a step.

pub(super) const STEP: usize = 16;

/// A bit for each byte of `text` that is no digit. It has up to four whole steps.
#[inline(always)]
pub(super) fn others(text: &[u8]) -> u64 {
    text.as_chunks().0.iter().rev().fold(0, |bits, step| bits << STEP | u64::from(classify(step)))
}

#[inline(always)]
#[allow(unsafe_code, unreachable_code)]
fn classify(bytes: &[u8; STEP]) -> u16 {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(no_avx2)))]
    // SAFETY: the target has SSE2, and both types are 16 bytes of plain integers.
    return unsafe {
        use std::arch::x86_64::*;
        // The addition wraps the ten digits round to the ten lowest signed bytes.
        let bytes = std::mem::transmute::<[u8; STEP], __m128i>(*bytes);
        let moved = _mm_add_epi8(bytes, _mm_set1_epi8((0x80 - b'0') as i8));
        _mm_movemask_epi8(_mm_cmpgt_epi8(moved, _mm_set1_epi8(i8::MIN + 9))) as u16
    };
    classify_anywhere(bytes)
}

/// The same on any processor, with a `u64` as a vector of eight bytes.
#[inline(always)]
fn classify_anywhere(bytes: &[u8; STEP]) -> u16 {
    let flags = bytes.map(|byte| u8::from(!byte.is_ascii_digit()));
    flags.as_chunks().0.iter().rev().fold(0, |bits, &word| {
        // The product moves the flag of byte i to bit 56 + i, and no two of its terms collide.
        bits << 8 | (u64::from_le_bytes(word).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u16
    })
}

/// The number in the last `length` bytes of `text`, which are digits, and at `most` 24 of them.
/// `text` has at least 24 bytes.
#[inline(always)]
pub(super) fn number_before(text: &[u8], length: usize, most: usize) -> u64 {
    /// Laid over a text, it keeps the values of the digits from its own index 24 on.
    static SIEVE: [[u8; 8]; 6] = [[0; 8], [0; 8], [0; 8], [15; 8], [15; 8], [15; 8]];
    let word_before =
        |bytes: &[u8], end: usize| u64::from_le_bytes(bytes[end - 8..end].as_chunks().0[0]);
    let mut number = 0_u64;
    for later in (0..most.div_ceil(8)).rev().map(|words| 8 * words) {
        let sieve = word_before(SIEVE.as_flattened(), 24 + length - later);
        let digits = word_before(text, text.len() - later) & sieve;
        number = number.wrapping_mul(100_000_000).wrapping_add(convert(digits));
    }
    number
}

/// The number that eight `digits` spell, one a byte, the first in the lowest. Each product adds a
/// lane, times a power of ten, to its neighbour, which halves the number of lanes.
#[inline(always)]
fn convert(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let quads = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    quads.wrapping_mul(10_000 << 32 | 1) >> 32
}

#[test]
fn both_classifiers_tell_every_byte_at_every_place() {
    for (byte, place) in (0..=u8::MAX).flat_map(|byte| (0..STEP).map(move |it| (byte, it))) {
        let step = std::array::from_fn(|it| if it == place { byte } else { b'9' });
        let expected = u16::from(!byte.is_ascii_digit()) << place;
        assert_eq!([classify(&step), classify_anywhere(&step)], [expected; 2]);
    }
}
