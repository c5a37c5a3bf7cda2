//! Proposes smaller relay logs. When events are removed, the days and ranks are adjusted, so that they
//! still mean the same events and runners.

mod edges;

use relay_core::log::Event;

use super::{Relay, Settings};
use crate::contract::{Edge, Log, Shrink};

/// The easiest to follow first. Modulo 10 a sum is its last digit, and modulo 2 most are 0.
const READABLE_MODULI: [u32; 13] = [10, 11, 100, 101, 1000, 1009, 9, 8, 7, 6, 5, 4, 3];

impl Shrink for Relay {
    const EDGES: &'static [Edge<Self>] = &edges::EDGES;

    fn without(log: &Log<Self>, removed: &dyn Fn(usize) -> bool) -> Log<Self> {
        Log { events: renumbered(log, removed).unwrap_or_default(), ..*log }
    }

    fn rewrites(log: &Log<Self>) -> impl Iterator<Item = Log<Self>> {
        let p = log.settings.modulus;
        let moduli = READABLE_MODULI.into_iter().chain([p / 1024, p / 32, p / 2]);
        let other_moduli = moduli.filter(move |&new| new >= 2 && new != p).flat_map(move |new| {
            // A value keeps what may have mattered: being 0, a multiple of p, p - 1, or above p.
            let carried = |value: u32| {
                let residue = match value % p {
                    0 => 0,
                    residue if residue == p - 1 => new - 1,
                    residue => (residue - 1) % (new - 1) + 1,
                };
                residue + new * u32::from(value >= p)
            };
            [mapped(log, new, carried), mapped(log, new, |value| value)]
        });
        let capped = [1, 2, 3].into_iter().map(move |cap| mapped(log, p, |value| value.min(cap)));
        other_moduli.chain(capped)
    }

    fn operands(event: Event) -> Vec<u64> {
        let operands: &[u32] = match event {
            Event::Change { strength } => &[strength],
            Event::Scale { day, first, last, factor } => &[day, first, last, factor],
            Event::Sum { day, first, last } => &[day, first, last],
        };
        operands.iter().copied().map(u64::from).collect()
    }

    fn with_operands(log: &Log<Self>, index: usize, operands: &[u64]) -> Log<Self> {
        let mut log = log.clone();
        log.events[index] = match *operands.iter().map(|&it| it as u32).collect::<Vec<u32>>() {
            [strength] => Event::Change { strength },
            [day, first, last] => Event::Sum { day, first: first.min(last), last },
            [day, first, last, factor] => {
                Event::Scale { day, first: first.min(last), last, factor }
            }
            _ => log.events[index],
        };
        log
    }

    fn weight(Settings { modulus, .. }: Settings) -> u64 {
        let place = READABLE_MODULI.iter().position(|&readable| readable == modulus);
        place.unwrap_or(READABLE_MODULI.len() + modulus as usize) as u64
    }
}

/// The log under another modulus, with `change` applied to each x and y.
fn mapped(log: &Log<Relay>, modulus: u32, change: impl Fn(u32) -> u32) -> Log<Relay> {
    let mut events = log.events.clone();
    for event in &mut events {
        if let Event::Change { strength: value } | Event::Scale { factor: value, .. } = event {
            *value = change(*value);
        }
    }
    Log { settings: Settings { modulus, ..log.settings }, events }
}

/// A runner whose join is removed is never dropped, and a range that has nobody left is removed.
fn renumbered(
    log: &Log<Relay>,
    removed: &dyn Fn(usize) -> bool,
) -> Result<Vec<Event>, relay_core::Error> {
    let mut old = relay_core::Relay::new(log.settings.modulus)?;
    let mut events = Vec::new();
    // By old day: how many events are kept up to its end, and the new roster's size then.
    let mut days: Vec<(u32, u32)> = vec![(0, 0)];
    for (index, &event) in log.events.iter().enumerate() {
        let (mut new, mut size) = (event, days[index].1);
        let mut keep = !removed(index);
        match &mut new {
            Event::Change { strength: 0 } => {
                let last = old.runner(old.today(), old.roster_size(old.today())?)?;
                keep &= !removed(last.joined as usize - 1) && size > 0;
                size -= u32::from(keep);
            }
            Event::Change { .. } => size += u32::from(keep),
            Event::Scale { day, first, last, .. } | Event::Sum { day, first, last } if keep => {
                let (new_day, new_size) =
                    *days.get(*day as usize).unwrap_or(&(events.len() as u32 + 1, size));
                let joined =
                    |rank: u32| old.runner(*day, rank).map(|runner| runner.joined as usize);
                let (new_first, new_last) =
                    (days[joined(*first)? - 1].1 + 1, days[joined(*last)?].1);
                *last = new_last.max(1).min(new_size);
                (*day, *first) = (new_day, new_first.min(*last));
                keep = new_size > 0;
            }
            _ => {}
        }
        event.apply(&mut old)?;
        events.extend(keep.then_some(new));
        days.push((events.len() as u32, size));
    }
    Ok(events)
}
