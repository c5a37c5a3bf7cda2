//! What a picture needs to know of a log. It is given up as soon as it must take too many boxes.

use std::collections::BTreeSet;

use banana_core::Tree;
use banana_core::log::Event;

use crate::drawing::MOST_BOXES;

pub struct Bunch {
    /// The number of the event that added it.
    pub event: usize,
    pub colour: usize,
    pub parent: u64,
    pub first: u64,
    pub length: u64,
    pub count: u64,
}

pub struct Outline {
    pub shows_fallen: bool,
    /// By rising node number. Each takes a box at least.
    pub bunches: Vec<Bunch>,
    /// The nodes that are hung from or cut. Each has a box of its own or, if it has fallen and is
    /// not shown, is below or beside a box.
    pub named: BTreeSet<u64>,
    colours: usize,
}

impl Outline {
    /// For the `tree` that the `events` led to, unless that must take too many boxes.
    pub fn of(events: &[Event], tree: &Tree, shows_fallen: bool) -> Option<Self> {
        let root = Bunch { event: 0, colour: 0, parent: 0, first: 1, length: 1, count: 1 };
        let mut outline =
            Self { shows_fallen, bunches: vec![root], named: BTreeSet::new(), colours: 0 };
        let mut first = 2;
        for (number, &event) in (1..).zip(events) {
            outline.note(event, (number, first), tree);
            if outline.bunches.len() > MOST_BOXES || outline.named.len() > 4 * MOST_BOXES {
                return None;
            }
            if let Event::Grow { length, count, .. } = event {
                first += length * count;
            }
        }
        Some(outline)
    }

    /// `first` is the next node number at the time of the event of that `number`.
    fn note(&mut self, event: Event, (number, first): (usize, u64), tree: &Tree) {
        let is_shown = |node: u64| self.shows_fallen || tree.contains(node);
        match event {
            Event::Grow { node: parent, length, count } if is_shown(parent) => {
                self.colours += 1;
                self.named.insert(parent);
                // Every head that this passes over was cut by an event of its own.
                if (0..count).any(|chain| is_shown(first + chain * length)) {
                    let (event, colour) = (number, self.colours);
                    self.bunches.push(Bunch { event, colour, parent, first, length, count });
                }
            }
            Event::Cut { node } => {
                let Bunch { first, length, count, .. } =
                    self.bunches[self.bunches.partition_point(|it| it.first <= node) - 1];
                let nodes = first..first + length * count;
                let neighbours = match (node - first) % length {
                    0 => [node.saturating_sub(length), node + length],
                    _ => [node - 1; 2],
                };
                let is_seen = neighbours.into_iter().any(|it| nodes.contains(&it) && is_shown(it));
                if self.shows_fallen || nodes.contains(&node) && is_seen {
                    self.named.insert(node);
                }
            }
            _ => {}
        }
    }
}
