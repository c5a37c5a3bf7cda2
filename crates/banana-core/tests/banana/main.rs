//! The tree against the model where that can run, and the two engines against each other beyond.

mod engines;
mod model;
mod tree;

use proptest::test_runner::{Config, RngAlgorithm, RngSeed};

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_algorithm: RngAlgorithm::XorShift,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// What the batch engine prints, and its error.
fn batch(text: &str) -> (String, Option<String>) {
    let mut output = Vec::new();
    let error = banana_core::solve(text.as_bytes(), &mut output).err();
    (String::from_utf8(output).unwrap(), error.map(|error| error.to_string()))
}
