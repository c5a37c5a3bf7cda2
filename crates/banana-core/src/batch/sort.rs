//! Sorting by the high bits of a key, and then by comparison where those are the same.
//!
//! The keys are depths or node numbers, of up to 60 bits. If they are spread out, their top 26 bits
//! tell nearly all of them apart, and two passes of a radix sort order those with no comparison. If
//! they are not, this takes O(n log n) time like any sort.

use std::mem::replace;

use super::memory::Memory;

/// Each pass sorts by so many bits.
const BITS: u32 = 13;
const BUCKETS: usize = 1 << BITS;

/// Sorts `items`, whose order must agree with that of their `key`.
pub(super) fn sort<T: Copy + Ord>(memory: &Memory, items: &mut [T], key: impl Fn(&T) -> u64) {
    if items.len() < BUCKETS / 8 || items.is_sorted() {
        return items.sort_unstable();
    }
    let used_bits = u64::BITS - items.iter().fold(0, |bits, item| bits | key(item)).leading_zeros();
    let shift = used_bits.saturating_sub(2 * BITS);
    let prefix = |item: &T| (key(item) >> shift) as usize;

    let mut by_low_half = memory.filled(items.len(), items[0]);
    distribute(items, &mut by_low_half, prefix);
    distribute(&by_low_half, items, |item| prefix(item) >> BITS);
    for run in items.chunk_by_mut(|a, b| prefix(a) == prefix(b)).filter(|run| run.len() > 1) {
        run.sort_unstable();
    }
}

/// Copies `items` to `target` by the low [`BITS`] of their `bucket`. Those that agree in them keep
/// their order.
fn distribute<T: Copy>(items: &[T], target: &mut [T], bucket: impl Fn(&T) -> usize) {
    let mut counts = [0_u32; BUCKETS];
    for item in items {
        counts[bucket(item) % BUCKETS] += 1;
    }
    let mut total = 0;
    let mut next_places = counts.map(|count| {
        total += count;
        total - count
    });
    for item in items {
        let place = &mut next_places[bucket(item) % BUCKETS];
        target[replace(place, *place + 1) as usize] = *item;
    }
}

#[test]
#[cfg_attr(miri, ignore = "too long for Miri")]
fn it_agrees_with_the_standard_sort_however_the_keys_are_spread() {
    for (unused_bits, shared) in [(4, 0), (40, 0), (60, 0), (24, 1 << 59)] {
        let key = |index: u64| index.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> unused_bits | shared;
        let mut items: Vec<_> = (0..1200).rev().map(|index| (key(index / 2), index)).collect();
        let mut expected = items.clone();
        expected.sort();
        sort(&Memory::new(0), &mut items, |item| item.0);
        assert_eq!(items, expected);
    }
}
