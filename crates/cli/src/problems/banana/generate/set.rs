//! Banana's test set.

/// With the samples, 47 tests. A problem on Hydro holds fewer than 100 files, and these leave room
/// for the configuration and a few attachments.
#[rustfmt::skip]
pub const TESTS: &[&[&str]] = &[
    &["powers-of-two", "all-rules", "long-chain", "nested", "most-answers"],
    &["powers-of-two", "all-rules", "long-chain", "nested", "most-answers", "most-cuts",
      "siblings-cut", "changing-answer"],
    &["powers-of-two", "scattered-chains", "node-limit", "long-chain", "nested", "most-answers",
      "star", "changing-answer", "many-depths"],
    &["powers-of-two", "all-rules", "nested", "most-answers", "most-cuts", "star", "siblings-cut",
      "changing-answer", "many-depths"],
    &["powers-of-two", "all-rules", "scattered-chains", "chain-cut-back", "siblings-cut",
      "long-chain", "nested", "most-answers", "most-cuts", "star", "changing-answer", "many-depths"],
];
pub const SAMPLES: &[(usize, &str)] = &[
    (1, include_str!("../../../../samples/banana-1.in")),
    (5, include_str!("../../../../samples/banana-2.in")),
    (2, include_str!("../../../../samples/banana-3.in")),
    (5, include_str!("../../../../samples/banana-4.in")),
];
