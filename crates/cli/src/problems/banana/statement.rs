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

pub enum Restriction {
    MostNodes(u64),
    NoCuts,
    NoChains,
}

pub enum Objection {
    Cut,
    Chain { length: u64 },
    TooManyNodes { nodes: u128, most: u64 },
}

const FREE: Rules = Rules { most_nodes: MAX_NODES, cuts: true, chains: true };

const fn subtask(points: u32, rules: Rules) -> Subtask<Banana> {
    Subtask { points, most_events: 100_000, rules }
}

impl Statement for Banana {
    type Rules = Rules;
    type Restriction = Restriction;
    type Objection = Objection;

    const WHOLE: &'static Subtask<Self> = &subtask(100, FREE);
    const SUBTASKS: &'static [Subtask<Self>] = &[
        subtask(10, Rules { most_nodes: 5000, ..FREE }),
        subtask(20, Rules { most_nodes: 500_000, ..FREE }),
        subtask(20, Rules { cuts: false, ..FREE }),
        subtask(20, Rules { chains: false, ..FREE }),
        subtask(30, FREE),
    ];
    const TIME_LIMIT: Duration = Duration::from_secs(1);

    fn restrictions(subtask: &Subtask<Self>) -> Vec<Restriction> {
        let Rules { most_nodes, cuts, chains } = subtask.rules;
        let all = [
            (most_nodes < MAX_NODES).then_some(Restriction::MostNodes(most_nodes)),
            (!cuts).then_some(Restriction::NoCuts),
            (!chains).then_some(Restriction::NoChains),
        ];
        all.into_iter().flatten().collect()
    }

    fn bound_for(solver_bound: u64, subtask: &Subtask<Self>) -> Option<u64> {
        (solver_bound == MAX_NODES).then_some(subtask.rules.most_nodes)
    }

    fn objection(event: Event, added: &mut u64, rules: Rules) -> Option<Objection> {
        let Rules { most_nodes, cuts, chains } = rules;
        match event {
            Event::Cut { .. } if !cuts => Some(Objection::Cut),
            Event::Grow { length: length @ 2.., .. } if !chains => {
                Some(Objection::Chain { length })
            }
            // The tree itself refuses more than the whole problem allows.
            Event::Grow { length, count, .. } if most_nodes < MAX_NODES => {
                let nodes = u128::from(*added + 1) + u128::from(length) * u128::from(count);
                *added = (nodes - 1).min(most_nodes.into()) as u64;
                (nodes > most_nodes.into())
                    .then_some(Objection::TooManyNodes { nodes, most: most_nodes })
            }
            _ => None,
        }
    }
}
