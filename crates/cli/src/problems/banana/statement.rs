//! Banana's list of subtasks.

use std::time::Duration;

use banana_core::MAX_NODES;
use banana_core::log::Event;

use super::Banana;
use crate::contract::{Statement, Subtask};

#[derive(Clone, Copy)]
pub struct Rules {
    pub most_nodes: u64,
    pub cuts: bool,
    /// Whether l may be more than 1.
    pub chains: bool,
}

const FREE: Rules = Rules { most_nodes: MAX_NODES, cuts: true, chains: true };

const fn subtask(points: u32, rules: Rules) -> Subtask<Banana> {
    Subtask { points, most_events: 100_000, rules }
}

impl Statement for Banana {
    type Rules = Rules;

    const WHOLE: &'static Subtask<Self> = &subtask(100, FREE);
    const SUBTASKS: &'static [Subtask<Self>] = &[
        subtask(10, Rules { most_nodes: 5000, ..FREE }),
        subtask(20, Rules { most_nodes: 500_000, ..FREE }),
        subtask(20, Rules { cuts: false, ..FREE }),
        subtask(20, Rules { chains: false, ..FREE }),
        subtask(30, FREE),
    ];
    const TIME_LIMIT: Duration = Duration::from_secs(1);

    fn restriction(subtask: &Subtask<Self>) -> String {
        match subtask.rules {
            Rules { cuts: false, .. } => "no operation 2".to_owned(),
            Rules { chains: false, .. } => "l = 1".to_owned(),
            Rules { most_nodes: MAX_NODES, .. } => "none".to_owned(),
            Rules { most_nodes, .. } => format!("n <= {most_nodes}"),
        }
    }

    fn bound_for(solver_bound: u64, subtask: &Subtask<Self>) -> Option<u64> {
        (solver_bound == MAX_NODES).then_some(subtask.rules.most_nodes)
    }

    fn objection(event: Event, added: &mut u64, rules: Rules) -> Option<String> {
        let Rules { most_nodes, cuts, chains } = rules;
        match event {
            Event::Cut { .. } if !cuts => Some("this subtask has no operation 2".to_owned()),
            Event::Grow { length: length @ 2.., .. } if !chains => {
                Some(format!("l is {length}, but must be 1 in this subtask"))
            }
            // The tree itself refuses more than the whole problem allows.
            Event::Grow { length, count, .. } if most_nodes < MAX_NODES => {
                let nodes = u128::from(*added + 1) + u128::from(length) * u128::from(count);
                *added = (nodes - 1).min(most_nodes.into()) as u64;
                (nodes > most_nodes.into()).then(|| {
                    format!("n becomes {nodes}, but must be at most {most_nodes} in this subtask")
                })
            }
            _ => None,
        }
    }
}
