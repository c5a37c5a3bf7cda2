//! The trait that every command needs from a problem, and the type of log that the commands pass
//! around.

use std::fmt::{Debug, Display};
use std::io::{Read, Write};

use anyhow::Result;
use io_fast::{Position, SolveError};
use itertools::Itertools;

use crate::case::{Answer, Case};

pub type Outcome<P, T = ()> = Result<T, SolveError<<P as Problem>::Error>>;

/// A parser that has read the header, then m, then the rest of the header.
pub type Opened<'a, P> = (Box<dyn Parser<P> + 'a>, u32, <P as Problem>::Settings);

/// A core's parser. The cores know nothing of each other, so this is where the two meet.
pub trait Parser<P: Problem> {
    /// The next event as it is written.
    fn next_event(&mut self) -> Outcome<P, Option<P::Event>>;

    /// Where the latest event starts, or else the header.
    fn position(&self) -> Position;

    /// Adds to the refusal of the latest `event` the place of the operand that is at fault.
    fn locate(&self, event: P::Event, error: P::Error) -> SolveError<P::Error>;
}

pub trait Problem: Clone + Debug + PartialEq + Send + Sync + Sized + 'static {
    /// Its subcommand.
    const NAME: &'static str;

    /// What its header says beside m.
    type Settings: Copy + Debug + PartialEq + Send + Sync;
    type Event: Copy + Debug + Display + PartialEq + Send + Sync;
    /// Its core's structure.
    type State: Clone;
    type Error: std::error::Error + Send + Sync + 'static;

    fn solve(input: impl Read, output: impl Write, interactive: bool) -> Outcome<Self>;

    fn open<'a>(input: Box<dyn Read + 'a>) -> Outcome<Self, Opened<'a, Self>>;

    fn start(settings: Self::Settings) -> Result<Self::State, Self::Error>;

    /// Carries out a plain event, and returns its answer if it has one.
    fn apply(event: Self::Event, state: &mut Self::State) -> Result<Option<u64>, Self::Error>;

    /// Like [`apply`](Self::apply) without the answer, which may be cheaper.
    fn check(event: Self::Event, state: &mut Self::State) -> Result<(), Self::Error> {
        Self::apply(event, state).map(drop)
    }

    fn has_answer(event: Self::Event) -> bool;

    fn header(settings: Self::Settings, events: u32) -> impl Display;

    /// Appends the event's line.
    fn write(event: Self::Event, text: &mut String);

    fn is_encrypted(_: Self::Settings) -> bool {
        false
    }

    /// Turns the next event from its plain form into its written one, or back.
    fn recode(_: Self::Settings, event: Self::Event, _: &Self::State) -> Self::Event {
        event
    }
}

/// A log in plain form, whether or not it is encrypted when written.
#[derive(Clone, Debug, PartialEq)]
pub struct Log<P: Problem> {
    pub settings: P::Settings,
    pub events: Vec<P::Event>,
}

impl<P: Problem> Log<P> {
    /// Prints and solves the log. Fails if an event is illegal.
    pub fn to_case(&self) -> Result<Case> {
        let (input, mut values) = self.print()?;
        if !P::is_encrypted(self.settings) {
            // The solver is much faster on a whole log than its structure is event by event.
            let mut output = Vec::new();
            P::solve(input.as_bytes(), &mut output, false)?;
            values = str::from_utf8(&output)?.lines().map(str::parse).try_collect()?;
        }
        let askers = self.events.iter().positions(|&event| P::has_answer(event));
        let answers = askers.zip(values).map(|(event, value)| Answer { value, event }).collect();
        Ok(Case { input, answers })
    }

    /// The text of a legal log and, if that depends on them, its answers.
    pub fn print(&self) -> Result<(String, Vec<u64>), P::Error> {
        let mut input = format!("{}\n", P::header(self.settings, self.events.len() as u32));
        let (mut state, mut values) = (P::start(self.settings)?, Vec::new());
        for &event in &self.events {
            P::write(P::recode(self.settings, event, &state), &mut input);
            if P::is_encrypted(self.settings) {
                values.extend(P::apply(event, &mut state)?);
            }
        }
        Ok((input, values))
    }
}
