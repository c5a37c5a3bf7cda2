//! Relay's test set.

use super::Relay;
use crate::problems::set::TestSet;

impl TestSet for Relay {
    /// `multiples` also has x and y above p. `refill` is small enough for a naive program to pass.
    const TESTS: &'static [&'static [&'static str]] = &[
        &["refill"],
        &["multiples"],
        &["tiny-modulus"],
        &["same-day"],
        &["zero-factors"],
        &["even-modulus"],
        &["binary-long"],
        &["composite-modulus"],
        &["stairs"],
        &["huge-modulus"],
    ];
    const SAMPLES: &'static [(usize, &'static str)] =
        &[(7, include_str!("samples/1.in")), (1, include_str!("samples/2.in"))];
}
