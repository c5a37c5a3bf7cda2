//! The test set of a problem.

use super::shape::Generate;

pub trait Pack: Generate {
    /// For each subtask, the shapes of its tests.
    const TESTS: &'static [&'static [&'static str]];
}
