//! Relay's table of test points.

use std::time::Duration;

use relay_core::MAX_DAYS;
use relay_core::log::Event;

use super::{Relay, Settings};
use crate::contract::{Statement, Subtask};

/// The largest r − l at the test points that bound it.
pub const SHORT_RANGE: u32 = 10;
const MOST_EVENTS: u32 = 300_000;

#[derive(Clone, Copy)]
pub struct Rules {
    pub encrypted: Option<bool>,
    pub special: Special,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Special {
    None,
    NoDrops,
    NoScaling,
    /// Each x is 0 or 1, at random. Only the values can be checked.
    CoinFlips,
    ShortRanges,
}

pub enum Restriction {
    Encrypted(bool),
    MostEvents(u32),
    NoDrops,
    NoScaling,
    CoinFlips,
    ShortRanges(u32),
}

pub enum Objection {
    Encrypted(bool),
    DropFromEmpty,
    Drop,
    Scale,
    Strength(u32),
    LongRange { span: u32, most: u32 },
}

const fn point(most_events: u32, encrypted: bool, special: Special) -> Subtask<Relay> {
    Subtask { points: 10, most_events, rules: Rules { encrypted: Some(encrypted), special } }
}

impl Statement for Relay {
    type Rules = Rules;
    type Restriction = Restriction;
    type Objection = Objection;

    const WHOLE: &'static Subtask<Self> = &Subtask {
        points: 100,
        most_events: MOST_EVENTS,
        rules: Rules { encrypted: None, special: Special::None },
    };
    const SUBTASKS: &'static [Subtask<Self>] = &[
        point(5000, true, Special::None),
        point(MOST_EVENTS, true, Special::NoDrops),
        // The statement leaves this T empty, between a 1 and a 0.
        point(MOST_EVENTS, true, Special::NoScaling),
        point(MOST_EVENTS, false, Special::CoinFlips),
        point(MOST_EVENTS, false, Special::ShortRanges),
        point(MOST_EVENTS, true, Special::ShortRanges),
        point(MOST_EVENTS, false, Special::None),
        point(MOST_EVENTS, false, Special::None),
        point(MOST_EVENTS, true, Special::None),
        point(MOST_EVENTS, true, Special::None),
    ];
    /// Our choice: the statement gives none.
    const TIME_LIMIT: Duration = Duration::from_secs(2);

    fn restrictions(&Subtask { most_events, rules, .. }: &Subtask<Self>) -> Vec<Restriction> {
        let special = match rules.special {
            Special::None => {
                (most_events < MOST_EVENTS).then_some(Restriction::MostEvents(most_events))
            }
            Special::NoDrops => Some(Restriction::NoDrops),
            Special::NoScaling => Some(Restriction::NoScaling),
            Special::CoinFlips => Some(Restriction::CoinFlips),
            Special::ShortRanges => Some(Restriction::ShortRanges(SHORT_RANGE)),
        };
        rules.encrypted.map(Restriction::Encrypted).into_iter().chain(special).collect()
    }

    fn bound_for(solver_bound: u64, subtask: &Subtask<Self>) -> Option<u64> {
        (solver_bound == u64::from(MAX_DAYS)).then_some(subtask.most_events.into())
    }

    fn objection_to_header(settings: Settings, rules: Rules) -> Option<Objection> {
        (rules.encrypted == Some(!settings.encrypted))
            .then_some(Objection::Encrypted(settings.encrypted))
    }

    fn objection(event: Event, size: &mut u64, rules: Rules) -> Option<Objection> {
        let cause = objection(event, *size, rules.special);
        if let Event::Change { strength } = event {
            *size = size.saturating_add_signed(if strength == 0 { -1 } else { 1 });
        }
        cause
    }
}

fn objection(event: Event, size: u64, special: Special) -> Option<Objection> {
    Some(match (event, special) {
        (Event::Change { strength: 0 }, _) if size == 0 => Objection::DropFromEmpty,
        (Event::Change { strength: 0 }, Special::NoDrops) => Objection::Drop,
        (Event::Change { strength: strength @ 2.. }, Special::CoinFlips) => {
            Objection::Strength(strength)
        }
        (Event::Scale { .. }, Special::NoScaling) => Objection::Scale,
        (
            Event::Scale { first, last, .. } | Event::Sum { first, last, .. },
            Special::ShortRanges,
        ) if last > first + SHORT_RANGE => {
            Objection::LongRange { span: last - first, most: SHORT_RANGE }
        }
        _ => return None,
    })
}
