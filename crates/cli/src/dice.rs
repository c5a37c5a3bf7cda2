//! Seeded random numbers that are the same on every platform. That is why no float or `usize` is ever
//! drawn.

use std::hash::{BuildHasher, RandomState};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::errors::Notice;
use crate::streams::eprint;

pub struct Dice(Pcg64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::seed_from_u64(seed))
    }

    /// A number from `low` to `high`, both included.
    pub fn between(&mut self, low: u64, high: u64) -> u64 {
        self.0.random_range(low..=high)
    }

    pub fn between32(&mut self, low: u32, high: u32) -> u32 {
        self.0.random_range(low..=high)
    }

    /// True `times` times in `out_of`.
    pub fn chance(&mut self, times: u64, out_of: u64) -> bool {
        self.between(1, out_of) <= times
    }

    /// A number from 1 to `most`: a power of two, a neighbour of one, or `most` itself.
    pub fn near_a_power_of_two(&mut self, most: u64) -> u64 {
        let power = 1_u64 << self.between(0, u64::from(most.ilog2()) + 1);
        (power - 1 + self.between(0, 2)).clamp(1, most)
    }

    /// An index into a list of `length` items, which must not be 0.
    pub fn index(&mut self, length: usize) -> usize {
        self.between(0, length as u64 - 1) as usize
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.index(items.len())]
    }

    /// The numbers below `count`, in random order.
    pub fn shuffled(&mut self, count: u64) -> Vec<u64> {
        let mut numbers: Vec<u64> = (0..count).collect();
        for last in 1..numbers.len() {
            numbers.swap(last, self.index(last + 1));
        }
        numbers
    }

    /// A seed for other dice.
    pub fn seed(&mut self) -> u64 {
        self.0.random()
    }
}

pub fn random_seed() -> u64 {
    RandomState::new().hash_one(()) >> 32
}

/// The user's seed, or else a new one, which is reported so that the run can be repeated.
pub fn seed_or_random(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| {
        let seed = random_seed();
        eprint(Notice::Seed(seed));
        seed
    })
}
