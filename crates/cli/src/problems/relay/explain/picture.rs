//! Relay's tree as a picture. In a tall one, runners who follow one another with no branch and no
//! change of style are folded into one box.

use relay_core::Relay;
use relay_core::log::Event;

use crate::drawing::{MOST_BOXES, Node, Picture, Row, Style, span};

/// A tree of no more ranks than this is not folded, and nor is a run of no more runners than that.
const SHORT_TREE: u32 = 12;
const SHORT_RUN: usize = 3;

/// In order of joining, a runner's first child is the next runner.
struct Runner {
    joined: u32,
    rank: u32,
    children: u32,
    is_on_roster: bool,
    is_in_range: bool,
}

pub fn draw(events: &[Event], relay: &Relay) -> Option<Picture> {
    let mut caption = vec![
        format!("relay after event {}: every runner so far", events.len()),
        format!("#d joined on day d. Strengths are modulo {}.", relay.modulus()),
        "Green: on the roster. Dashed: dropped.".to_owned(),
    ];
    let mut runners = runners(events);
    if let Some(&(Event::Scale { day, first, last, .. } | Event::Sum { day, first, last })) =
        events.last()
    {
        for member in relay.roster(day).ok()?.take(last as usize).skip(first as usize - 1) {
            let index = runners.partition_point(|runner| runner.joined < member.joined);
            runners[index].is_in_range = true;
        }
        caption.push(format!("Orange: this event's range, ranks {first} to {last} of day {day}."));
    }

    let is_tall = runners.iter().any(|runner| runner.rank > SHORT_TREE);
    let looks = |runner: &Runner| (runner.is_on_roster, runner.is_in_range);
    let runs = runners.chunk_by(|a, b| is_tall && a.children == 1 && looks(a) == looks(b));
    let mut nodes: Vec<Node> = Vec::new();
    for run in runs.flat_map(|run| run.chunks(if run.len() > SHORT_RUN { run.len() } else { 1 })) {
        let (top, bottom) = (&run[0], &run[run.len() - 1]);
        let sum = relay.peek_sum(bottom.joined, top.rank..=bottom.rank).ok()?;
        let (label, detail) = match run.len() {
            1 => (format!("#{}", top.joined), sum.to_string()),
            count => (
                format!("#{} to #{}", top.joined, bottom.joined),
                format!("{count} runners\nsum {sum}"),
            ),
        };
        nodes.push(Node {
            // Nobody else has joined at the rank above since that runner did.
            parent: nodes.iter().rposition(|node| node.depths.end == top.rank.into()),
            depths: top.rank.into()..u64::from(bottom.rank) + 1,
            label,
            detail,
            style: if top.is_on_roster { Style::Colour(0) } else { Style::Faded },
            marked: top.is_in_range,
        });
        (nodes.len() <= MOST_BOXES).then_some(())?;
    }
    Some(Picture::new(caption, nodes, |ranks| {
        let noun = if ranks.end - ranks.start == 1 { "rank" } else { "ranks" };
        Row { label: format!("{noun} {}", span(ranks.start, ranks.end - 1)), marked: false }
    }))
}

fn runners(events: &[Event]) -> Vec<Runner> {
    let (mut runners, mut roster) = (Vec::<Runner>::new(), Vec::<usize>::new());
    for (joined, event) in (1..).zip(events) {
        match (event, roster.last().copied()) {
            (Event::Change { strength: 1.. }, last) => {
                last.into_iter().for_each(|parent| runners[parent].children += 1);
                roster.push(runners.len());
                let rank = roster.len() as u32;
                runners.push(Runner {
                    joined,
                    rank,
                    children: 0,
                    is_on_roster: true,
                    is_in_range: false,
                });
            }
            (Event::Change { .. }, Some(last)) => {
                runners[last].is_on_roster = false;
                roster.pop();
            }
            _ => {}
        }
    }
    runners
}
