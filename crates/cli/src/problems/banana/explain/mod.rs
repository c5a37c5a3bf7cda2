//! Banana's events in words.

mod outline;
mod picture;

use banana_core::log::Event;
use banana_core::{Error, Fullest, Run, Tree};

use super::Banana;
use crate::contract::{Explain, ITEM, LIST_WIDTH, SUMMARY_WIDTH};
use crate::drawing::Picture;
use crate::text::counted;

impl Explain for Banana {
    fn preface((): ()) -> String {
        "The root, node 1, has depth 0.\nCounts are given as \"depths: nodes at each\".".to_owned()
    }

    fn narrate(event: Event, tree: &mut Tree, (): ()) -> Result<Vec<String>, Error> {
        let deed = match event {
            Event::Grow { node, length, count } => {
                let (depth, chains) = (tree.depth(node)?, counted(count, "chain"));
                let added = match tree.grow(node, length, count)?.into_inner() {
                    (first, last) if first == last => format!("node {first}"),
                    (first, last) => format!("nodes {first} to {last}"),
                };
                vec![
                    format!("hangs {chains} of length {length} from node {node}, at depth {depth}"),
                    format!("adds {added}"),
                ]
            }
            Event::Cut { node } => {
                let (depth, fallen) = (tree.depth(node)?, counted(tree.cut(node)?, "node"));
                vec![format!("cuts node {node}, at depth {depth}, and removes {fallen}")]
            }
            Event::Query => {
                let Fullest { depth, count, .. } = tree.fullest();
                return Ok(vec![format!("answer: {count}, at depth {depth}")]);
            }
        };
        Ok([deed, vec![format!("counts  {}", counts(tree, " | ", LIST_WIDTH))]].concat())
    }

    fn summary(tree: &Tree) -> Vec<String> {
        let Fullest { depth, count, .. } = tree.fullest();
        vec![
            format!("the tree has {}, and n is {}", counted(tree.size(), "node"), tree.newest()),
            format!("counts{ITEM}{}", counts(tree, ITEM, SUMMARY_WIDTH)),
            format!("fullest: depth {depth}, with {}", counted(count, "node")),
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
