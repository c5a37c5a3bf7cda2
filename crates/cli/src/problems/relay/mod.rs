//! Relay, as the commands see it.

mod builder;
mod explain;
mod extremes;
mod plans;
mod set;
mod shapes;
mod shrink;
mod statement;
mod values;

use std::fmt::Display;
use std::io::{Read, Write};

use io_fast::SolveError;
use relay_core::Error;
use relay_core::log::{Event, Header, Parser};

use crate::problems::banana::Banana;
use crate::problems::problem::{Outcome, Problem, Transcript};

#[derive(Clone, Debug, PartialEq)]
pub struct Relay;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Settings {
    pub modulus: u32,
    pub encrypted: bool,
}

impl Settings {
    /// What the next x or y is XORed with.
    fn key(self, latest_answer: u64) -> u32 {
        if self.encrypted { latest_answer as u32 } else { 0 }
    }
}

impl Problem for Relay {
    const NAME: &'static str = "relay";

    type Other = Banana;
    type Settings = Settings;
    type Event = Event;
    type State = relay_core::Relay;
    type Error = Error;

    fn solve(input: impl Read, output: impl Write, interactive: bool) -> Outcome<Self> {
        let solve = if interactive { relay_core::solve_interactive } else { relay_core::solve };
        solve(input, output)
    }

    fn read(input: impl Read, transcript: &mut Transcript<Self>) -> Outcome<Self> {
        let mut parser = Parser::new(input)?;
        let Header { events, modulus, encrypted } = parser.header();
        let (settings, at) = (Settings { modulus, encrypted }, parser.position());
        let mut relay = Self::start(settings).map_err(|error| SolveError::Illegal(at, error))?;
        transcript.begin(events, settings, at);
        let mut latest = 0;
        while let Some(event) = parser.next_event()? {
            let plain = event.xor(settings.key(latest));
            let answer =
                Self::apply(plain, &mut relay).map_err(|error| parser.blame(event, error))?;
            latest = answer.unwrap_or(latest);
            transcript.push(plain, answer, parser.position());
        }
        Ok(())
    }

    fn start(settings: Settings) -> Result<Self::State, Error> {
        relay_core::Relay::new(settings.modulus)
    }

    fn apply(event: Event, relay: &mut Self::State) -> Result<Option<u64>, Error> {
        Ok(event.apply(relay)?.map(u64::from))
    }

    fn header(Settings { modulus, encrypted }: Settings, events: u32) -> impl Display {
        Header { events, modulus, encrypted }
    }

    fn is_encrypted(settings: Settings) -> bool {
        settings.encrypted
    }

    fn written(settings: Settings, event: Event, latest_answer: u64) -> Event {
        event.xor(settings.key(latest_answer))
    }
}
