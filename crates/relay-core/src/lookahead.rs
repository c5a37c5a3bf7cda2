//! Fetches memory for the coming events, in logs that are larger than the statement allows.
//!
//! Once the dropped runners outgrow the cache, a walk mostly waits for one chain after another.
//! But s and r are never encrypted, so the walks of the next events are known, and their loads can
//! overlap. Everything here is a guess: a wrong one costs time, and changes no answer.

use crate::Relay;

/// How many events one look covers.
pub(crate) const EVENTS: usize = 32;

/// `numbers` are those of the coming events, unchecked.
#[inline(never)]
pub(crate) fn prefetch(relay: &Relay, numbers: &[u64]) {
    // If the first few ranges are on today's roster, the rest probably are too.
    if relay.outgrows_cache()
        && ranges(numbers, &mut [(0, 0); 3])
            .iter()
            .any(|&(day, last)| !relay.still_holds(day, last))
    {
        relay.prefetch(ranges(numbers, &mut [(0, 0); EVENTS]));
    }
}

/// The s and r of the ranges among the next `found.len()` events, with no branch on their kinds.
fn ranges<'a>(numbers: &[u64], found: &'a mut [(u32, u32)]) -> &'a mut [(u32, u32)] {
    const NUMBERS_BY_KIND: [usize; 4] = [1, 2, 5, 4];
    let (mut next, mut count) = (0, 0);
    for _ in 0..found.len() {
        let Some(&[kind, day, _, last]) = numbers.get(next..next + 4) else { break };
        found[count] = (day as u32, last as u32);
        count += usize::from(kind != 1);
        next += NUMBERS_BY_KIND[kind as usize % 4];
    }
    &mut found[..count]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_ranges() {
        let numbers = [1, 9, 2, 7, 1, 3, 9, 1, 0, 3, 8, 2, 4];
        assert_eq!(ranges(&numbers, &mut [(0, 0); EVENTS]), [(7, 3), (8, 4)]);
    }

    #[test]
    fn any_numbers_are_harmless() {
        let mut relay = Relay::new(1000).unwrap();
        relay.drop_last().unwrap();
        while !relay.outgrows_cache() {
            (1..4).for_each(|strength| relay.join(strength).unwrap());
            (1..3).for_each(|_| assert!(relay.drop_last().unwrap().is_some()));
        }
        let today = u64::from(relay.today());
        let edges = [0, 1, 2, 3, 4, today - 1, today, today + 1, u32::MAX.into(), u64::MAX];
        for (kind, day) in edges.into_iter().flat_map(|kind| edges.map(|day| (kind, day))) {
            prefetch(&relay, &edges.map(|last| [kind, day, 1, last]).concat());
        }
        assert_eq!(relay.sum(4, 1..=3), Ok(6));
    }
}
