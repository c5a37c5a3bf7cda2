//! Finds which bunch a node is in, and how far down its chain.

use super::memory::{Array, Memory};
use super::prefetch::{looking_ahead, prefetch};
use super::search::Ranker;
use crate::rules::ROOT;

/// The numbers that the bunches gave to their nodes. Every node that it is asked about must have one.
pub(super) struct Numbering<'a> {
    /// The number of the first node of each bunch.
    firsts: Array<u64>,
    lengths: &'a [u64],
}

impl<'a> Numbering<'a> {
    pub(super) fn new(memory: &Memory, lengths: &'a [u64], counts: &[i64]) -> Self {
        let mut next = ROOT;
        let firsts = memory.collect(lengths.iter().zip(counts).map(|(length, &count)| {
            let first = next;
            next += length * count as u64;
            first
        }));
        Self { firsts, lengths }
    }

    /// For each of the `lists` of nodes, the index of each node's bunch.
    pub(super) fn bunches(&self, memory: &Memory, lists: [&[u64]; 2]) -> [Array<u32>; 2] {
        // A node's bunch has as its index the number of bunches, the root aside, that start by then.
        let ranker = Ranker::new(memory, &self.firsts[1..]);
        lists.map(|nodes| ranker.count_up_to(memory, nodes))
    }

    /// Replaces each of the `nodes`, which are in those `bunches`, by its *level*: how many nodes of its
    /// chain are above it.
    pub(super) fn levels(&self, mut nodes: Array<u64>, bunches: &[u32]) -> Array<u64> {
        let (firsts, lengths) = (&self.firsts[..], &self.lengths[..self.firsts.len()]);
        let bunches = looking_ahead(bunches, |&later| {
            prefetch(firsts, later as usize);
            prefetch(lengths, later as usize);
        });
        for (node, &bunch) in nodes.iter_mut().zip(bunches) {
            *node = (*node - firsts[bunch as usize]) % lengths[bunch as usize];
        }
        nodes
    }
}
