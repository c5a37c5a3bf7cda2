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

/// An index into the bunches. The root is bunch 0 and hangs from none, so 0 also ends a list.
type Index = u32;

const STRIDE: usize = 16;

#[derive(Clone, Copy, Debug)]
struct Bunch {
    /// The node that it hangs from. The root is a bunch of its own, which hangs from 0.
    parent: u64,
    length: u64,
    /// The depth of its chains' heads.
    depth: u64,
    /// A list of the bunches that were hung from it since its latest cut. Most bunches are never
    /// cut, so theirs never have to be sorted.
    newest_child: Index,
    older_sibling: Index,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Whole,
    Cut,
    Fallen,
}

/// Where a node is: `place` steps below the head of a chain that has `left` nodes now.
struct Spot {
    index: usize,
    depth: u64,
    place: u64,
    left: u64,
}

/// A rooted tree that gains bunches of chains, loses subtrees, and counts its nodes by depth.
///
/// Nodes are numbered from 1, the root, whose depth is 0. In the costs, m is the number of
/// operations so far, and log stands for log m. Memory is O(m).
#[derive(Clone, Debug)]
pub struct Tree {
    /// The first node of each bunch, in rising order, and then the next number.
    firsts: Vec<u64>,
    /// Every [`STRIDE`]-th of those: few enough to stay in the cache, where a search starts.
    milestones: Vec<u64>,
    bunches: Vec<Bunch>,
    states: Vec<State>,
    /// How many nodes are on the tree.
    size: u64,
    /// (parent, index) of each standing bunch that is on no list of children.
    hanging: BTreeSet<(u64, Index)>,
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
        Self {
            firsts: vec![ROOT, ROOT + 1],
            milestones: vec![ROOT],
            bunches: vec![Bunch {
                parent: 0,
                length: 1,
                depth: 0,
                newest_child: 0,
                older_sibling: 0,
            }],
            states: vec![State::Whole],
            size: 1,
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
        let Spot { index, depth, .. } = self.locate(node)?;
        let (first, depth) = (self.newest() + 1, depth + 1);
        let last = rules::newest_after(self.newest(), length, count)?;
        let child = self.bunches.len() as Index;
        let older_sibling = std::mem::replace(&mut self.bunches[index].newest_child, child);
        self.bunches.push(Bunch { parent: node, length, depth, newest_child: 0, older_sibling });
        self.milestones.extend((child as usize).is_multiple_of(STRIDE).then_some(first));
        self.firsts.push(last + 1);
        self.states.push(State::Whole);
        self.recount(depth..depth + length, count as i64);
        Ok(first..=last)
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
        let (Spot { index, depth, place, left }, size) = (self.locate(node)?, self.size);
        self.states[index] = State::Cut;
        self.stumps.insert(node - place, place);
        self.recount(depth..depth + left - place, -1);
        while let Some(child) = self.pop_child(index) {
            self.hanging.insert((self.bunches[child as usize].parent, child));
        }
        let mut doomed = Vec::new();
        self.unhang(node..node + left - place, &mut doomed);
        while let Some(index) = doomed.pop() {
            self.fell(index as usize, &mut doomed);
        }
        Ok(size - self.size)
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
        self.firsts[self.bunches.len()] - 1
    }

    /// The number of nodes on the tree, the root included.
    pub fn size(&self) -> u64 {
        self.size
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
        self.locate(node).map(|spot| spot.depth)
    }

    /// The node above `node`, or `None` for the root, in O(log) time.
    ///
    /// # Errors
    ///
    /// Fails if `node` is not on the tree.
    pub fn parent(&self, node: u64) -> Result<Option<u64>, Error> {
        let Spot { index, place, .. } = self.locate(node)?;
        Ok((node != ROOT).then_some(if place == 0 { self.bunches[index].parent } else { node - 1 }))
    }

    /// The nodes on the tree, by rising number. The first j take O((j + m) log) time.
    pub fn nodes(&self) -> impl Iterator<Item = u64> + '_ {
        self.standing().flat_map(move |index| {
            let (first, length) = (self.firsts[index], self.bunches[index].length);
            let heads = (0..self.chains(index)).map(move |chain| first + chain * length);
            heads.flat_map(move |head| head..head + self.left_on(index, head))
        })
    }

    fn standing(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.bunches.len()).filter(|&index| self.states[index] != State::Fallen)
    }

    fn numbers(&self, index: usize) -> Range<u64> {
        self.firsts[index]..self.firsts[index + 1]
    }

    fn chains(&self, index: usize) -> u64 {
        (self.firsts[index + 1] - self.firsts[index]) / self.bunches[index].length
    }

    fn census(&self) -> &Census {
        self.census.get_or_init(|| {
            let mut census = Census::new();
            for index in self.standing().skip(1) {
                let Bunch { depth, length, .. } = self.bunches[index];
                census.add(depth..depth + length, self.chains(index) as i64);
                for (_, &left) in self.stumps.range(self.numbers(index)) {
                    census.add(depth + left..depth + length, -1);
                }
            }
            census
        })
    }

    fn recount(&mut self, depths: Range<u64>, change: i64) {
        self.size = self.size.wrapping_add_signed((depths.end - depths.start) as i64 * change);
        if let Some(census) = self.census.get_mut() {
            census.add(depths, change);
        }
    }

    fn locate(&self, node: u64) -> Result<Spot, Error> {
        rules::check_numbered(node, self.newest())?;
        let start = (self.milestones.partition_point(|&first| first <= node) - 1) * STRIDE;
        let nearby = self.firsts[start + 1..].iter().take(STRIDE - 1);
        let index = start + nearby.filter(|&&first| first <= node).count();
        let place = (node - self.firsts[index]) % self.bunches[index].length;
        let (depth, left) = (self.bunches[index].depth + place, self.left_on(index, node - place));
        if place < left {
            Ok(Spot { index, depth, place, left })
        } else {
            Err(Error::WasCut { node })
        }
    }

    fn left_on(&self, index: usize, head: u64) -> u64 {
        let length = self.bunches[index].length;
        match self.states[index] {
            State::Whole => length,
            State::Cut => self.stumps.get(&head).copied().unwrap_or(length),
            State::Fallen => 0,
        }
    }

    fn pop_child(&mut self, index: usize) -> Option<Index> {
        let child = self.bunches[index].newest_child;
        self.bunches[index].newest_child = self.bunches[child as usize].older_sibling;
        (child != 0).then_some(child)
    }

    /// Moves the bunches that hang from `nodes` out of `hanging`, and into `doomed`.
    fn unhang(&mut self, nodes: Range<u64>, doomed: &mut Vec<Index>) {
        while let Some(&hung) = self.hanging.range((nodes.start, 0)..(nodes.end, 0)).next() {
            self.hanging.remove(&hung);
            doomed.push(hung.1);
        }
    }

    /// Removes what is left of one bunch, and adds those that hang from it to `doomed`.
    fn fell(&mut self, index: usize, doomed: &mut Vec<Index>) {
        let (Bunch { depth, length, .. }, mut whole_chains) =
            (self.bunches[index], self.chains(index));
        doomed.extend(std::iter::from_fn(|| self.pop_child(index)));
        if std::mem::replace(&mut self.states[index], State::Fallen) == State::Cut {
            self.unhang(self.numbers(index), doomed);
            while let Some((&head, &left)) = self.stumps.range(self.numbers(index)).next() {
                self.stumps.remove(&head);
                self.recount(depth..depth + left, -1);
                whole_chains -= 1;
            }
        }
        self.recount(depth..depth + length, -(whole_chains as i64));
    }
}
