//! What a problem offers to make a log smaller.

use super::{Log, Statement};

pub trait Shrink: Statement {
    /// The log without the events at the `removed` indices, and with the rest renumbered to mean
    /// what they did, as nearly as possible.
    fn without(log: &Log<Self>, removed: &dyn Fn(usize) -> bool) -> Log<Self>;

    /// Simpler forms of the whole log, the most wanted first.
    fn rewrites(log: &Log<Self>) -> impl Iterator<Item = Log<Self>>;

    fn operands(event: Self::Event) -> Vec<u64>;

    /// The log with new operands for one event, and the later ones renumbered to match.
    fn with_operands(log: &Log<Self>, index: usize, operands: &[u64]) -> Log<Self>;

    /// How hard the header makes a log to follow. It counts for more than any operands.
    fn weight(_: Self::Settings) -> u64 {
        0
    }
}
