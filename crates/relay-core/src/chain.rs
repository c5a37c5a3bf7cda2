//! The strengths on a chain.
//!
//! A path takes the top of each chain that it crosses, and mostly just a few runners. So a chain's
//! first seven, its tip, are kept in one vector, at a cost that does not depend on what is below.
//! The rest, its body, are a stack whose first value is the deepest runner's. Once a path has
//! entered the body from another chain, [`Segments`] are laid over it.
//!
//! ```text
//! parent ── 1 2 3 4 5 6 7 ── 8 9 10 ...
//!           tip              body
//! ```

use crate::lanes::{Edge, Lanes, Scaling};
use crate::runs::Runs;
use crate::segments::{Places, Segments};
use crate::stacks::{Piece, Stack, Stacks};

/// The number of runners in a tip.
const TIP: u32 = 7;

/// It fills one cache line. Places count from its top runner at 0.
#[derive(Clone, Debug, Default)]
#[repr(C, align(64))]
pub(crate) struct Chain {
    /// Lane i is the sum of the first i runners.
    tip: [u32; TIP as usize + 1],
    body: Stack,
    /// Their places count from the top of the body.
    segments: Option<Box<Segments>>,
    length: u32,
}

impl Chain {
    /// Puts a runner of that `strength` on top of a chain that no path has crossed.
    #[inline(always)]
    pub(crate) fn push(&mut self, runs: &mut Runs, strength: u32) {
        let (p, sums) = (runs.stacks.p, self.tip);
        self.tip[1..].iter_mut().zip(sums).for_each(|(new, old)| *new = p.add(old, strength));
        if self.length >= TIP {
            runs.push(&mut self.body, p.subtract(sums[TIP as usize], sums[TIP as usize - 1]));
        }
        self.length += 1;
    }

    /// A number that is congruent to the sum of the runners at `places`.
    #[inline(always)]
    pub(crate) fn sum(&self, stacks: &Stacks, places: Places) -> u64 {
        let skipped = self.edge(places.0).offset(stacks.p);
        if places.1 <= TIP {
            return u64::from(self.tip[places.1 as usize] + skipped);
        }
        let places = in_body(places);
        let body = match &self.segments {
            Some(segments) => segments.sum(places, &stored(stacks, self.body), stacks.p),
            None => sum(stacks, self.body, places),
        };
        u64::from(self.tip[TIP as usize] + skipped) + body
    }

    #[inline(always)]
    pub(crate) fn scale(
        &mut self,
        lanes: impl Lanes,
        stacks: &mut Stacks,
        places: Places,
        by: Scaling,
    ) {
        if let Some(piece) = self.scale_at_once(lanes, stacks, places, by) {
            stacks.scale(lanes, piece, by);
        }
    }

    /// Multiplies the first `count` runners of a chain that will grow no more. If another chain
    /// hangs from the last of them, it `is_joint`, and other paths are likely to enter there too.
    #[inline(always)]
    pub(crate) fn scale_top(
        &mut self,
        lanes: impl Lanes,
        stacks: &mut Stacks,
        (count, is_joint): (u32, bool),
        by: Scaling,
    ) {
        let Some(piece) = self.scale_at_once(lanes, stacks, (0, count), by) else { return };
        stacks.scale_to_end(lanes, piece, by);
        if is_joint && self.segments.as_ref().is_none_or(|it| it.has_room()) {
            let segments = self.segments.get_or_insert_default();
            segments.cut(count - TIP, &stored(stacks, self.body), by.p);
        }
    }

    /// Multiplies `places` in the tip and the segments, and returns what is left for the stack.
    #[inline(always)]
    fn scale_at_once(
        &mut self,
        lanes: impl Lanes,
        stacks: &Stacks,
        places: Places,
        by: Scaling,
    ) -> Option<Piece> {
        let (start, end) = (self.edge(places.0), self.edge(places.1));
        lanes.scale_sums(&mut self.tip, start, end, by);
        if places.1 <= TIP {
            return None;
        }
        let (places, stored) = (in_body(places), stored(stacks, self.body));
        let is_done = match &mut self.segments {
            Some(segments) => segments.scale(lanes, places, &stored, by),
            None => false,
        };
        (!is_done).then_some(piece(self.body, places))
    }

    /// Where `place` falls in the tip.
    #[inline(always)]
    fn edge(&self, place: u32) -> Edge {
        let lane = place.min(TIP) as usize;
        if place == 0 { Edge::BEFORE } else { Edge::at(lane, self.tip[lane]) }
    }
}

fn in_body(places: Places) -> Places {
    (places.0.saturating_sub(TIP), places.1 - TIP)
}

/// The slots of `places` in a `body`.
fn piece(body: Stack, places: Places) -> Piece {
    let (from, to) = (body.end() - places.1 as usize, body.end() - places.0 as usize);
    Piece { from, to, height: body.height_above(from) }
}

#[inline(always)]
fn sum(stacks: &Stacks, body: Stack, places: Places) -> u64 {
    let piece = piece(body, places);
    // Two levels serve nearly every chain, and a constant spares a loop that would mispredict.
    match body.height_above(body.base as usize) {
        ..=2 => stacks.sum(Piece { height: 2, ..piece }),
        height => stacks.sum(Piece { height, ..piece }),
    }
}

/// [`sum`] for the segments, which need it too seldom to inline it.
fn stored(stacks: &Stacks, body: Stack) -> impl Fn(Places) -> u64 + '_ {
    #[inline(never)]
    move |places| sum(stacks, body, places)
}
