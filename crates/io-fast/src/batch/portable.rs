//! Classifying and converting on any processor, with a `u64` as a vector of eight bytes.

use super::{BLOCK, Batch, Classes, SPAN};

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

#[inline]
pub(super) fn classify(block: &[u8; BLOCK]) -> Classes {
    Classes {
        digits: bits_where(block, |byte| byte.is_ascii_digit()),
        spaces: bits_where(block, |byte| byte == b' '),
        tabs: bits_where(block, |byte| byte == b'\t'),
        line_feeds: bits_where(block, |byte| byte == b'\n'),
        returns: bits_where(block, |byte| byte == b'\r'),
    }
}

#[inline]
fn bits_where(block: &[u8; BLOCK], test: impl Fn(u8) -> bool) -> u64 {
    let flags = block.map(|byte| u8::from(test(byte)));
    flags.as_chunks::<8>().0.iter().rev().fold(0, |bits, &word| {
        // The product moves the flag of byte i to bit 56 + i, and no two of its terms collide.
        bits << 8 | u64::from_le_bytes(word).wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}

#[inline]
pub(super) fn convert(batch: &mut Batch) {
    for index in 1..batch.count + 1 {
        batch.values[index] = trailing_number(batch.bytes_before(index, 0));
    }
    add_digits(batch, 8);
}

/// Adds up to eight more digits to every value, of which the last `done` digits are converted.
#[inline(always)]
pub(super) fn add_digits(batch: &mut Batch, done: usize) {
    // Listing the long numbers first spares both a branch for each and the work for the short.
    let (mut long, mut count) = ([0_u16; SPAN / 2], 0);
    for (index, ends) in batch.ends[..batch.count + 1].windows(2).enumerate() {
        long[count % (SPAN / 2)] = index as u16 + 1;
        // This takes in the rest of a line's end, which stops the digits like any separator.
        count += usize::from(usize::from(ends[1] - ends[0]) > done + 1);
    }
    for index in long[..count].iter().map(|&index| usize::from(index) % SPAN) {
        let more = trailing_number(batch.bytes_before(index, done));
        batch.values[index] += more * 10_u64.pow(done as u32);
    }
}

/// The number that the digits at the end of tidy `bytes` spell.
#[inline(always)]
fn trailing_number(bytes: [u8; 8]) -> u64 {
    // The last byte is the lowest. Of the tidy bytes, only the digits have bit 4 set.
    let word = u64::from_be_bytes(bytes);
    let others = !word & (0x10 * EACH_BYTE);
    let before_first_other = ((others & others.wrapping_neg()) >> 4).wrapping_sub(1);
    let digits = word & before_first_other & (0x0f * EACH_BYTE);
    let pairs = ((digits >> 8).wrapping_mul(10).wrapping_add(digits)) & 0x00ff_00ff_00ff_00ff;
    let quads = ((pairs >> 16).wrapping_mul(100).wrapping_add(pairs)) & 0x0000_ffff_0000_ffff;
    (quads >> 32) * 10_000 + (quads & 0xffff)
}
