//! Banana, as the commands see it.

mod builder;
mod explain;
mod extremes;
mod plans;
mod set;
mod shapes;
mod shrink;
mod sketch;
mod statement;

use std::fmt::Display;
use std::io::{Read, Write};

use banana_core::log::{Event, Parser};
use banana_core::{Error, Tree};

use crate::problems::problem::{Outcome, Problem, Transcript};
use crate::problems::relay::Relay;

#[derive(Clone, Debug, PartialEq)]
pub struct Banana;

/// Whether `tree` took the event. A query changes nothing and is not asked, which spares the tree
/// from counting its depths.
fn carry_out(event: Event, tree: &mut Tree) -> bool {
    event == Event::Query || event.apply(tree).is_ok()
}

impl Problem for Banana {
    const NAME: &'static str = "banana";

    type Other = Relay;
    type Settings = ();
    type Event = Event;
    type State = Tree;
    type Error = Error;

    fn solve(input: impl Read, output: impl Write, interactive: bool) -> Outcome<Self> {
        let solve = if interactive { banana_core::solve_interactive } else { banana_core::solve };
        solve(input, output)
    }

    fn read(input: impl Read, transcript: &mut Transcript<Self>) -> Outcome<Self> {
        let mut parser = Parser::new(input)?;
        transcript.begin(parser.events(), (), parser.position());
        let mut tree = Tree::new();
        while let Some(event) = parser.next_event()? {
            let answer = event.apply(&mut tree).map_err(|error| parser.blame(error))?;
            transcript.push(event, answer, parser.position());
        }
        Ok(())
    }

    fn start((): ()) -> Result<Tree, Error> {
        Ok(Tree::new())
    }

    fn apply(event: Event, tree: &mut Tree) -> Result<Option<u64>, Error> {
        event.apply(tree)
    }

    fn header((): (), events: u32) -> impl Display {
        events
    }
}
