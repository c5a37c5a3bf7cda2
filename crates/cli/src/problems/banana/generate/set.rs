//! Banana's test set.

/// With the samples, 49 tests: a problem on Hydro holds fewer than 100 files.
#[rustfmt::skip]
pub const TESTS: &[&[&str]] = &[
    &["borders", "medley", "tower", "nested", "wide", "pruned"],
    &["borders", "medley", "tower", "nested", "wide", "pruned", "recount", "blanket"],
    &["borders", "scatter", "brim", "tower", "nested", "wide", "star", "blanket", "survey"],
    &["borders", "medley", "nested", "wide", "pruned", "star", "recount", "blanket", "survey"],
    &["borders", "medley", "scatter", "shave", "comb", "tower", "nested", "wide", "pruned", "star",
      "recount", "blanket", "survey"],
];
pub const SAMPLES: &[(usize, &str)] = &[
    (1, include_str!("../../../../samples/banana-1.in")),
    (5, include_str!("../../../../samples/banana-2.in")),
    (2, include_str!("../../../../samples/banana-3.in")),
    (5, include_str!("../../../../samples/banana-4.in")),
];
