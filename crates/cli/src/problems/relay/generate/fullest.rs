//! Shapes with as many runners, answers, multiplications or drops as a relay log can have.

use std::iter::repeat_n;

use relay_core::log::Event;

use super::values::LARGE_PRIME;
use crate::contract::{Log, Subtask};
use crate::problems::relay::{Relay, Settings};

#[derive(Clone, Copy)]
pub enum Extreme {
    Joins,
    JoinsAndASum,
    Sums,
    Products,
    Drops,
}

pub fn logs(subtask: &Subtask<Relay>) -> Vec<(Extreme, Log<Relay>)> {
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
        (Extreme::Joins, runs(&[(join, days)])),
        (Extreme::JoinsAndASum, runs(&[(join, days - 1), (sum_of_all, 1)])),
        (Extreme::Sums, runs(&[(join, 1), (sum_of_one, days - 1)])),
        (Extreme::Products, runs(&[(join, 1), (product, days - 1)])),
        (Extreme::Drops, runs(&[(join, days / 2), (drop, days / 2)])),
    ]
}
