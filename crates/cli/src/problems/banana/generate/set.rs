//! Banana's test set.

/// With the samples, within the sixty tests of 1 s that Hydro allows.
#[rustfmt::skip]
pub const TESTS: &[&[&str]] = &[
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
pub const SAMPLES: &[(usize, &str)] = &[
    (1, include_str!("../../../../samples/banana-1.in")),
    (5, include_str!("../../../../samples/banana-2.in")),
    (2, include_str!("../../../../samples/banana-3.in")),
    (5, include_str!("../../../../samples/banana-4.in")),
];
