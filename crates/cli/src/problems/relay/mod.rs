//! Connects relay's core to the commands.

mod explain;
mod generate;
mod handout;
mod shrink;
mod statement;

use std::fmt::Display;
use std::io::{Read, Write};

use io_fast::Position;
use relay_core::log::{Cipher, Event, Header, Parser};
use relay_core::{Error, SolveError};

pub use self::explain::{Fact, Runners};
pub use self::generate::Extreme;
pub use self::statement::{Objection, Restriction};
use crate::contract::{self, Opened, Outcome, Problem};
use crate::text::push_row;

#[derive(Clone, Debug, PartialEq)]
pub struct Relay;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub modulus: u32,
    pub encrypted: bool,
}

#[derive(Clone)]
pub struct State {
    relay: relay_core::Relay,
    /// As it is for T = 1, so that a log can be written either way.
    cipher: Cipher,
}

impl Problem for Relay {
    const NAME: &'static str = "relay";

    type Settings = Settings;
    type Event = Event;
    type State = State;
    type Error = Error;

    fn solve(input: impl Read, output: impl Write, interactive: bool) -> Outcome<Self> {
        let solve = if interactive { relay_core::solve_interactive } else { relay_core::solve };
        solve(input, output)
    }

    fn open<'a>(input: Box<dyn Read + 'a>) -> Outcome<Self, Opened<'a, Self>> {
        let parser = Parser::new(input)?;
        let Header { events, modulus, encrypted } = parser.header();
        Ok((Box::new(parser), events, Settings { modulus, encrypted }))
    }

    fn start(settings: Settings) -> Result<State, Error> {
        Ok(State { relay: relay_core::Relay::new(settings.modulus)?, cipher: Cipher::new(true) })
    }

    fn apply(event: Event, State { relay, cipher }: &mut State) -> Result<Option<u64>, Error> {
        Ok(cipher.apply(event, relay)?.map(u64::from))
    }

    fn has_answer(event: Event) -> bool {
        matches!(event, Event::Sum { .. })
    }

    fn header(Settings { modulus, encrypted }: Settings, events: u32) -> impl Display {
        Header { events, modulus, encrypted }
    }

    fn write(event: Event, text: &mut String) {
        match event {
            Event::Change { strength } => push_row(text, &[1, strength.into()]),
            Event::Scale { day, first, last, factor } => {
                push_row(text, &[2, day, first, last, factor].map(u64::from));
            }
            Event::Sum { day, first, last } => {
                push_row(text, &[3, day, first, last].map(u64::from))
            }
        }
    }

    fn is_encrypted(settings: Settings) -> bool {
        settings.encrypted
    }

    fn recode(settings: Settings, event: Event, state: &State) -> Event {
        if settings.encrypted { event.xor(state.cipher.key()) } else { event }
    }
}

impl<R: Read> contract::Parser<Relay> for Parser<R> {
    fn next_event(&mut self) -> Outcome<Relay, Option<Event>> {
        self.next_event()
    }

    fn position(&self) -> Position {
        self.position()
    }

    fn locate(&self, event: Event, error: Error) -> SolveError {
        self.blame(event, error)
    }
}
