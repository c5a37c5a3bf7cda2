//! The number of nodes at every depth, under range additions.
//!
//! Only the steps are stored: the depths at which the count changes, and by how much. They are the
//! leaves of a crit-bit trie, in which a fork splits its steps by the highest bit on which their
//! depths differ. Bits fall from fork to fork, so no path is longer than 64 and nothing is ever
//! rebalanced. Each entry knows its steps' sum and best prefix, which at the top is the answer.

use std::ops::{Range, RangeInclusive};

/// The most nodes at one depth, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fullest {
    /// The shallowest depth that has that many. The root's is 0.
    pub depth: u64,
    /// The number of nodes there.
    pub count: u64,
}

/// Consecutive depths with the same number of nodes, as many as there are.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    /// The depths.
    pub depths: RangeInclusive<u64>,
    /// The number of nodes at each.
    pub count: u64,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    /// A step's depth. For a fork, a depth that agrees with all its steps above `bit`.
    depth: u64,
    /// The bit that a fork splits on, as a mask. For a step, 0.
    bit: u64,
    children: [usize; 2],
    sum: i64,
    best: i64,
}

impl Entry {
    fn step(depth: u64, change: i64) -> Self {
        Self { depth, bit: 0, children: [0; 2], sum: change, best: change }
    }
}

/// Invariant: no step is 0, and there is a step, since depth 0 always holds the root.
#[derive(Clone, Debug)]
pub(crate) struct Census {
    entries: Vec<Entry>,
    unused: Vec<usize>,
    top: usize,
}

impl Census {
    /// The census of a lone root.
    pub(crate) fn new() -> Self {
        let mut census = Self { entries: vec![Entry::step(0, 1)], unused: Vec::new(), top: 0 };
        census.top = census.change_step(census.top, 1, -1).unwrap_or(census.top);
        census
    }

    /// Adds `change` nodes at each of `depths`, which must not include 0.
    pub(crate) fn add(&mut self, depths: Range<u64>, change: i64) {
        if change != 0 && !depths.is_empty() {
            for (depth, change) in [(depths.start, change), (depths.end, -change)] {
                self.top = self.change_step(self.top, depth, change).unwrap_or(self.top);
            }
        }
    }

    pub(crate) fn fullest(&self) -> Fullest {
        let mut entry = &self.entries[self.top];
        let count = entry.best as u64;
        while entry.bit != 0 {
            let [shallow, deep] = entry.children.map(|child| &self.entries[child]);
            entry = if shallow.best == entry.best { shallow } else { deep };
        }
        Fullest { depth: entry.depth, count }
    }

    pub(crate) fn runs(&self) -> impl Iterator<Item = Run> + '_ {
        let mut steps = self.steps().peekable();
        let mut count = 0;
        std::iter::from_fn(move || {
            let step = steps.next()?;
            count += step.sum;
            Some(Run { depths: step.depth..=steps.peek()?.depth - 1, count: count as u64 })
        })
    }

    fn steps(&self) -> impl Iterator<Item = &Entry> {
        let mut pending = vec![self.top];
        std::iter::from_fn(move || {
            let mut entry = &self.entries[pending.pop()?];
            while entry.bit != 0 {
                pending.push(entry.children[1]);
                entry = &self.entries[entry.children[0]];
            }
            Some(entry)
        })
    }

    /// Changes the step at `depth` below entry `at`. Returns what takes that entry's place.
    fn change_step(&mut self, at: usize, depth: u64, change: i64) -> Option<usize> {
        let entry = self.entries[at];
        let highest_difference = (entry.depth ^ depth).checked_ilog2().map_or(0, |bit| 1 << bit);
        if highest_difference > entry.bit {
            let mut children = [at; 2];
            children[usize::from(depth & highest_difference != 0)] =
                self.store(Entry::step(depth, change));
            let fork = self.store(Entry { bit: highest_difference, children, ..entry });
            return Some(self.repair(fork));
        }
        let replacement = if entry.bit == 0 {
            self.entries[at] = Entry::step(depth, entry.sum + change);
            if self.entries[at].sum != 0 {
                return Some(at);
            }
            None
        } else {
            let side = usize::from(depth & entry.bit != 0);
            if let Some(child) = self.change_step(entry.children[side], depth, change) {
                self.entries[at].children[side] = child;
                return Some(self.repair(at));
            }
            Some(entry.children[1 - side])
        };
        self.unused.push(at);
        replacement
    }

    fn repair(&mut self, fork: usize) -> usize {
        let [shallow, deep] = self.entries[fork].children.map(|child| self.entries[child]);
        self.entries[fork].sum = shallow.sum + deep.sum;
        self.entries[fork].best = shallow.best.max(shallow.sum + deep.best);
        fork
    }

    fn store(&mut self, entry: Entry) -> usize {
        if let Some(at) = self.unused.pop() {
            self.entries[at] = entry;
            return at;
        }
        self.entries.push(entry);
        self.entries.len() - 1
    }
}
