//! A short cut for a chain whose ranges keep ending at the same few places.
//!
//! The chain is cut into segments at up to seven such places, and each segment gets a sum and a
//! pending factor. A range from one cut to another is then one vector operation, however long it is.
//! That is what makes a link-cut tree fast on a path that is used again and again, without its cost on
//! the others. Any other range still goes to the tree, and corrects the sums here.
//!
//! ```text
//! stored    5  1 | 2  4  1 | 7 ...      the true strengths are 15 3 2 4 1 7 ...
//! cuts      0      2         5
//! sums      0      18        25
//! factors   3      1         1
//! ```

use crate::modulus::Modulus;
use crate::simd::{Boundary, Portable, Scaling, Simd, between};

/// The number of cuts, the one at place 0 included.
const CUTS: usize = 8;
/// Stands for a cut that has not been made. It is past every place, as a signed number too.
const UNUSED: u32 = i32::MAX as u32;

/// The first place of a range, and the one after its last.
pub(super) type Places = (u32, u32);
/// Gives a number that is congruent to what the tree stores for any places.
type Stored<'a> = &'a dyn Fn(Places) -> u64;

/// Each array has an entry for each segment.
#[derive(Clone, Debug)]
#[repr(align(32))]
pub(super) struct Segments {
    /// Where it starts, rising from 0. The last segment has no end.
    cuts: [u32; CUTS],
    /// The true sum of everything before it.
    sums: [u32; CUTS],
    /// What its stored strengths have yet to be multiplied by.
    factors: [u32; CUTS],
}

impl Default for Segments {
    fn default() -> Self {
        let cuts = std::array::from_fn(|index| if index == 0 { 0 } else { UNUSED });
        Self { cuts, sums: [0; CUTS], factors: [1; CUTS] }
    }
}

impl Segments {
    /// A number that is congruent to the true sum of `places`.
    #[inline(always)]
    pub(super) fn sum(&self, simd: impl Simd, places: Places, stored: Stored, p: Modulus) -> u64 {
        let (start, _) = self.find(simd, places.0, stored, p);
        let (end, _) = self.find(simd, places.1, stored, p);
        u64::from(end.prefix + start.offset(p))
    }

    /// Multiplies `places` and returns true, if there is a cut at both of their ends. Otherwise it
    /// only updates the sums, and the caller must multiply what is stored.
    #[inline(always)]
    pub(super) fn scale(
        &mut self,
        simd: impl Simd,
        places: Places,
        stored: Stored,
        by: Scaling,
    ) -> bool {
        // A path that is repeated by itself cuts each chain once, and then needs no vectors.
        if self.is_the_only_segment(places) {
            self.sums[1] = by.p.multiply(self.sums[1], by.factor);
            self.factors[0] = by.p.multiply(self.factors[0], by.factor);
            return true;
        }
        let (start, first_segment) = self.find(simd, places.0, stored, by.p);
        let (end, segment_after) = self.find(simd, places.1, stored, by.p);
        simd.scale_sums(&mut self.sums, start, end, by);
        let (Some(from), Some(to)) = (first_segment, segment_after) else { return false };
        simd.multiply(&mut self.factors, &between(from, to), by);
        true
    }

    /// Makes a cut at `place`, unless there is one already or there is no room for it.
    pub(super) fn cut(&mut self, place: u32, stored: Stored, p: Modulus) {
        if self.cuts[CUTS - 1] != UNUSED {
            return;
        }
        let (Boundary { lane, prefix }, None) = self.find(Portable, place, stored, p) else {
            return;
        };
        // The segment that is cut in two leaves its factor to both halves.
        for row in [&mut self.cuts, &mut self.sums, &mut self.factors] {
            row.copy_within(lane - 1..CUTS - 1, lane);
        }
        (self.cuts[lane], self.sums[lane]) = (place, prefix);
    }

    /// The places of each segment that has an end, and what they have yet to be multiplied by.
    pub(super) fn pending_factors(&self) -> impl Iterator<Item = (Places, u32)> + '_ {
        let ends = (1..CUTS).take_while(|&end| self.cuts[end] != UNUSED);
        ends.map(|end| ((self.cuts[end - 1], self.cuts[end]), self.factors[end - 1]))
    }

    /// Whether `places` are the first segment, and no other has an end. It takes one branch.
    #[inline(always)]
    fn is_the_only_segment(&self, places: Places) -> bool {
        places.0 | (places.1 ^ self.cuts[1]) | (self.cuts[2] ^ UNUSED) == 0
    }

    /// Where `place` falls among the sums, and the segment that starts there, if one does.
    #[inline(always)]
    fn find(
        &self,
        simd: impl Simd,
        place: u32,
        stored: Stored,
        p: Modulus,
    ) -> (Boundary, Option<usize>) {
        if place == 0 {
            return (Boundary::BEFORE, Some(0));
        }
        // The remainder changes nothing, but spares the checks of this index.
        let segment = (simd.count_up_to(&self.cuts, place) - 1) % CUTS;
        let (cut, sum) = (self.cuts[segment], self.sums[segment]);
        if cut == place {
            return (Boundary::at(segment, sum), Some(segment));
        }
        let within = u64::from(p.loose(stored((cut, place)))) * u64::from(self.factors[segment]);
        (Boundary::at(segment, p.loose(within + u64::from(sum))), None)
    }
}
