//! Fetches memory for the coming events, in logs that have very many dropped runners.
//!
//! Once the dropped runners outgrow the cache, a walk mostly waits for one chain after another.
//! But s and r are never encrypted, so the walks of the next events are known, and their loads can
//! overlap. Everything here is a guess: a wrong one costs time, and changes no answer.

use crate::Relay;
use crate::log::Event;

/// How many events one look covers.
pub(crate) const EVENTS: usize = 32;

/// The `coming` events are unchecked.
#[inline(never)]
pub(crate) fn prefetch(relay: &Relay, coming: impl Iterator<Item = Event> + Clone) {
    let ranges = coming.take(EVENTS).filter_map(|event| match event {
        Event::Scale { day, last, .. } | Event::Sum { day, last, .. } => Some((day, last)),
        Event::Change { .. } => None,
    });
    // If the first few ranges are on today's roster, the rest probably are too.
    if relay.outgrows_cache()
        && ranges.clone().take(2).any(|(day, last)| relay.leaves_roster(day, last))
    {
        let mut days = [0; EVENTS];
        let count = days.iter_mut().zip(ranges).map(|(slot, (day, _))| *slot = day).count();
        relay.prefetch(&mut days[..count]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_numbers_are_harmless() {
        let mut relay = Relay::new(1000).unwrap();
        relay.drop_last().unwrap();
        while !relay.outgrows_cache() {
            (1..4).for_each(|strength| relay.join(strength).unwrap());
            (1..3).for_each(|_| assert!(relay.drop_last().unwrap().is_some()));
        }
        let today = relay.today();
        let edges = [0, 1, 2, 3, 4, today - 1, today, today + 1, u32::MAX];
        for day in edges {
            prefetch(&relay, edges.map(|last| Event::Sum { day, first: 1, last }).into_iter());
        }
        assert_eq!(relay.sum(4, 1..=3), Ok(6));
    }
}
