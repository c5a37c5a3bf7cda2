//! Banana's events in words and pictures.

use banana_core::log::Event;
use banana_core::{Error, Fullest, Run, Tree};
use itertools::Itertools;

use super::Banana;
use crate::problems::explain::{Explain, ITEM, LIST_WIDTH, SUMMARY_WIDTH};
use crate::problems::problem::Log;
use crate::support::picture::{MOST_NODES, Node, Picture, Row, Style};
use crate::support::text::counted;

impl Explain for Banana {
    fn preface((): ()) -> String {
        "The root, node 1, has depth 0.\nCounts are given as \"depths: nodes at each\".".to_owned()
    }

    fn narrate(
        event: Event,
        tree: &mut Tree,
        (): (),
        _: u64,
    ) -> Result<(Vec<String>, Option<u64>), Error> {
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
                return Ok((vec![format!("answer: {count}, at depth {depth}")], Some(count)));
            }
        };
        Ok(([deed, vec![format!("counts  {}", counts(tree, " | ", LIST_WIDTH))]].concat(), None))
    }

    fn summary(tree: &Tree, (): ()) -> Result<Vec<String>, Error> {
        let size =
            tree.runs().map(|run| (run.depths.end() - run.depths.start() + 1) * run.count).sum();
        let Fullest { depth, count, .. } = tree.fullest();
        Ok(vec![
            format!("the tree has {}, and n is {}", counted(size, "node"), tree.newest()),
            format!("counts{ITEM}{}", counts(tree, ITEM, SUMMARY_WIDTH)),
            format!("fullest: depth {depth}, with {}", counted(count, "node")),
        ])
    }

    fn picture(log: &Log<Self>) -> Result<Option<Picture>, Error> {
        // The newest node after each event, from event 0.
        let (mut tree, mut newest) = (Tree::new(), vec![1]);
        for event in &log.events {
            event.apply(&mut tree)?;
            newest.push(tree.newest());
        }
        let numbers = tree.nodes().take(MOST_NODES + 1).collect_vec();
        if numbers.len() > MOST_NODES {
            return Ok(None);
        }
        let origin = |node: u64| newest.partition_point(|&newest| newest < node);
        let origins = numbers.iter().map(|&node| origin(node)).dedup().collect_vec();
        let mut nodes = Vec::new();
        for &node in &numbers {
            nodes.push(Node {
                parent: tree.parent(node)?.and_then(|parent| numbers.binary_search(&parent).ok()),
                row: tree.depth(node)? as usize,
                label: node.to_string(),
                detail: if node == 1 { "root".to_owned() } else { format!("e{}", origin(node)) },
                style: Style::Colour(origins.partition_point(|&event| event < origin(node))),
                marked: false,
            });
        }
        let rows = tree
            .runs()
            .flat_map(|Run { depths, count, .. }| depths.map(move |depth| (depth, count)));
        let rows = rows.map(|(depth, count)| Row {
            label: format!("depth {depth}: {}", counted(count, "node")),
            marked: depth == tree.fullest().depth,
        });
        let caption = vec![
            format!("banana after event {}", log.events.len()),
            "A node's colour and eN tell which event added it.".to_owned(),
            "The framed row is the fullest.".to_owned(),
        ];
        Ok(Some(Picture { caption, nodes, rows: rows.collect() }))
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
