//! Describes what each event of a relay log does.

mod picture;

use std::ops::RangeInclusive;

use relay_core::log::Event;
use relay_core::{Error, Runner};

use super::{Relay, Settings, State};
use crate::contract::{Explain, ITEM, LIST_WIDTH, Problem, SUMMARY_WIDTH};
use crate::drawing::Picture;

/// A runner is known by the day of joining, and `p` is the modulus. Each pair of numbers is a first
/// and a last.
pub enum Fact {
    Preface(Settings),
    Decrypted { name: char, written: u32, key: u32 },
    NobodyLeaves,
    Leaves { runner: u32, rank: u32, strength: u32, p: u32 },
    Joins { runner: u32, rank: u32, strength: u32, p: u32 },
    Multiplies { ranks: (u32, u32), day: u32, factor: u32 },
    Products { runners: Runners, p: u32 },
    Sums { ranks: (u32, u32), day: u32 },
    Terms(Runners),
    Answer { sum: u64, p: u32 },
    RosterSize(u32),
    Strengths { runners: Runners, p: u32 },

    // In a picture.
    Caption { event: u32, p: u32, range: Option<(u32, u32, u32)> },
    Ranks(u64, u64),
    Folded(u32, u32),
    FoldedSum { count: u32, sum: u32 },
}

/// A list with something of each runner, from whose middle some may be left out.
pub struct Runners {
    /// Each item is followed by the separator.
    pub start: String,
    pub omitted: u32,
    pub separator: &'static str,
    pub last: String,
}

impl Explain for Relay {
    type Fact = Fact;

    fn preface(settings: Settings) -> Fact {
        Fact::Preface(settings)
    }

    fn narrate(event: Event, state: &mut State, settings: Settings) -> Result<Vec<Fact>, Error> {
        let (relay, key) = (&state.relay, state.cipher.key());
        let (p, today) = (relay.modulus(), relay.today());
        if let Event::Scale { day, first, last, .. } | Event::Sum { day, first, last } = event {
            relay.peek_sum(day, first..=last)?;
        }
        let mut facts = Vec::new();
        if let (Event::Change { strength: plain } | Event::Scale { factor: plain, .. }, true) =
            (event, settings.encrypted)
        {
            let name = if matches!(event, Event::Change { .. }) { 'x' } else { 'y' };
            facts.push(Fact::Decrypted { name, written: plain ^ key, key });
        }
        let size = relay.roster_size(today)?;
        match event {
            Event::Change { strength: 0 } if size == 0 => facts.push(Fact::NobodyLeaves),
            Event::Change { strength: 0 } => {
                let Runner { joined, strength, .. } = relay.runner(today, size)?;
                facts.push(Fact::Leaves { runner: joined, rank: size, strength, p });
            }
            Event::Change { strength } => {
                facts.push(Fact::Joins {
                    runner: today,
                    rank: size + 1,
                    strength: strength % p,
                    p,
                });
            }
            Event::Scale { day, first, last, factor } => {
                let change = |Runner { joined, strength, .. }: Runner| {
                    let product = u64::from(strength) * u64::from(factor) % u64::from(p);
                    format!("#{joined}: {strength} -> {product}")
                };
                let runners = list(relay, day, first..=last, (", ", LIST_WIDTH), change)?;
                facts.extend([
                    Fact::Multiplies { ranks: (first, last), day, factor },
                    Fact::Products { runners, p },
                ]);
            }
            Event::Sum { day, first, last } => {
                let term = |runner: Runner| format!("{} (#{})", runner.strength, runner.joined);
                let terms = list(relay, day, first..=last, (" + ", LIST_WIDTH), term)?;
                facts.extend([Fact::Sums { ranks: (first, last), day }, Fact::Terms(terms)]);
            }
        }
        facts.extend(Self::apply(event, state)?.map(|sum| Fact::Answer { sum, p }));
        Ok(facts)
    }

    fn summary(State { relay, .. }: &State) -> Vec<Fact> {
        let size = relay.roster_size(relay.today()).unwrap_or(0);
        let entry = |runner: Runner| format!("#{}: {}", runner.joined, runner.strength);
        // An empty roster has no list.
        let roster = list(relay, relay.today(), 1..=size, (ITEM, SUMMARY_WIDTH), entry).ok();
        let strengths = roster.map(|runners| Fact::Strengths { runners, p: relay.modulus() });
        std::iter::once(Fact::RosterSize(size)).chain(strengths).collect()
    }

    fn picture(events: &[Event], state: &State) -> Option<Picture> {
        picture::draw(events, &state.relay)
    }
}

/// The runners at `ranks`: the first and the last, and as many between them as fit.
fn list(
    relay: &relay_core::Relay,
    day: u32,
    ranks: RangeInclusive<u32>,
    (separator, width): (&'static str, usize),
    show: impl Fn(Runner) -> String,
) -> Result<Runners, Error> {
    let (first, last) = ranks.into_inner();
    let (mut text, ending) = (String::new(), show(relay.runner(day, last)?));
    for rank in first..last {
        let item = show(relay.runner(day, rank)?);
        if rank > first && rank + 1 < last && text.len() + item.len() + ending.len() > width {
            return Ok(Runners { start: text, omitted: last - rank, separator, last: ending });
        }
        text += &(item + separator);
    }
    Ok(Runners { start: text, omitted: 0, separator, last: ending })
}
