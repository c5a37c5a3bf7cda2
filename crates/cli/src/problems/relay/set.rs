//! Relay's test set.

use super::Relay;
use crate::problems::set::TestSet;

impl TestSet for Relay {
    /// Thirty tests with the samples, which at 2 s each is all that Hydro allows. They also come
    /// close to Luogu's 100 MB. Only points 8 and 10 have the edges that no sample shows.
    const TESTS: &'static [&'static [&'static str]] = &[
        &["asking", "tall"],
        &["asking", "tall", "wordy"],
        &["asking", "tall", "fork"],
        &["asking", "restless"],
        &["asking", "tall", "fork"],
        &["asking", "tall", "fork"],
        &["asking", "tall", "fork"],
        &["edge-stairs", "tall", "fork"],
        &["tall", "fork", "sweep"],
        &["edge-binary", "tall", "fork"],
    ];
    const SAMPLES: &'static [(usize, &'static str)] =
        &[(7, include_str!("samples/1.in")), (1, include_str!("samples/2.in"))];
}
