//! The online engine: a tree that answers after every operation.
//!
//! The k chains of one operation are a bunch, and a node's depth follows from its bunch and its
//! offset there. Over depth, a bunch adds k to a range and a cut takes 1 from a range. A cut also
//! fells the bunches below it, but each bunch falls only once.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Range, RangeInclusive};
use std::sync::OnceLock;

use crate::census::{Census, Fullest, Run};
use crate::error::Error;
use crate::rules::{self, ROOT};

#[derive(Clone, Copy, Debug)]
struct Bunch {
    /// The node that it hangs from. The root is a bunch of its own, which hangs from 0.
    parent: u64,
    first: u64,
    length: u64,
    count: u64,
    /// The depth of its chains' heads.
    depth: u64,
    standing: bool,
}

impl Bunch {
    fn nodes(&self) -> Range<u64> {
        self.first..self.first + self.length * self.count
    }
}

/// Where a node is: `place` steps below the head of a chain that has `left` nodes now.
struct Spot {
    bunch: Bunch,
    place: u64,
    left: u64,
}

/// A rooted tree that gains bunches of chains, loses subtrees, and counts its nodes by depth.
///
/// Nodes are numbered from 1, the root, whose depth is 0. In the costs, m is the number of
/// operations so far, and log stands for at most 64 steps. Memory is O(m).
#[derive(Clone, Debug)]
pub struct Tree {
    /// By rising first node.
    bunches: Vec<Bunch>,
    newest: u64,
    /// (parent, index) of each standing bunch.
    hanging: BTreeSet<(u64, usize)>,
    /// For the head of each chain that was cut in a standing bunch, the nodes it has left.
    stumps: BTreeMap<u64, u64>,
    /// Taken when first asked for and kept up from then on. It costs more than all the rest, and
    /// a caller who only needs to know which nodes exist never asks.
    census: OnceLock<Census>,
}

impl Default for Tree {
    fn default() -> Self {
        Self::new()
    }
}

impl Tree {
    /// A lone root.
    pub fn new() -> Self {
        let root = Bunch { parent: 0, first: ROOT, length: 1, count: 1, depth: 0, standing: true };
        Self {
            bunches: vec![root],
            newest: ROOT,
            hanging: BTreeSet::new(),
            stumps: BTreeMap::new(),
            census: OnceLock::new(),
        }
    }

    /// Hangs `count` chains of `length` nodes from `node`, and returns the new nodes' numbers.
    /// They run down the first chain, then down the second, and so on.
    ///
    /// Takes O(log) amortised time.
    ///
    /// # Errors
    ///
    /// Fails, changing nothing, if `node` is not on the tree, `length` or `count` is 0, or the
    /// numbers would pass [`MAX_NODES`](crate::MAX_NODES).
    pub fn grow(
        &mut self,
        node: u64,
        length: u64,
        count: u64,
    ) -> Result<RangeInclusive<u64>, Error> {
        let depth = self.depth(node)? + 1;
        let first = self.newest + 1;
        self.newest = rules::newest_after(self.newest, length, count)?;
        self.hanging.insert((node, self.bunches.len()));
        self.bunches.push(Bunch { parent: node, first, length, count, depth, standing: true });
        self.recount(depth..depth + length, count as i64);
        Ok(first..=self.newest)
    }

    /// Removes `node` and everything below it, and returns how many nodes fell.
    ///
    /// Takes O(log) amortised time.
    ///
    /// # Errors
    ///
    /// Fails, changing nothing, if `node` is the root or is not on the tree.
    pub fn cut(&mut self, node: u64) -> Result<u64, Error> {
        if node == ROOT {
            return Err(Error::CutRoot);
        }
        let Spot { bunch, place, left } = self.locate(node)?;
        let head = node - place;
        self.stumps.insert(head, place);
        self.recount(bunch.depth + place..bunch.depth + left, -1);
        let mut fallen = left - place;
        // Ranges of nodes that have fallen, from which bunches may still hang.
        let mut bare = Vec::new();
        bare.push(node..head + left);
        while let Some(nodes) = bare.pop() {
            while let Some(&hung) = self.hanging.range((nodes.start, 0)..(nodes.end, 0)).next() {
                self.hanging.remove(&hung);
                fallen += self.fell(hung.1);
                bare.push(self.bunches[hung.1].nodes());
            }
        }
        Ok(fallen)
    }

    /// The most nodes at one depth, and the shallowest depth that has them.
    ///
    /// Takes O(log) amortised time.
    pub fn fullest(&self) -> Fullest {
        self.census().fullest()
    }

    /// The number of nodes at each depth from 0 to the deepest.
    ///
    /// Takes O(log) amortised time, and O(1) more a run.
    pub fn runs(&self) -> impl Iterator<Item = Run> + '_ {
        self.census().runs()
    }

    /// The highest number given to a node so far: the statement's n.
    pub fn newest(&self) -> u64 {
        self.newest
    }

    /// Whether `node` is on the tree, in O(log) time.
    pub fn contains(&self, node: u64) -> bool {
        self.locate(node).is_ok()
    }

    /// The number of edges between `node` and the root, in O(log) time.
    ///
    /// # Errors
    ///
    /// Fails if `node` is not on the tree.
    pub fn depth(&self, node: u64) -> Result<u64, Error> {
        self.locate(node).map(|spot| spot.bunch.depth + spot.place)
    }

    /// The node above `node`, or `None` for the root, in O(log) time.
    ///
    /// # Errors
    ///
    /// Fails if `node` is not on the tree.
    pub fn parent(&self, node: u64) -> Result<Option<u64>, Error> {
        let Spot { bunch, place, .. } = self.locate(node)?;
        Ok((node != ROOT).then_some(if place == 0 { bunch.parent } else { node - 1 }))
    }

    /// The nodes on the tree, by rising number. The first j take O((j + m) log) time.
    pub fn nodes(&self) -> impl Iterator<Item = u64> + '_ {
        self.bunches.iter().filter(|bunch| bunch.standing).flat_map(move |bunch| {
            let heads = (0..bunch.count).map(move |chain| bunch.first + chain * bunch.length);
            heads.flat_map(move |head| head..head + self.left_on(bunch, head))
        })
    }

    fn census(&self) -> &Census {
        self.census.get_or_init(|| {
            let mut census = Census::new();
            for bunch in self.bunches[1..].iter().filter(|bunch| bunch.standing) {
                let end = bunch.depth + bunch.length;
                census.add(bunch.depth..end, bunch.count as i64);
                for (_, &left) in self.stumps.range(bunch.nodes()) {
                    census.add(bunch.depth + left..end, -1);
                }
            }
            census
        })
    }

    fn recount(&mut self, depths: Range<u64>, change: i64) {
        if let Some(census) = self.census.get_mut() {
            census.add(depths, change);
        }
    }

    fn locate(&self, node: u64) -> Result<Spot, Error> {
        rules::check_numbered(node, self.newest)?;
        let bunch = self.bunches[self.bunches.partition_point(|bunch| bunch.first <= node) - 1];
        let place = (node - bunch.first) % bunch.length;
        let left = if bunch.standing { self.left_on(&bunch, node - place) } else { 0 };
        if place < left { Ok(Spot { bunch, place, left }) } else { Err(Error::WasCut { node }) }
    }

    fn left_on(&self, bunch: &Bunch, head: u64) -> u64 {
        self.stumps.get(&head).copied().unwrap_or(bunch.length)
    }

    /// Removes what is left of one bunch, and returns how many nodes that was.
    fn fell(&mut self, index: usize) -> u64 {
        self.bunches[index].standing = false;
        let bunch = self.bunches[index];
        let (mut whole_chains, mut on_stumps) = (bunch.count, 0);
        while let Some((&head, &left)) = self.stumps.range(bunch.nodes()).next() {
            self.stumps.remove(&head);
            self.recount(bunch.depth..bunch.depth + left, -1);
            (whole_chains, on_stumps) = (whole_chains - 1, on_stumps + left);
        }
        self.recount(bunch.depth..bunch.depth + bunch.length, -(whole_chains as i64));
        whole_chains * bunch.length + on_stumps
    }
}
