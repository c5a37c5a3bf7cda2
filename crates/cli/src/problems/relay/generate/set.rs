//! Relay's test set.

/// Thirty tests with the samples, which at 2 s each is all that Hydro allows. They also come
/// close to Luogu's 100 MB. Only points 8 and 10 have the edges that no sample shows.
pub const TESTS: &[&[&str]] = &[
    &["asking", "tall"],
    &["asking", "tall-order", "products"],
    &["asking", "tall-order", "climb"],
    &["asking", "restless"],
    &["asking", "tall-order", "climb"],
    &["asking", "tall-order", "climb"],
    &["asking", "tall-order", "grind"],
    &["edge-stairs", "tall-order", "grind"],
    &["asking", "tall-order", "grind"],
    &["edge-asking", "tall-order", "grind"],
];
pub const SAMPLES: &[(usize, &str)] = &[
    (7, include_str!("../../../../samples/relay-1.in")),
    (1, include_str!("../../../../samples/relay-2.in")),
];
