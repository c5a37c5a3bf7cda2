//! A log that is read and carried out one event at a time, and is not kept.

use std::io::Read;

use io_fast::{Position, SolveError};

use crate::contract::{Outcome, Problem};

pub struct LogReader<P: Problem, R: Read> {
    parser: P::Parser<R>,
    /// m, as the header gives it.
    pub announced: u32,
    pub settings: P::Settings,
    pub state: P::State,
}

impl<P: Problem, R: Read> LogReader<P, R> {
    pub fn open(input: R) -> Outcome<P, Self> {
        let (parser, announced, settings) = P::open(input)?;
        let state =
            P::start(settings).map_err(|error| SolveError::Illegal(P::position(&parser), error))?;
        Ok(Self { parser, announced, settings, state })
    }

    /// The next event in plain form. It must be carried out before another is read.
    pub fn next_event(&mut self) -> Outcome<P, Option<P::Event>> {
        Ok(P::next_event(&mut self.parser)?.map(|event| self.recode(event)))
    }

    /// Carries out the latest event.
    pub fn check(&mut self, event: P::Event) -> Outcome<P> {
        P::check(event, &mut self.state).map_err(|error| self.blame(event, error))
    }

    /// The latest event as it is written, if it is given plain, and the other way round.
    pub fn recode(&self, event: P::Event) -> P::Event {
        P::recode(self.settings, event, &self.state)
    }

    pub fn blame(&self, event: P::Event, error: P::Error) -> SolveError<P::Error> {
        P::blame(&self.parser, event, error)
    }

    pub fn position(&self) -> Position {
        P::position(&self.parser)
    }

    /// Checks all the events that are left, and shows each to `visit` once it is carried out.
    pub fn finish(&mut self, mut visit: impl FnMut(P::Event)) -> Outcome<P> {
        while let Some(event) = self.next_event()? {
            self.check(event)?;
            visit(event);
        }
        Ok(())
    }
}
