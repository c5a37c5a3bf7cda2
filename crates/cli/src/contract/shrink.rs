//! The trait through which a problem proposes smaller versions of a log.

use super::{Log, Statement};
use crate::case::Size;

/// Something that is legal but unusual, and that a counterexample should have only if it needs to.
pub struct Edge<P: Shrink> {
    pub name: EdgeName,
    /// How often a log has it.
    pub count: fn(&Log<P>) -> usize,
    /// Some logs that differ only in not having it.
    pub avoided: fn(&Log<P>) -> Vec<Log<P>>,
}

#[derive(Clone, Copy)]
pub enum EdgeName {
    /// One that reads the same in every language, such as `y = 0`.
    Formula(&'static str),
    /// This operand is a multiple of p.
    Multiple(char),
}

pub trait Shrink: Statement {
    const EDGES: &'static [Edge<Self>] = &[];

    /// The log without the events at the `removed` indices, and with the rest renumbered to mean
    /// what they did, as nearly as possible.
    fn without(log: &Log<Self>, removed: &dyn Fn(usize) -> bool) -> Log<Self>;

    /// Simpler forms of the whole log, the most wanted first.
    fn rewrites(log: &Log<Self>) -> impl Iterator<Item = Log<Self>>;

    fn operands(event: Self::Event) -> Vec<u64>;

    /// The log with new operands for one event, and the later ones renumbered to match.
    fn with_operands(log: &Log<Self>, index: usize, operands: &[u64]) -> Log<Self>;

    /// About how many steps the slowest method takes for an event, beside one for each earlier.
    fn bulk(_: Self::Event) -> u64 {
        0
    }

    /// How hard the header makes a log to follow. It counts for more than any operands.
    fn weight(_: Self::Settings) -> u64 {
        0
    }
}

impl<P: Shrink> Log<P> {
    pub fn size(&self) -> Size {
        Size {
            events: self.events.len(),
            bulk: self.events.iter().map(|&event| P::bulk(event)).sum(),
        }
    }
}
