//! Room for the stacks of all the chains, in one wide tree.
//!
//! Each stack lives in a run of 2ᵏ slots. One that fills its run moves to a run twice as long, and
//! leaves the old one to the next stack of that size.

use crate::modulus::Modulus;
use crate::tree::{Stack, WideTree};

/// A stack starts in a run of 2² slots.
const FIRST_POWER: u32 = 2;

#[derive(Clone, Debug)]
pub(super) struct Pool {
    pub(super) tree: WideTree,
    /// For each k, the starts of the unused runs of 2ᵏ slots.
    free: [Vec<u32>; 32],
    /// Where the slots that were never in a run begin.
    slots: u32,
}

impl Pool {
    pub(super) fn new(p: Modulus, expected_slots: usize) -> Self {
        Self { tree: WideTree::new(p, expected_slots), free: Default::default(), slots: 0 }
    }

    /// Appends `value`, in O(1) amortised time. An empty stack has no run yet.
    #[inline]
    pub(super) fn push(&mut self, stack: &mut Stack, value: u32) {
        // A stack takes one slot more than it has values.
        let slots = stack.len + 1;
        if stack.len == 0 {
            stack.base = self.allocate(FIRST_POWER);
        } else if slots.is_power_of_two() && slots.ilog2() >= FIRST_POWER {
            let base = self.allocate(slots.ilog2() + 1);
            self.tree.relocate(*stack, base);
            self.free[slots.ilog2() as usize].push(std::mem::replace(&mut stack.base, base));
        }
        self.tree.push(*stack, value);
        stack.len += 1;
    }

    /// Finds an unused, aligned run of 2^`power` slots.
    fn allocate(&mut self, power: u32) -> u32 {
        self.free[power as usize].pop().unwrap_or_else(|| {
            let mut base = self.slots;
            // What alignment skips is kept for shorter stacks.
            while base.trailing_zeros() < power {
                self.free[base.trailing_zeros() as usize].push(base);
                base += 1 << base.trailing_zeros();
            }
            self.slots = base + (1 << power);
            self.tree.extend_to(self.slots as usize);
            base
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg_attr(miri, ignore = "too long for Miri")]
    fn the_runs_that_a_stack_outgrows_are_used_again() {
        let mut pool = Pool::new(Modulus::new(7), 0);
        for _ in 0..100 {
            let mut stack = Stack::default();
            (0..63).for_each(|_| pool.push(&mut stack, 1));
        }
        // Each keeps 64 slots, and all of them pass through the same shorter runs.
        assert_eq!(pool.slots, 101 * 64);
    }
}
