//! Banana's test set.

use super::Banana;
use crate::problems::set::TestSet;

impl TestSet for Banana {
    /// With the samples, within the sixty tests of 1 s that Hydro allows.
    #[rustfmt::skip]
    const TESTS: &'static [&'static [&'static str]] = &[
        &["borders", "small", "recut", "heads", "brim", "tower", "nested", "wide", "pruned"],
        &["borders", "random", "stumps", "hubs", "avalanche", "tower", "nested", "wide", "pruned",
          "recount"],
        &["borders", "thin", "deep", "brim", "tower", "nested", "wide", "star", "recount",
          "survey"],
        &["borders", "leaves", "avalanche", "brim", "nested", "wide", "pruned", "star", "recount",
          "survey"],
        &["borders", "recut", "stumps", "avalanche", "shave", "comb", "brim", "tower", "nested",
          "wide", "pruned", "star", "recount", "survey"],
    ];
    const SAMPLES: &'static [(usize, &'static str)] = &[
        (1, include_str!("samples/1.in")),
        (5, include_str!("samples/2.in")),
        (2, include_str!("samples/3.in")),
        (5, include_str!("samples/4.in")),
    ];
}
