//! Banana logs with the most bunches, depths, cuts, answers or nodes that there can be.

use std::iter::repeat;

use banana_core::log::Event;

use crate::contract::{Log, Subtask};
use crate::problems::Banana;

pub fn logs(subtask: &Subtask<Banana>) -> Vec<(&'static str, Log<Banana>)> {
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
        ("bunches on the root", log(&mut (0..bunches).map(|_| grow(1, 1, 1)))),
        ("each bunch on the one before", log(&mut nested)),
        ("all nodes as leaves, and then queries", log(&mut [grow(1, 1, nodes)].into_iter())),
        ("all nodes in one chain, and then queries", log(&mut [grow(1, nodes, 1)].into_iter())),
        (
            "all nodes as leaves, and then cuts",
            log(&mut [grow(1, 1, nodes)].into_iter().chain(cuts())),
        ),
        (
            "all nodes in one chain, and then cuts",
            log(&mut [grow(1, nodes, 1)].into_iter().chain(cuts())),
        ),
        ("queries alone", log(&mut [].into_iter())),
    ]
}
