//! A sketch is a banana log without node numbers. It can be edited freely, and then numbered again.

use banana_core::Tree;
use banana_core::log::Event;

use crate::contract::{Log, Problem};
use crate::problems::Banana;

/// A node, as the index of the step that added it, its chain there, and its place on that.
#[derive(Clone, Copy)]
pub struct Anchor {
    pub bunch: usize,
    pub chain: u64,
    pub place: u64,
}

#[derive(Clone, Copy)]
pub enum Step {
    Grow { at: Anchor, length: u64, count: u64 },
    Cut { at: Anchor },
    Query,
}

/// Step 0 stands for the root, and step i for event i, counting from 1.
#[derive(Clone)]
pub struct Sketch(pub Vec<Step>);

/// What became of a step's nodes.
#[derive(Clone, Copy)]
enum Numbered {
    Bunch {
        first: u64,
        length: u64,
        count: u64,
    },
    /// It is gone, and what hung from it hangs from this node instead.
    Gone {
        heir: u64,
    },
}

impl Sketch {
    /// The sketch of a legal log.
    pub fn of(log: &Log<Banana>) -> Self {
        let root = Anchor { bunch: 0, chain: 0, place: 0 };
        let mut steps = vec![Step::Grow { at: root, length: 1, count: 1 }];
        // The first node, length and step of each bunch.
        let (mut bunches, mut next) = (vec![(1, 1, 0)], 2);
        for &event in &log.events {
            let anchor = |node: u64| {
                let (first, length, bunch) =
                    bunches[bunches.partition_point(|it| it.0 <= node) - 1];
                Anchor { bunch, chain: (node - first) / length, place: (node - first) % length }
            };
            steps.push(match event {
                Event::Grow { node, length, count } => {
                    Step::Grow { at: anchor(node), length, count }
                }
                Event::Cut { node } => Step::Cut { at: anchor(node) },
                Event::Query => Step::Query,
            });
            if let Event::Grow { length, count, .. } = event {
                bunches.push((next, length, steps.len() - 1));
                next += length * count;
            }
        }
        Self(steps)
    }

    /// The log without the events at the `removed` indices, or any that have become illegal.
    /// An anchor outside its bunch moves to the nearest chain and place.
    pub fn to_log(&self, removed: &dyn Fn(usize) -> bool) -> Log<Banana> {
        let (mut tree, mut events) = (Tree::new(), Vec::new());
        let mut numbered = vec![Numbered::Bunch { first: 1, length: 1, count: 1 }];
        for (index, &step) in self.0[1..].iter().enumerate() {
            let node = |at: Anchor| match numbered[at.bunch] {
                Numbered::Bunch { first, length, count } => {
                    first + at.chain.min(count - 1) * length + at.place.min(length - 1)
                }
                Numbered::Gone { heir } => heir,
            };
            let (event, orphaned) = match step {
                Step::Grow { at, length, count } => {
                    (Event::Grow { node: node(at), length, count }, false)
                }
                Step::Cut { at } => (
                    Event::Cut { node: node(at) },
                    matches!(numbered[at.bunch], Numbered::Gone { .. }),
                ),
                Step::Query => (Event::Query, false),
            };
            let first = tree.newest() + 1;
            let kept = !removed(index) && !orphaned && Banana::check(event, &mut tree).is_ok();
            events.extend(kept.then_some(event));
            numbered.push(match event {
                Event::Grow { length, count, .. } if kept => {
                    Numbered::Bunch { first, length, count }
                }
                Event::Grow { node, .. } => Numbered::Gone { heir: node },
                _ => Numbered::Gone { heir: 1 },
            });
        }
        Log { settings: (), events }
    }
}
