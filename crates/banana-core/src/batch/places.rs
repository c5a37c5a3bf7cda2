//! From a node's number to its place in its bunch.

use super::journal::Bunches;
use super::memory::{Array, Memory};
use super::search::Ranker;
use crate::rules::ROOT;

/// Where some nodes are, with an array for each field.
pub(super) struct Places {
    /// The index of its bunch.
    pub(super) bunches: Array<u32>,
    /// How many nodes of its chain are above it.
    pub(super) levels: Array<u64>,
}

/// Finds the places of each list of nodes. Every node must have been numbered.
pub(super) fn locate(memory: &Memory, bunches: &Bunches, lists: [&[u64]; 2]) -> [Places; 2] {
    let firsts = first_nodes(memory, bunches);
    // A node's bunch has as its index the number of bunches, the root aside, that start by then.
    let ranker = Ranker::new(memory, &firsts[1..]);
    let (firsts, lengths) = (&firsts[..], &bunches.lengths[..firsts.len()]);
    lists.map(|nodes| {
        let bunches = ranker.count_up_to(memory, nodes);
        let levels = nodes
            .iter()
            .zip(bunches.iter())
            .map(|(node, &bunch)| (node - firsts[bunch as usize]) % lengths[bunch as usize]);
        Places { levels: memory.collect(levels), bunches }
    })
}

/// The number of the first node of each bunch.
fn first_nodes(memory: &Memory, bunches: &Bunches) -> Array<u64> {
    let mut next = ROOT;
    memory.collect(bunches.lengths.iter().zip(bunches.counts.iter()).map(|(length, &count)| {
        let first = next;
        next += length * count as u64;
        first
    }))
}
