//! Finds relay's edge cases in a log, such as s = t or y = 0, and makes a similar log without each of
//! them.

use relay_core::MAX_VALUE;
use relay_core::log::Event;

use super::mapped;
use crate::contract::EdgeName::{Formula, Multiple};
use crate::contract::{Edge, Log};
use crate::problems::relay::{Relay, Settings};

/// The edge of the `$kind` of events whose x or y is `$is_odd`, given that value and p.
macro_rules! value_edge {
    ($name:expr, $kind:ident, $is_odd:expr) => {
        Edge {
            name: $name,
            count: |log| odd_values(&mut log.clone(), $kind, $is_odd).count(),
            avoided: |log| with_other_values(log, $kind, $is_odd),
        }
    };
}

pub const EDGES: [Edge<Relay>; 8] = [
    Edge {
        name: Formula("T = 1"),
        count: |log| log.settings.encrypted.into(),
        avoided: |log| {
            vec![Log { settings: Settings { encrypted: false, ..log.settings }, ..log.clone() }]
        },
    },
    Edge {
        name: Formula("s = t"),
        count: |log| same_days(&mut log.clone()).count(),
        // A range changes no roster, so the day before has the same.
        avoided: |log| {
            let mut log = log.clone();
            same_days(&mut log).for_each(|day| *day -= 1);
            vec![log]
        },
    },
    Edge {
        name: Formula("p = 2"),
        count: |log| (log.settings.modulus == 2).into(),
        avoided: |log| [10, 3].map(|p| mapped(log, p, |value| value)).into(),
    },
    value_edge!(Formula("x >= p"), strength, |x, p| x >= p),
    value_edge!(Multiple('x'), strength, |x, p| x > 0 && x % p == 0),
    value_edge!(Formula("y = 0"), factor, |y, _| y == 0),
    value_edge!(Formula("y >= p"), factor, |y, p| y >= p),
    value_edge!(Multiple('y'), factor, |y, p| y > 0 && y % p == 0),
];

/// Picks an event's x or its y.
type Operand = fn(&mut Event) -> Option<&mut u32>;

fn strength(event: &mut Event) -> Option<&mut u32> {
    if let Event::Change { strength } = event { Some(strength) } else { None }
}

fn factor(event: &mut Event) -> Option<&mut u32> {
    if let Event::Scale { factor, .. } = event { Some(factor) } else { None }
}

fn same_days(log: &mut Log<Relay>) -> impl Iterator<Item = &mut u32> {
    (1..).zip(&mut log.events).filter_map(|(today, event)| match event {
        Event::Scale { day, .. } | Event::Sum { day, .. } if *day == today => Some(day),
        _ => None,
    })
}

fn odd_values(
    log: &mut Log<Relay>,
    operand: Operand,
    is_odd: fn(u32, u32) -> bool,
) -> impl Iterator<Item = &mut u32> {
    let p = log.settings.modulus;
    log.events.iter_mut().filter_map(operand).filter(move |value| is_odd(**value, p))
}

/// Several replacements, since any one may hide a fault by chance. Those that are odd are left out.
fn with_other_values(
    log: &Log<Relay>,
    operand: Operand,
    is_odd: fn(u32, u32) -> bool,
) -> Vec<Log<Relay>> {
    let p = log.settings.modulus;
    let replacements: [&dyn Fn(u32) -> u32; 5] = [
        &|value| if value % p == 0 { 2.min(p - 1) } else { value % p },
        &|_| p - 1,
        &|_| 3.min(p - 1),
        &|value| (value + 1).min(MAX_VALUE),
        // As a factor, this is what a multiple of p comes to.
        &|_| 0,
    ];
    let is_factor = operand(&mut Event::Change { strength: 1 }).is_none();
    let logs = replacements[..4 + usize::from(is_factor)].iter().filter_map(|replace| {
        let mut log = log.clone();
        odd_values(&mut log, operand, is_odd).for_each(|value| *value = replace(*value));
        let is_rid = odd_values(&mut log, operand, is_odd).next().is_none();
        is_rid.then_some(log)
    });
    logs.collect()
}
