//! Banana's list of subtasks.

use std::time::Duration;

use banana_core::MAX_NODES;
use banana_core::log::Event;

use super::Banana;
use crate::problems::problem::Log;
use crate::problems::statement::{Breach, Statement, Subtask};

#[derive(Clone, Copy)]
pub struct Limits {
    pub most_nodes: u64,
    pub cuts: bool,
    /// Whether l may be more than 1.
    pub chains: bool,
}

const FREE: Limits = Limits { most_nodes: MAX_NODES, cuts: true, chains: true };

const fn subtask(points: u32, limits: Limits) -> Subtask<Banana> {
    Subtask { points, most_events: 100_000, limits }
}

impl Statement for Banana {
    type Limits = Limits;

    const WHOLE: &'static Subtask<Self> = &subtask(100, FREE);
    const SUBTASKS: &'static [Subtask<Self>] = &[
        subtask(10, Limits { most_nodes: 5000, ..FREE }),
        subtask(20, Limits { most_nodes: 500_000, ..FREE }),
        subtask(20, Limits { cuts: false, ..FREE }),
        subtask(20, Limits { chains: false, ..FREE }),
        subtask(30, FREE),
    ];
    const TIME_LIMIT: Duration = Duration::from_secs(1);

    fn restriction(subtask: &Subtask<Self>) -> String {
        match subtask.limits {
            Limits { cuts: false, .. } => "no operation 2".to_owned(),
            Limits { chains: false, .. } => "l = 1".to_owned(),
            Limits { most_nodes: MAX_NODES, .. } => "none".to_owned(),
            Limits { most_nodes, .. } => format!("n <= {most_nodes}"),
        }
    }

    fn breach(log: &Log<Self>, Limits { most_nodes, cuts, chains }: Limits) -> Option<Breach> {
        let mut nodes = 1;
        log.events.iter().zip(1..).find_map(|(&event, record)| {
            if let Event::Grow { length, count, .. } = event {
                nodes += length * count;
            }
            let cause = match event {
                Event::Cut { .. } if !cuts => "this subtask has no operation 2".to_owned(),
                Event::Grow { length: length @ 2.., .. } if !chains => {
                    format!("l is {length}, but must be 1 in this subtask")
                }
                _ if nodes > most_nodes => {
                    format!("n becomes {nodes}, but must be at most {most_nodes} in this subtask")
                }
                _ => return None,
            };
            Some(Breach { record, cause })
        })
    }
}
