//! Draws banana's tree. Nodes that no event mentions are folded into one box, which stands either for a
//! stretch of one chain or for several whole chains.

use std::collections::BTreeSet;
use std::ops::Range;

use banana_core::Tree;
use banana_core::log::Event;
use itertools::Itertools;

use super::Fact;
use crate::drawing::{MOST_BOXES, Node, Picture, Row, Style};

/// Up to this many boxes, short runs are drawn node by node.
const FEW_BOXES: usize = 60;
const SHORT_RUN: u64 = 4;

struct Bunch {
    /// The number of the event that added it.
    event: usize,
    colour: usize,
    parent: u64,
    first: u64,
    length: u64,
    count: u64,
}

/// The boxes so far, by rising node number.
struct Drawing<'a> {
    tree: &'a Tree,
    /// The nodes that are hung from or cut. Each has a box of its own.
    named: &'a BTreeSet<u64>,
    longest_unfolded: u64,
    most_boxes: usize,
    nodes: Vec<Node>,
    /// The first node of each box.
    firsts: Vec<u64>,
}

pub fn draw(events: &[Event], tree: &Tree) -> Option<Picture> {
    let (bunches, named) = &outline(events)?;
    let attempts = [(SHORT_RUN, FEW_BOXES), (1, MOST_BOXES)];
    let nodes = attempts.into_iter().find_map(|(longest_unfolded, most_boxes)| {
        let (nodes, firsts) = Default::default();
        let mut drawing = Drawing { tree, named, longest_unfolded, most_boxes, nodes, firsts };
        bunches.iter().try_for_each(|bunch| drawing.add_bunch(bunch))?;
        Some(drawing.nodes)
    })?;
    let has_fallen = nodes.iter().any(|node| matches!(node.style, Style::Faded));
    let caption = Fact::Caption { event: events.len(), has_fallen };
    Some(Picture::new(caption.to_string(), nodes, |depths| {
        let run = tree.runs().find(|run| run.depths.contains(&depths.start));
        let row = Fact::Row {
            depths: (depths.start, depths.end - 1),
            count: run.map_or(0, |run| run.count),
        };
        Row { label: row.to_string(), marked: depths.contains(&tree.fullest().depth) }
    }))
}

/// The bunches and the nodes that the events name, unless those alone take too many boxes.
fn outline(events: &[Event]) -> Option<(Vec<Bunch>, BTreeSet<u64>)> {
    let root = Bunch { event: 0, colour: 0, parent: 0, first: 1, length: 1, count: 1 };
    let (mut bunches, mut named, mut first) = (vec![root], BTreeSet::new(), 2);
    for (number, &event) in (1..).zip(events) {
        if let Event::Grow { node, .. } | Event::Cut { node } = event {
            named.insert(node);
        }
        if let Event::Grow { node: parent, length, count } = event {
            bunches.push(Bunch {
                event: number,
                colour: bunches.len(),
                parent,
                first,
                length,
                count,
            });
            first += length * count;
        }
        (bunches.len().max(named.len()) <= MOST_BOXES).then_some(())?;
    }
    Some((bunches, named))
}

impl Drawing<'_> {
    fn add_bunch(&mut self, bunch: &Bunch) -> Option<()> {
        let &Bunch { first, length, count, .. } = bunch;
        let named = self.named.range(first..first + length * count);
        let side_by_side = if length <= SHORT_RUN { self.longest_unfolded } else { 1 };
        for chains in pieces(named.map(|node| (node - first) / length), count, side_by_side) {
            let (head, chains) = (first + chains.start * length, chains.end - chains.start);
            let named = self.named.range(head..head + length).map(|node| node - head);
            let runs = if chains > 1 {
                Vec::from_iter(Some(0..length))
            } else {
                pieces(named, length, self.longest_unfolded)
            };
            for places in runs {
                let parent = if places.start == 0 { bunch.parent } else { head + places.start - 1 };
                self.add_box(
                    head + places.start,
                    parent,
                    (chains, places.end - places.start),
                    bunch,
                );
                (self.nodes.len() <= self.most_boxes).then_some(())?;
            }
        }
        Some(())
    }

    fn add_box(
        &mut self,
        first: u64,
        parent: u64,
        (chains, length): (u64, u64),
        &Bunch { event, colour, .. }: &Bunch,
    ) {
        let parent = self.firsts.partition_point(|&first| first <= parent).checked_sub(1);
        let depth = parent.map_or(0, |parent| self.nodes[parent].depths.end);
        let detail =
            if event == 0 { Fact::Root } else { Fact::Chains { count: chains, length, event } };
        self.firsts.push(first);
        self.nodes.push(Node {
            parent,
            depths: depth..depth + length,
            label: Fact::Nodes(first, first + chains * length - 1).to_string(),
            detail: detail.to_string(),
            style: if self.tree.contains(first) { Style::Colour(colour) } else { Style::Faded },
            marked: false,
        });
    }
}

/// Splits `0..end` so that each of the rising `singles` stands alone, as does all of a `short` gap.
fn pieces(singles: impl Iterator<Item = u64>, end: u64, short: u64) -> Vec<Range<u64>> {
    let borders = singles.dedup().flat_map(|single| [single, single + 1]);
    let gaps = std::iter::once(0).chain(borders).chain([end]).dedup().tuple_windows();
    let unfolded = gaps.flat_map(|(start, end)| {
        let step = if end - start <= short { 1 } else { end - start };
        (0..(end - start) / step).map(move |index| start + index * step..start + (index + 1) * step)
    });
    unfolded.collect()
}
