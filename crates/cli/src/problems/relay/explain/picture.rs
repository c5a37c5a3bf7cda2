//! Draws relay's tree. If the tree is tall, consecutive runners are folded into one box, as long as
//! none of them has a branch or is drawn in another style.

use itertools::Itertools;
use relay_core::Relay;
use relay_core::log::Event;

use super::Fact;
use crate::drawing::{MOST_BOXES, Node, Picture, Row, Style};

/// A tree of no more ranks than this is not folded, and nor is a run of no more runners than that.
const SHORT_TREE: u32 = 12;
const SHORT_RUN: u32 = 3;

/// Runners who joined with no drop in between: the ranks `top` to `bottom` of `day`. Each streak
/// ends in a leaf, and so takes a box at least.
struct Streak {
    day: u32,
    top: u32,
    bottom: u32,
}

pub fn draw(events: &[Event], relay: &Relay) -> Option<Picture> {
    let streaks = streaks(events, relay)?;
    let range = match events.last() {
        Some(&(Event::Scale { day, first, last, .. } | Event::Sum { day, first, last })) => {
            Some((day, first, last))
        }
        _ => None,
    };
    let caption = Fact::Caption { event: relay.today() - 1, p: relay.modulus(), range };

    let is_tall = streaks.iter().any(|streak| streak.bottom > SHORT_TREE);
    let mut nodes: Vec<Node> = Vec::new();
    for &Streak { day, top, bottom } in &streaks {
        let on_roster = shared_ranks(relay, day, relay.today());
        let marked = range.map_or(0..0, |(other, first, last)| {
            first..last.min(shared_ranks(relay, day, other)) + 1
        });
        // The ranks at which a run starts: below a fork, and where the style changes.
        let forks = streaks.iter().map(|other| shared_ranks(relay, day, other.day) + 1);
        let marks = [marked.start, marked.end].into_iter().filter(|_| !marked.is_empty());
        let starts = forks.chain(marks).chain([top, on_roster + 1]);
        let starts =
            starts.filter(|rank| (top..=bottom + 1).contains(rank)).sorted_unstable().dedup();
        for (start, end) in starts.tuple_windows() {
            let count = if is_tall && end - start > SHORT_RUN { end - start } else { 1 };
            for first in (start..end).step_by(count as usize) {
                let (label, detail) = texts(relay, day, first, count)?;
                nodes.push(Node {
                    // Nobody else has joined at the rank above since that runner did.
                    parent: nodes.iter().rposition(|node| node.depths.end == u64::from(first)),
                    depths: first.into()..(first + count).into(),
                    label,
                    detail,
                    style: if first <= on_roster { Style::Colour(0) } else { Style::Faded },
                    marked: marked.contains(&first),
                });
                (nodes.len() <= MOST_BOXES).then_some(())?;
            }
        }
    }
    Some(Picture::new(caption.to_string(), nodes, |ranks| Row {
        label: Fact::Ranks(ranks.start, ranks.end - 1).to_string(),
        marked: false,
    }))
}

/// In order of joining, unless there are too many to draw.
fn streaks(events: &[Event], relay: &Relay) -> Option<Vec<Streak>> {
    let mut streaks = Vec::<Streak>::new();
    for (day, _) in (1..).zip(events).filter(|it| matches!(it.1, Event::Change { strength: 1.. })) {
        let rank = relay.roster_size(day).ok()?;
        let top = streaks.pop_if(|it| it.bottom + 1 == rank).map_or(rank, |it| it.top);
        streaks.push(Streak { day, top, bottom: rank });
        (streaks.len() <= MOST_BOXES).then_some(())?;
    }
    Some(streaks)
}

/// How many ranks the same runners held on both days.
fn shared_ranks(relay: &Relay, day: u32, other: u32) -> u32 {
    let (earlier, later) = (day.min(other), day.max(other));
    let (mut shared, mut most) = (0, relay.roster_size(later).unwrap_or(0));
    while shared < most {
        let rank = (shared + most).div_ceil(2);
        match relay.runner(later, rank) {
            Ok(runner) if runner.joined <= earlier => shared = rank,
            _ => most = rank - 1,
        }
    }
    shared
}

/// The label and detail of the box for `count` runners of `day`, from rank `first` on.
fn texts(relay: &Relay, day: u32, first: u32, count: u32) -> Option<(String, String)> {
    let last = first + count - 1;
    let (top, bottom) = (relay.runner(day, first).ok()?, relay.runner(day, last).ok()?);
    let sum = relay.peek_sum(day, first..=last).ok()?;
    Some(match count {
        1 => (format!("#{}", top.joined), sum.to_string()),
        _ => (
            Fact::Folded(top.joined, bottom.joined).to_string(),
            Fact::FoldedSum { count, sum }.to_string(),
        ),
    })
}
