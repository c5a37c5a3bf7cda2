//! Reads a log and carries it out one event at a time, without keeping it in memory.

use std::io::Read;

use io_fast::SolveError;

use crate::contract::{Outcome, Parser, Problem};

pub struct LogReader<'a, P: Problem> {
    pub parser: Box<dyn Parser<P> + 'a>,
    /// m, as the header gives it.
    pub announced: u32,
    pub settings: P::Settings,
    pub state: P::State,
}

impl<'a, P: Problem> LogReader<'a, P> {
    pub fn open(input: impl Read + 'a) -> Outcome<P, Self> {
        let (parser, announced, settings) = P::open(Box::new(input))?;
        let state =
            P::start(settings).map_err(|error| SolveError::Illegal(parser.position(), error))?;
        Ok(Self { parser, announced, settings, state })
    }

    /// The next event in plain form. It must be carried out before another is read.
    pub fn next_event(&mut self) -> Outcome<P, Option<P::Event>> {
        Ok(self.parser.next_event()?.map(|event| self.recode(event)))
    }

    /// Carries out the latest event.
    pub fn check(&mut self, event: P::Event) -> Outcome<P> {
        P::check(event, &mut self.state).map_err(|error| self.parser.locate(event, error))
    }

    /// The latest event as it is written, if it is given plain, and the other way round.
    pub fn recode(&self, event: P::Event) -> P::Event {
        P::recode(self.settings, event, &self.state)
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
