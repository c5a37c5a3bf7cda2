//! Writes a banana log that is legal by construction, by asking a tree which nodes exist.

use banana_core::Tree;
use banana_core::log::Event;

use crate::contract::{Log, Problem};
use crate::dice::Dice;
use crate::problems::Banana;
use crate::problems::banana::statement::Rules;

/// From this many events on, a log may start with a small bunch that is never cut, so that
/// the tree is never cut down to nothing. Shorter logs may be, which is an edge of its own.
const LASTING_BUNCH_FROM: u32 = 12;

/// How a node is chosen.
#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    Anywhere,
    /// In the newest bunch.
    Newest,
    /// At or above the node from which some bunch hangs.
    Bearing,
    Head,
    /// Above an earlier cut, on its chain.
    AboveCut,
    /// Just above an earlier cut.
    Stump,
    /// One of a few nodes that are chosen again and again.
    Hub,
}

#[derive(Clone, Copy)]
struct Bunch {
    parent: Spot,
    first: u64,
    length: u64,
    count: u64,
}

/// A node and the head of its chain.
#[derive(Clone, Copy)]
struct Spot {
    head: u64,
    node: u64,
}

const ROOT: Spot = Spot { head: 1, node: 1 };

/// Once only the closing query has room, it ignores further events, so a plan need not count.
pub struct Builder {
    pub dice: Dice,
    pub rules: Rules,
    length: u32,
    events: Vec<Event>,
    tree: Tree,
    /// The nodes up to this one are never cut.
    protected: u64,
    /// The bunches to choose from. One leaves when it is found to have fallen.
    pool: Vec<Bunch>,
    /// Earlier cuts that may have left a stump.
    cuts: Vec<Spot>,
    hubs: [u64; 3],
    /// The latest node chosen.
    chosen: Spot,
}

impl Builder {
    pub fn new(rules: Rules, length: u32, dice: Dice) -> Self {
        Self {
            dice,
            rules,
            length,
            events: Vec::new(),
            tree: Tree::new(),
            protected: 1,
            pool: vec![Bunch { parent: ROOT, first: 1, length: 1, count: 1 }],
            cuts: Vec::new(),
            hubs: [0; 3],
            chosen: ROOT,
        }
    }

    /// Starts the log with a bunch that is never cut, if it is long enough for one.
    pub fn grow_a_lasting_bunch(&mut self) {
        if self.length >= LASTING_BUNCH_FROM {
            self.grow(1, 1, 2);
            self.protected = self.tree.newest();
        }
    }

    /// How many more events fit before the closing query.
    pub fn room(&self) -> u64 {
        u64::from(self.length) - 1 - self.events.len() as u64
    }

    /// How many more nodes may be added.
    pub fn budget(&self) -> u64 {
        self.rules.most_nodes - self.tree.newest()
    }

    pub fn newest(&self) -> u64 {
        self.tree.newest()
    }

    pub fn contains(&self, node: u64) -> bool {
        self.tree.contains(node)
    }

    /// Hangs a bunch, made smaller if the budget demands it. Returns its first node's number.
    pub fn grow(&mut self, node: u64, length: u64, count: u64) -> u64 {
        let first = self.tree.newest() + 1;
        let length = if self.rules.chains { length.min(self.budget()) } else { 1 };
        let count = count.min(self.budget() / length.max(1));
        if self.push(Event::Grow { node, length, count }) {
            self.pool.push(Bunch { parent: self.spot(node), first, length, count });
        }
        first
    }

    pub fn cut(&mut self, node: u64) {
        if node <= self.protected || !self.rules.cuts {
            self.query();
        } else if self.push(Event::Cut { node }) && self.spot(node).head < node {
            self.cuts.push(self.spot(node));
        }
    }

    pub fn query(&mut self) {
        self.push(Event::Query);
    }

    pub fn finish(mut self) -> Log<Banana> {
        self.events.resize(self.length as usize, Event::Query);
        Log { settings: (), events: self.events }
    }

    /// A node that is on the tree. Where `aim` finds none, any will do.
    pub fn choose(&mut self, aim: Aim) -> u64 {
        let aimed = match aim {
            Aim::Anywhere | Aim::Head => None,
            Aim::Newest => Some(self.among_newest(1)),
            Aim::Bearing => {
                let Spot { head, node } = self.dice.pick(&self.pool).parent;
                self.on_chain(head, node)
            }
            Aim::AboveCut | Aim::Stump => self.on_stump(aim == Aim::Stump),
            Aim::Hub => return self.hub(),
        };
        self.chosen = aimed.unwrap_or_else(|| self.among_newest(usize::MAX));
        if aim == Aim::Head {
            self.chosen.node = self.chosen.head;
        }
        self.chosen.node
    }

    /// The head is known only for a node that was just chosen. Any other counts as its own.
    fn spot(&self, node: u64) -> Spot {
        if self.chosen.node == node { self.chosen } else { Spot { head: node, node } }
    }

    fn among_newest(&mut self, bunches: usize) -> Spot {
        loop {
            let slot = self.pool.len() - 1 - self.dice.index(bunches.min(self.pool.len()));
            let Bunch { first, length, count, .. } = self.pool[slot];
            let head = first + self.dice.between(0, count - 1) * length;
            match self.on_chain(head, head + length - 1) {
                Some(spot) => return spot,
                None => self.pool.swap_remove(slot),
            };
        }
    }

    fn on_stump(&mut self, at_its_end: bool) -> Option<Spot> {
        let slot = (!self.cuts.is_empty()).then(|| self.dice.index(self.cuts.len()))?;
        let Spot { head, node } = self.cuts[slot];
        if !self.tree.contains(node - 1) {
            self.cuts.swap_remove(slot);
            return None;
        }
        if at_its_end { Some(Spot { head, node: node - 1 }) } else { self.on_chain(head, node - 1) }
    }

    fn hub(&mut self) -> u64 {
        let slot = self.dice.index(self.hubs.len());
        // Hubs move now and then, or they would all stay where the tree began.
        if !self.tree.contains(self.hubs[slot]) || self.dice.chance(5, self.length.into()) {
            self.hubs[slot] = self.choose(Aim::Anywhere);
        }
        self.hubs[slot]
    }

    /// A node from `head` to `last` on one chain, unless the whole chain has fallen.
    fn on_chain(&mut self, head: u64, mut last: u64) -> Option<Spot> {
        loop {
            let node = self.dice.between(head, last);
            if self.tree.contains(node) {
                return Some(Spot { head, node });
            }
            last = self.tree.contains(head).then(|| node - 1)?;
        }
    }

    /// Appends `event` and returns true, or a query in its place if the tree refuses it.
    fn push(&mut self, event: Event) -> bool {
        if self.room() == 0 {
            return false;
        }
        let taken = Banana::check(event, &mut self.tree).is_ok();
        self.events.push(if taken { event } else { Event::Query });
        taken
    }
}
