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

const fn point(most_events: u32, encrypted: bool, special: Special) -> Subtask<Relay> {
    Subtask { points: 10, most_events, rules: Rules { encrypted: Some(encrypted), special } }
}

impl Statement for Relay {
    type Rules = Rules;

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

    fn restriction(&Subtask { most_events, rules, .. }: &Subtask<Self>) -> String {
        let special = match rules.special {
            Special::None if most_events < MOST_EVENTS => format!(", m <= {most_events}"),
            Special::None => String::new(),
            Special::NoDrops => ", no drops".to_owned(),
            Special::NoScaling => ", no event 2".to_owned(),
            Special::CoinFlips => ", x is 0 or 1".to_owned(),
            Special::ShortRanges => format!(", r - l <= {SHORT_RANGE}"),
        };
        rules.encrypted.map_or("none".to_owned(), |it| format!("T = {}{special}", u8::from(it)))
    }

    fn bound_for(solver_bound: u64, subtask: &Subtask<Self>) -> Option<u64> {
        (solver_bound == u64::from(MAX_DAYS)).then_some(subtask.most_events.into())
    }

    fn objection_to_header(settings: Settings, rules: Rules) -> Option<String> {
        let found = u8::from(settings.encrypted);
        (rules.encrypted == Some(!settings.encrypted))
            .then(|| format!("T is {found}, but must be {} in this subtask", 1 - found))
    }

    fn objection(event: Event, size: &mut u64, rules: Rules) -> Option<String> {
        let cause = objection(event, *size, rules.special);
        if let Event::Change { strength } = event {
            *size = size.saturating_add_signed(if strength == 0 { -1 } else { 1 });
        }
        cause
    }
}

fn objection(event: Event, size: u64, special: Special) -> Option<String> {
    Some(match (event, special) {
        (Event::Change { strength: 0 }, _) if size == 0 => {
            "this drops a runner from an empty roster".to_owned()
        }
        (Event::Change { strength: 0 }, Special::NoDrops) => {
            "x is 0, a drop, but must be positive in this subtask".to_owned()
        }
        (Event::Change { strength: strength @ 2.. }, Special::CoinFlips) => {
            format!("x is {strength}, but must be 0 or 1 in this subtask")
        }
        (Event::Scale { .. }, Special::NoScaling) => "this subtask has no event 2".to_owned(),
        (
            Event::Scale { first, last, .. } | Event::Sum { first, last, .. },
            Special::ShortRanges,
        ) if last > first + SHORT_RANGE => {
            format!("r - l is {}, but must be at most {SHORT_RANGE} in this subtask", last - first)
        }
        _ => return None,
    })
}
