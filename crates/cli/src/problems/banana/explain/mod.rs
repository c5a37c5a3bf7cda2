//! Describes what each event of a banana log does.

mod picture;

use banana_core::log::Event;
use banana_core::{Error, Fullest, Run, Tree};

use super::Banana;
use crate::contract::{Explain, ITEM, LIST_WIDTH, SUMMARY_WIDTH};
use crate::drawing::Picture;

/// `Counts` holds a list such as `0: 1 | 1-2: 3`. Each pair of numbers is a first and a last.
pub enum Fact {
    Preface,
    Hangs { count: u64, length: u64, node: u64, depth: u64 },
    Adds(u64, u64),
    Cuts { node: u64, depth: u64, fallen: u64 },
    Answer { count: u64, depth: u64 },
    Counts(String),
    Size { nodes: u64, newest: u64 },
    Fullest { count: u64, depth: u64 },

    // In a picture.
    Caption { event: usize, has_fallen: bool },
    Row { depths: (u64, u64), count: u64 },
    Nodes(u64, u64),
    Root,
    Chains { count: u64, length: u64, event: usize },
}

impl Explain for Banana {
    type Fact = Fact;

    fn preface((): ()) -> Fact {
        Fact::Preface
    }

    fn narrate(event: Event, tree: &mut Tree, (): ()) -> Result<Vec<Fact>, Error> {
        let mut facts = match event {
            Event::Grow { node, length, count } => {
                let depth = tree.depth(node)?;
                let (first, last) = tree.grow(node, length, count)?.into_inner();
                vec![Fact::Hangs { count, length, node, depth }, Fact::Adds(first, last)]
            }
            Event::Cut { node } => {
                vec![Fact::Cuts { node, depth: tree.depth(node)?, fallen: tree.cut(node)? }]
            }
            Event::Query => {
                let Fullest { depth, count, .. } = tree.fullest();
                return Ok(vec![Fact::Answer { count, depth }]);
            }
        };
        facts.push(Fact::Counts(format!("  {}", counts(tree, " | ", LIST_WIDTH))));
        Ok(facts)
    }

    fn summary(tree: &Tree) -> Vec<Fact> {
        let Fullest { depth, count, .. } = tree.fullest();
        vec![
            Fact::Size { nodes: tree.size(), newest: tree.newest() },
            Fact::Counts(format!("{ITEM}{}", counts(tree, ITEM, SUMMARY_WIDTH))),
            Fact::Fullest { count, depth },
        ]
    }

    fn picture(events: &[Event], tree: &Tree) -> Option<Picture> {
        picture::draw(events, tree)
    }
}

/// The shallowest runs, as many as fit in `width`.
fn counts(tree: &Tree, separator: &str, width: usize) -> String {
    let mut text = String::new();
    for (index, Run { depths, count, .. }) in tree.runs().enumerate() {
        let run = match depths.into_inner() {
            (first, last) if first == last => format!("{first}: {count}"),
            (first, last) => format!("{first}-{last}: {count}"),
        };
        if index > 0 {
            text += separator;
        }
        if index > 1 && text.len() + run.len() > width {
            return text + "...";
        }
        text += &run;
    }
    text
}
