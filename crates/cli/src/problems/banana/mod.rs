//! Connects banana's core to the commands.

mod explain;
mod generate;
mod handout;
mod shrink;
mod statement;

use std::fmt::Display;
use std::io::{Read, Write};

use banana_core::log::{Event, Parser};
use banana_core::{Error, SolveError, Tree};
use io_fast::Position;

pub use self::explain::Fact;
pub use self::generate::Extreme;
pub use self::statement::{Objection, Restriction};
use crate::contract::{self, Opened, Outcome, Problem};
use crate::text::push_row;

#[derive(Clone, Debug, PartialEq)]
pub struct Banana;

impl Problem for Banana {
    const NAME: &'static str = "banana";

    type Settings = ();
    type Event = Event;
    type State = Tree;
    type Error = Error;

    fn solve(input: impl Read, output: impl Write, interactive: bool) -> Outcome<Self> {
        let solve = if interactive { banana_core::solve_interactive } else { banana_core::solve };
        solve(input, output)
    }

    fn open<'a>(input: Box<dyn Read + 'a>) -> Outcome<Self, Opened<'a, Self>> {
        let parser = Parser::new(input)?;
        let events = parser.events();
        Ok((Box::new(parser), events, ()))
    }

    fn start((): ()) -> Result<Tree, Error> {
        Ok(Tree::new())
    }

    fn apply(event: Event, tree: &mut Tree) -> Result<Option<u64>, Error> {
        event.apply(tree)
    }

    /// A query changes nothing and is not asked, which spares the tree from counting its depths.
    fn check(event: Event, tree: &mut Tree) -> Result<(), Error> {
        if event == Event::Query { Ok(()) } else { event.apply(tree).map(drop) }
    }

    fn has_answer(event: Event) -> bool {
        event == Event::Query
    }

    fn header((): (), events: u32) -> impl Display {
        events
    }

    fn write(event: Event, text: &mut String) {
        match event {
            Event::Grow { node, length, count } => push_row(text, &[1, node, length, count]),
            Event::Cut { node } => push_row(text, &[2, node]),
            Event::Query => push_row(text, &[3]),
        }
    }
}

impl<R: Read> contract::Parser<Banana> for Parser<R> {
    fn next_event(&mut self) -> Outcome<Banana, Option<Event>> {
        self.next_event()
    }

    fn position(&self) -> Position {
        self.position()
    }

    fn locate(&self, _: Event, error: Error) -> SolveError {
        self.blame(error)
    }
}
