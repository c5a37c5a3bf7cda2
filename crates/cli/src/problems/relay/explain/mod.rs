//! Relay's events in words.

mod picture;

use std::ops::RangeInclusive;

use relay_core::log::Event;
use relay_core::{Error, Runner};

use super::{Relay, Settings, State};
use crate::contract::{Explain, ITEM, LIST_WIDTH, Problem, SUMMARY_WIDTH};
use crate::drawing::Picture;
use crate::text::counted;

impl Explain for Relay {
    fn preface(Settings { modulus, encrypted }: Settings) -> String {
        let cipher = if encrypted { "The key is the latest answer" } else { "Not encrypted" };
        format!(
            "{cipher}.\nRunner #d joined on day d. Strengths and sums are modulo p = {modulus}."
        )
    }

    fn narrate(event: Event, state: &mut State, settings: Settings) -> Result<Vec<String>, Error> {
        let (relay, key) = (&state.relay, state.cipher.key());
        let (p, today) = (relay.modulus(), relay.today());
        if let Event::Scale { day, first, last, .. } | Event::Sum { day, first, last } = event {
            relay.peek_sum(day, first..=last)?;
        }
        let mut lines = Vec::new();
        if let (Event::Change { strength: plain } | Event::Scale { factor: plain, .. }, true) =
            (event, settings.encrypted)
        {
            let name = if matches!(event, Event::Change { .. }) { 'x' } else { 'y' };
            lines.push(format!("{name} = {} xor key {key} = {plain}", plain ^ key));
        }
        let size = relay.roster_size(today)?;
        match event {
            Event::Change { strength: 0 } if size == 0 => {
                lines.push("nobody leaves: the roster is empty".to_owned());
            }
            Event::Change { strength: 0 } => {
                let Runner { joined, strength, .. } = relay.runner(today, size)?;
                lines.push(format!(
                    "#{joined} leaves rank {size}, with strength {strength} (mod {p})"
                ));
            }
            Event::Change { strength } => {
                let (rank, strength) = (size + 1, strength % p);
                lines.push(format!(
                    "#{today} joins at rank {rank}, with strength {strength} (mod {p})"
                ));
            }
            Event::Scale { day, first, last, factor } => {
                let change = |Runner { joined, strength, .. }: Runner| {
                    let product = u64::from(strength) * u64::from(factor) % u64::from(p);
                    format!("#{joined}: {strength} -> {product}")
                };
                lines.push(format!("multiplies ranks {first} to {last} of day {day} by {factor}"));
                lines.push(format!(
                    "{} (mod {p})",
                    list(relay, day, first..=last, (", ", LIST_WIDTH), change)?
                ));
            }
            Event::Sum { day, first, last } => {
                let term = |runner: Runner| format!("{} (#{})", runner.strength, runner.joined);
                lines.push(format!("sums ranks {first} to {last} of day {day}"));
                lines.push(list(relay, day, first..=last, (" + ", LIST_WIDTH), term)?);
            }
        }
        let answer = Self::apply(event, state)?;
        lines.extend(answer.map(|answer| format!("answer: {answer} (mod {p})")));
        Ok(lines)
    }

    fn summary(State { relay, .. }: &State) -> Vec<String> {
        let size = relay.roster_size(relay.today()).unwrap_or(0);
        let entry = |runner: Runner| format!("#{}: {}", runner.joined, runner.strength);
        // An empty roster has no list.
        let roster = list(relay, relay.today(), 1..=size, (ITEM, SUMMARY_WIDTH), entry).ok();
        let roster =
            roster.map(|it| format!("strengths by rank (mod {}){ITEM}{it}", relay.modulus()));
        std::iter::once(format!("the roster has {}", counted(size.into(), "runner")))
            .chain(roster)
            .collect()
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
    (separator, width): (&str, usize),
    show: impl Fn(Runner) -> String,
) -> Result<String, Error> {
    let (first, last) = ranks.into_inner();
    let (mut text, ending) = (String::new(), show(relay.runner(day, last)?));
    for rank in first..last {
        let item = show(relay.runner(day, rank)?);
        if rank > first && rank + 1 < last && text.len() + item.len() + ending.len() > width {
            text += &format!("... {} more ...{separator}", last - rank);
            break;
        }
        text += &(item + separator);
    }
    Ok(text + &ending)
}
