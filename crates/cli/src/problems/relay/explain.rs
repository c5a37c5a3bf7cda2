//! Relay's events in words and pictures.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use relay_core::log::Event;
use relay_core::{Error, Runner};

use super::{Relay, Settings};
use crate::problems::explain::{Explain, ITEM, LIST_WIDTH, SUMMARY_WIDTH};
use crate::problems::problem::{Log, Problem};
use crate::support::picture::{MOST_NODES, Node, Picture, Row, Style};
use crate::support::text::counted;

type State = relay_core::Relay;

impl Explain for Relay {
    fn preface(Settings { modulus, encrypted }: Settings) -> String {
        let cipher = if encrypted { "The key is the latest answer" } else { "Not encrypted" };
        format!(
            "{cipher}.\nRunner #d joined on day d. Strengths and sums are modulo p = {modulus}."
        )
    }

    fn narrate(
        event: Event,
        relay: &mut State,
        settings: Settings,
        latest_answer: u64,
    ) -> Result<(Vec<String>, Option<u64>), Error> {
        let (p, key, today) = (settings.modulus, settings.key(latest_answer), relay.today());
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
        let answer = Self::apply(event, relay)?;
        lines.extend(answer.map(|answer| format!("answer: {answer} (mod {p})")));
        Ok((lines, answer))
    }

    fn summary(relay: &State, Settings { modulus, .. }: Settings) -> Result<Vec<String>, Error> {
        let size = relay.roster_size(relay.today())?;
        let mut lines = vec![format!("the roster has {}", counted(size.into(), "runner"))];
        if size > 0 {
            let entry = |runner: Runner| format!("#{}: {}", runner.joined, runner.strength);
            let roster = list(relay, relay.today(), 1..=size, (ITEM, SUMMARY_WIDTH), entry)?;
            lines.push(format!("strengths by rank (mod {modulus}){ITEM}{roster}"));
        }
        Ok(lines)
    }

    fn picture(log: &Log<Self>) -> Result<Option<Picture>, Error> {
        let mut relay = Self::start(log.settings)?;
        let mut join_days = Vec::new();
        for (day, &event) in (1..).zip(&log.events) {
            event.apply(&mut relay)?;
            join_days.extend(matches!(event, Event::Change { strength: 1.. }).then_some(day));
        }
        if join_days.len() > MOST_NODES {
            return Ok(None);
        }
        let mut caption = vec![
            format!("relay after event {}: every runner so far", log.events.len()),
            format!("#d joined on day d. Strengths are modulo {}.", log.settings.modulus),
            "Green: on the roster. Dashed: dropped.".to_owned(),
        ];
        let roster = joined(&relay, relay.today(), 1..=relay.roster_size(relay.today())?)?;
        let mut range = BTreeSet::new();
        if let Some(&(Event::Scale { day, first, last, .. } | Event::Sum { day, first, last })) =
            log.events.last()
        {
            range = joined(&relay, day, first..=last)?;
            caption
                .push(format!("Orange: this event's range, ranks {first} to {last} of day {day}."));
        }
        let mut nodes: Vec<Node> = Vec::new();
        for &day in &join_days {
            let rank = relay.roster_size(day)?;
            let row = rank as usize - 1;
            nodes.push(Node {
                // Nobody else has joined at the rank above since that runner did.
                parent: nodes.iter().rposition(|node| node.row + 1 == row),
                row,
                label: format!("#{day}"),
                detail: relay.runner(day, rank)?.strength.to_string(),
                style: if roster.contains(&day) { Style::Colour(0) } else { Style::Faded },
                marked: range.contains(&day),
            });
        }
        let ranks = 1..=nodes.iter().map(|node| node.row + 1).max().unwrap_or(0);
        let rows = ranks.map(|rank| Row { label: format!("rank {rank}"), marked: false }).collect();
        Ok(Some(Picture { caption, nodes, rows }))
    }
}

fn joined(relay: &State, day: u32, ranks: RangeInclusive<u32>) -> Result<BTreeSet<u32>, Error> {
    ranks.map(|rank| Ok(relay.runner(day, rank)?.joined)).collect()
}

/// The runners at `ranks`: the first and the last, and as many between them as fit.
fn list(
    relay: &State,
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
