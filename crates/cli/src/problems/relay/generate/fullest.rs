//! Relay logs with the most runners, answers, products or drops that there can be.

use std::iter::repeat_n;

use relay_core::log::Event;

use super::values::LARGE_PRIME;
use crate::contract::{Log, Subtask};
use crate::problems::relay::{Relay, Settings};

pub fn logs(subtask: &Subtask<Relay>) -> Vec<(&'static str, Log<Relay>)> {
    let settings =
        Settings { modulus: LARGE_PRIME, encrypted: subtask.rules.encrypted == Some(true) };
    let log = |events: Vec<Event>| Log { settings, events };
    let (days, rest) = (subtask.most_events as usize, subtask.most_events - 1);
    let runs = |runs: &[(Event, usize)]| {
        log(runs.iter().flat_map(|&(event, count)| repeat_n(event, count)).collect())
    };

    let (join, drop) = (Event::Change { strength: 1 }, Event::Change { strength: 0 });
    let sum_of_one = Event::Sum { day: 1, first: 1, last: 1 };
    let sum_of_all = Event::Sum { day: rest, first: 1, last: rest };
    let product = Event::Scale { day: 1, first: 1, last: 1, factor: 2 };
    vec![
        ("joins alone", runs(&[(join, days)])),
        ("joins, and a sum over them all", runs(&[(join, days - 1), (sum_of_all, 1)])),
        ("one join, and then sums", runs(&[(join, 1), (sum_of_one, days - 1)])),
        ("one join, and then products", runs(&[(join, 1), (product, days - 1)])),
        ("joins, and then as many drops", runs(&[(join, days / 2), (drop, days / 2)])),
    ]
}
