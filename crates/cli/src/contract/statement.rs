//! The limits and subtasks of a problem's statement. They are stricter than what the solvers accept.

use std::fmt::Display;
use std::time::Duration;

use anyhow::{Context, Result};

use super::{Log, Problem};
use crate::errors::Error;

pub trait Statement: Problem {
    /// What a subtask demands beside a bound on m.
    type Rules: Copy + Sync;
    /// One such demand, or a bound on m.
    type Restriction: Display + Send;
    /// How a log breaks one.
    type Objection: Display;

    /// The whole problem.
    const WHOLE: &'static Subtask<Self>;
    /// Numbered from 1.
    const SUBTASKS: &'static [Subtask<Self>];
    const TIME_LIMIT: Duration;

    /// What a subtask demands beside the whole problem's bounds.
    fn restrictions(subtask: &Subtask<Self>) -> Vec<Self::Restriction>;

    /// The bound that a subtask sets on the operands which the solver takes up to `solver_bound`, if
    /// it sets one.
    fn bound_for(solver_bound: u64, subtask: &Subtask<Self>) -> Option<u64>;

    fn objection_to_header(_: Self::Settings, _: Self::Rules) -> Option<Self::Objection> {
        None
    }

    /// How a plain event breaks `rules`, if it does. `tally` is 0 before a log's first event, and
    /// is the problem's own to count with.
    fn objection(
        event: Self::Event,
        tally: &mut u64,
        rules: Self::Rules,
    ) -> Option<Self::Objection>;
}

pub struct Subtask<P: Statement> {
    pub points: u32,
    pub most_events: u32,
    pub rules: P::Rules,
}

impl<P: Statement> Subtask<P> {
    /// The subtask of that number, or the whole problem.
    pub fn numbered(number: Option<usize>) -> Result<&'static Self> {
        let Some(number) = number else { return Ok(P::WHOLE) };
        P::SUBTASKS.get(number.wrapping_sub(1)).with_context(|| Error::NoSubtask {
            number,
            owner: P::NAME.to_owned(),
            count: P::SUBTASKS.len(),
        })
    }

    /// Whether a log that the solver takes keeps to it.
    pub fn admits(&self, log: &Log<P>) -> bool {
        let mut tally = 0;
        (1..=self.most_events as usize).contains(&log.events.len())
            && P::objection_to_header(log.settings, self.rules).is_none()
            && log.events.iter().all(|&event| P::objection(event, &mut tally, self.rules).is_none())
    }
}
