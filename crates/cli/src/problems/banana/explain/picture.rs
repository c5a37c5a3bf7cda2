//! Banana's tree as a picture. Nodes that no event names are folded into one box: a run along a
//! chain, or whole chains side by side.

use std::ops::Range;

use banana_core::Tree;
use banana_core::log::Event;
use itertools::Itertools;

use super::outline::{Bunch, Outline};
use crate::drawing::{MOST_BOXES, Node, Picture, Row, Style, span};
use crate::text::counted;

/// Up to this many boxes, short runs are drawn node by node.
const FEW_BOXES: usize = 60;
const SHORT_RUN: u64 = 4;

/// The boxes so far, by rising node number.
struct Drawing<'a> {
    tree: &'a Tree,
    outline: &'a Outline,
    longest_unfolded: u64,
    most_boxes: usize,
    nodes: Vec<Node>,
    /// The first node of each box.
    firsts: Vec<u64>,
}

pub fn draw(events: &[Event], tree: &Tree) -> Option<Picture> {
    // Each attempt gives up some detail to take fewer boxes.
    let attempts = [(SHORT_RUN, true, FEW_BOXES), (1, true, MOST_BOXES), (1, false, MOST_BOXES)];
    let (nodes, shows_fallen) =
        attempts.into_iter().find_map(|(longest_unfolded, shows_fallen, most_boxes)| {
            let outline = &Outline::of(events, tree, shows_fallen)?;
            let (nodes, firsts) = Default::default();
            let mut drawing =
                Drawing { tree, outline, longest_unfolded, most_boxes, nodes, firsts };
            outline.bunches.iter().try_for_each(|bunch| drawing.add_bunch(bunch))?;
            Some((drawing.nodes, shows_fallen))
        })?;
    let mut caption = vec![
        format!("banana after event {}", events.len()),
        "A node's colour and eN tell which event added it.".to_owned(),
        "The framed row is the fullest.".to_owned(),
    ];
    if !shows_fallen {
        caption.push("What was cut is too much to show.".to_owned());
    } else if nodes.iter().any(|node| matches!(node.style, Style::Faded)) {
        caption.push("Grey and dashed: removed by a cut.".to_owned());
    }
    Some(Picture::new(caption, nodes, |depths| {
        let run = tree.runs().find(|run| run.depths.contains(&depths.start));
        let count = counted(run.map_or(0, |run| run.count), "node");
        let label = match span(depths.start, depths.end - 1) {
            one if depths.end - depths.start == 1 => format!("depth {one}: {count}"),
            many => format!("depths {many}:\n{count} each"),
        };
        Row { label, marked: depths.contains(&tree.fullest().depth) }
    }))
}

impl Drawing<'_> {
    fn add_bunch(&mut self, bunch: &Bunch) -> Option<()> {
        let &Bunch { first, length, count, .. } = bunch;
        let named = self.outline.named.range(first..first + length * count);
        let side_by_side = if length <= SHORT_RUN { self.longest_unfolded } else { 1 };
        for chains in pieces(named.map(|node| (node - first) / length), count, side_by_side) {
            let (head, chains) = (first + chains.start * length, chains.end - chains.start);
            let named = self.outline.named.range(head..head + length).map(|node| node - head);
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
        let is_standing = self.tree.contains(first);
        if !is_standing && !self.outline.shows_fallen {
            return;
        }
        let parent = self.firsts.partition_point(|&first| first <= parent).checked_sub(1);
        let depth = parent.map_or(0, |parent| self.nodes[parent].depths.end);
        let detail = match (chains, length) {
            _ if event == 0 => "root".to_owned(),
            (1, 1) => format!("e{event}"),
            (1, _) => format!("{length} nodes\ne{event}"),
            _ => format!("{chains} chains\nof length {length}\ne{event}"),
        };
        self.firsts.push(first);
        self.nodes.push(Node {
            parent,
            depths: depth..depth + length,
            label: span(first, first + chains * length - 1),
            detail,
            style: if is_standing { Style::Colour(colour) } else { Style::Faded },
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
