//! Banana's test set.

use super::Banana;
use crate::problems::set::TestSet;

impl TestSet for Banana {
    const TESTS: &'static [&'static [&'static str]] = &[
        &["small", "recut", "heads", "brim"],
        &["random", "stumps", "hubs", "avalanche"],
        &["no-cuts", "thin", "deep"],
        &["leaves", "avalanche", "hubs", "brim"],
        &["recut", "avalanche", "shave", "comb", "brim"],
    ];
    const SAMPLES: &'static [(usize, &'static str)] = &[
        (1, include_str!("samples/1.in")),
        (5, include_str!("samples/2.in")),
        (2, include_str!("samples/3.in")),
        (5, include_str!("samples/4.in")),
    ];
}
