//! The limits and subtasks of a statement, which are stricter than what the solvers take.

use std::time::Duration;

use anyhow::{Context, Result};

use crate::problems::problem::{Log, Problem};

pub trait Statement: Problem {
    /// What a subtask demands beside a bound on m.
    type Limits: Copy;

    /// The whole problem.
    const WHOLE: &'static Subtask<Self>;
    /// Numbered from 1.
    const SUBTASKS: &'static [Subtask<Self>];
    const TIME_LIMIT: Duration;

    /// What a subtask demands, in a few words.
    fn restriction(subtask: &Subtask<Self>) -> String;

    /// The first way in which a log that the solver takes breaks `limits`.
    fn breach(log: &Log<Self>, limits: Self::Limits) -> Option<Breach>;
}

pub struct Subtask<P: Statement> {
    pub points: u32,
    pub most_events: u32,
    pub limits: P::Limits,
}

pub struct Breach {
    /// 0 for the header, or else the number of the event.
    pub record: usize,
    pub cause: String,
}

impl<P: Statement> Subtask<P> {
    /// The subtask of that number, or the whole problem.
    pub fn numbered(number: Option<usize>) -> Result<&'static Self> {
        let Some(number) = number else { return Ok(P::WHOLE) };
        P::SUBTASKS.get(number.wrapping_sub(1)).with_context(|| {
            format!("there is no subtask {number}: {} has 1 to {}", P::NAME, P::SUBTASKS.len())
        })
    }

    /// The first breach in `log`, which is the start of one with `announced` events.
    pub fn breach(&self, log: &Log<P>, announced: u32) -> Option<Breach> {
        if announced == 0 || announced > self.most_events {
            let cause = format!("m is {announced}, but must be from 1 to {}", self.most_events);
            return Some(Breach { record: 0, cause });
        }
        P::breach(log, self.limits)
    }

    pub fn admits(&self, log: &Log<P>) -> bool {
        self.breach(log, log.events.len() as u32).is_none()
    }
}
