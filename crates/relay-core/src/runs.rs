//! Room for many stacks that only grow. One that fills its run of slots moves to a run twice as
//! long, and leaves the old one to the next stack of that size.

use crate::modulus::Modulus;
use crate::stacks::{Stack, Stacks};

/// A stack starts in a run of 2² slots.
const FIRST_ORDER: u32 = 2;

#[derive(Clone, Debug)]
pub(crate) struct Runs {
    pub(crate) stacks: Stacks,
    /// By order k, the starts of the unused runs of 2ᵏ slots.
    free: [Vec<u32>; 32],
    /// Where the slots that were never in a run begin.
    slots: u32,
}

impl Runs {
    pub(crate) fn new(p: Modulus, expected_slots: usize) -> Self {
        Self { stacks: Stacks::new(p, expected_slots), free: Default::default(), slots: 0 }
    }

    /// Appends `value`, in O(1) amortised time. An empty stack has no run yet.
    #[inline]
    pub(crate) fn push(&mut self, stack: &mut Stack, value: u32) {
        let slots = stack.len + 1;
        if stack.len == 0 {
            stack.base = self.allocate(FIRST_ORDER);
        } else if slots.is_power_of_two() && slots.ilog2() >= FIRST_ORDER {
            let base = self.allocate(slots.ilog2() + 1);
            self.stacks.relocate(*stack, base);
            self.free[slots.ilog2() as usize].push(std::mem::replace(&mut stack.base, base));
        }
        self.stacks.push(*stack, value);
        stack.len += 1;
    }

    /// Finds an unused, aligned run of 2^`order` slots.
    fn allocate(&mut self, order: u32) -> u32 {
        self.free[order as usize].pop().unwrap_or_else(|| {
            let mut base = self.slots;
            // What alignment skips is kept for shorter stacks.
            while base.trailing_zeros() < order {
                self.free[base.trailing_zeros() as usize].push(base);
                base += 1 << base.trailing_zeros();
            }
            self.slots = base + (1 << order);
            self.stacks.extend_to(self.slots as usize);
            base
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_runs_that_a_stack_outgrows_are_used_again() {
        let mut runs = Runs::new(Modulus::new(7), 0);
        for _ in 0..100 {
            let mut stack = Stack::default();
            (0..63).for_each(|_| runs.push(&mut stack, 1));
        }
        // Each keeps 64 slots, and all of them pass through the same shorter runs.
        assert_eq!(runs.slots, 101 * 64);
    }
}
