//! The number of nodes at every depth, under range additions.
//!
//! Only the steps are stored: the depths at which the count changes, and by how much. They are the
//! leaves of a B-tree, in which each branch knows its steps' sum and their best prefix. At the top,
//! that is the answer. A node that gets too full is split, and one that gets empty is removed.

use std::ops::{Range, RangeInclusive};

/// A node is split once it has this many steps or branches.
const WIDTH: usize = 16;

/// The most nodes at one depth, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Fullest {
    /// The shallowest depth that has that many. The root's is 0.
    pub depth: u64,
    /// The number of nodes there.
    pub count: u64,
}

/// Consecutive depths with the same number of nodes, as many as there are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Run {
    /// The depths.
    pub depths: RangeInclusive<u64>,
    /// The number of nodes at each.
    pub count: u64,
}

#[derive(Clone, Copy, Debug)]
struct Step {
    depth: u64,
    change: i64,
}

/// Its items are in order of depth.
#[derive(Clone, Debug)]
enum Node {
    Steps(Vec<Step>),
    Branches(Vec<Branch>),
}

#[derive(Clone, Debug)]
struct Branch {
    /// That of its first step.
    depth: u64,
    sum: i64,
    best: i64,
    node: Node,
}

/// Invariant: no step is 0, and there is a step, since depth 0 always holds the root.
#[derive(Clone, Debug)]
pub(crate) struct Census {
    top: Branch,
}

impl Census {
    /// The census of a lone root.
    pub(crate) fn new() -> Self {
        let steps = vec![Step { depth: 0, change: 1 }, Step { depth: 1, change: -1 }];
        Self { top: Branch::over(Node::Steps(steps)) }
    }

    /// Adds `change` nodes at each of `depths`, which must not include 0.
    pub(crate) fn add(&mut self, depths: Range<u64>, change: i64) {
        if change == 0 || depths.is_empty() {
            return;
        }
        for (depth, change) in [(depths.start, change), (depths.end, -change)] {
            if let Some(deeper) = self.top.add(Step { depth, change }) {
                let shallower =
                    Branch::over(std::mem::replace(&mut self.top.node, Node::Steps(Vec::new())));
                self.top = Branch::over(Node::Branches(vec![shallower, deeper]));
            }
        }
    }

    pub(crate) fn fullest(&self) -> Fullest {
        Fullest { depth: self.top.best_depth(), count: self.top.best as u64 }
    }

    pub(crate) fn runs(&self) -> impl Iterator<Item = Run> + '_ {
        let mut steps = self.steps().peekable();
        let mut count = 0;
        std::iter::from_fn(move || {
            let step = steps.next()?;
            count += step.change;
            Some(Run { depths: step.depth..=steps.peek()?.depth - 1, count: count as u64 })
        })
    }

    fn steps(&self) -> impl Iterator<Item = &Step> {
        let mut pending = vec![&self.top];
        let leaves = std::iter::from_fn(move || {
            loop {
                match &pending.pop()?.node {
                    Node::Steps(steps) => return Some(steps),
                    Node::Branches(branches) => pending.extend(branches.iter().rev()),
                }
            }
        });
        leaves.flatten()
    }
}

impl Branch {
    fn over(node: Node) -> Self {
        let mut branch = Self { depth: 0, sum: 0, best: 0, node };
        branch.summarise();
        branch
    }

    /// Returns the deeper half, if that made it too full.
    fn add(&mut self, step: Step) -> Option<Self> {
        let deeper = match &mut self.node {
            Node::Steps(steps) => {
                let at = steps.iter().filter(|it| it.depth < step.depth).count();
                match steps.get_mut(at).filter(|it| it.depth == step.depth) {
                    Some(same) if same.change + step.change == 0 => drop(steps.remove(at)),
                    Some(same) => same.change += step.change,
                    None => steps.insert(at, step),
                }
                split(steps).map(Node::Steps)
            }
            Node::Branches(branches) => {
                let at = branches[1..].iter().filter(|it| it.depth <= step.depth).count();
                if let Some(deeper) = branches[at].add(step) {
                    branches.insert(at + 1, deeper);
                } else if branches[at].node.is_empty() {
                    branches.remove(at);
                }
                split(branches).map(Node::Branches)
            }
        };
        self.summarise();
        deeper.map(Self::over)
    }

    fn summarise(&mut self) {
        let join =
            |(sum, best): (i64, i64), next: (i64, i64)| (sum + next.0, best.max(sum + next.1));
        (self.sum, self.best) = match &self.node {
            Node::Steps(steps) => {
                self.depth = steps.first().map_or(0, |step| step.depth);
                steps.iter().map(|step| (step.change, step.change)).fold((0, i64::MIN), join)
            }
            Node::Branches(branches) => {
                self.depth = branches.first().map_or(0, |branch| branch.depth);
                branches.iter().map(|branch| (branch.sum, branch.best)).fold((0, i64::MIN), join)
            }
        };
    }

    /// The depth of the first step at which the best prefix ends.
    fn best_depth(&self) -> u64 {
        let mut before = 0;
        let mut is_reached = |sum: i64, best: i64| {
            before += sum;
            before - sum + best == self.best
        };
        let found = match &self.node {
            Node::Steps(steps) => {
                steps.iter().find(|it| is_reached(it.change, it.change)).map(|it| it.depth)
            }
            Node::Branches(branches) => {
                branches.iter().find(|it| is_reached(it.sum, it.best)).map(Self::best_depth)
            }
        };
        found.unwrap_or(self.depth)
    }
}

impl Node {
    fn is_empty(&self) -> bool {
        match self {
            Self::Steps(steps) => steps.is_empty(),
            Self::Branches(branches) => branches.is_empty(),
        }
    }
}

/// Takes the later half of `items`, if there are [`WIDTH`] of them.
fn split<T>(items: &mut Vec<T>) -> Option<Vec<T>> {
    (items.len() == WIDTH).then(|| items.split_off(WIDTH / 2))
}
