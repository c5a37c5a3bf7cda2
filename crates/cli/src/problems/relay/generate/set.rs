//! Relay's test set.

/// Thirty tests with the samples, which at 2 s each is all that Hydro allows. They also come
/// close to Luogu's 100 MB. Only points 8 and 10 have the edges that no sample shows.
pub const TESTS: &[&[&str]] = &[
    &["most-answers", "tall"],
    &["most-answers", "tall", "longest-input"],
    &["stairs", "tall", "long-climbs"],
    &["most-answers", "churn"],
    &["most-answers", "tall", "long-climbs"],
    &["most-answers", "tall", "long-climbs"],
    &["stairs", "tall", "dropped-products"],
    &["stairs-modulo-2", "tall", "dropped-products"],
    &["stairs", "tall", "dropped-products"],
    &["stairs-edge-values", "tall", "dropped-products"],
];
pub const SAMPLES: &[(usize, &str)] = &[
    (7, include_str!("../../../../samples/relay-1.in")),
    (1, include_str!("../../../../samples/relay-2.in")),
];
