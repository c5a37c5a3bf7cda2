//! Shapes with as many bunches, depths, cuts, answers or nodes as a banana log can have.

use std::iter::repeat;

use banana_core::log::Event;

use crate::contract::{Log, Subtask};
use crate::problems::Banana;

#[derive(Clone, Copy)]
pub enum Extreme {
    BunchesOnTheRoot,
    NestedBunches,
    QueriedLeaves,
    QueriedChain,
    CutLeaves,
    CutChain,
    Queries,
}

pub fn logs(subtask: &Subtask<Banana>) -> Vec<(Extreme, Log<Banana>)> {
    let (days, nodes) = (u64::from(subtask.most_events), subtask.rules.most_nodes - 1);
    // Where the nodes run out before the days do, queries fill the rest.
    let log = |start: &mut dyn Iterator<Item = Event>| Log {
        settings: (),
        events: start.chain(repeat(Event::Query)).take(days as usize).collect(),
    };
    let grow = |node: u64, length: u64, count: u64| Event::Grow { node, length, count };
    let length = if subtask.rules.chains && nodes / days >= 3 { 3 } else { 1 };
    let bunches = days.min(nodes);
    // Each hangs from the middle of the one before, so that no two start or end at one depth.
    let middle = |index: u64| if index == 0 { 1 } else { 1 + index * length - length / 2 };
    let mut nested = (0..bunches).map(|index| grow(middle(index), length, 1));
    let cuts = || (2..=nodes + 1).rev().map(|node| Event::Cut { node });
    vec![
        (Extreme::BunchesOnTheRoot, log(&mut (0..bunches).map(|_| grow(1, 1, 1)))),
        (Extreme::NestedBunches, log(&mut nested)),
        (Extreme::QueriedLeaves, log(&mut [grow(1, 1, nodes)].into_iter())),
        (Extreme::QueriedChain, log(&mut [grow(1, nodes, 1)].into_iter())),
        (Extreme::CutLeaves, log(&mut [grow(1, 1, nodes)].into_iter().chain(cuts()))),
        (Extreme::CutChain, log(&mut [grow(1, nodes, 1)].into_iter().chain(cuts()))),
        (Extreme::Queries, log(&mut [].into_iter())),
    ]
}
