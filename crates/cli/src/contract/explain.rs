//! The trait through which `explain` describes and draws a problem's log.

use std::fmt::Display;

use super::Problem;
use crate::drawing::Picture;

/// Lists are cut short at about this many characters.
pub const LIST_WIDTH: usize = 72;
/// A summary's list has a line for each item, which starts with this, and is cut short later.
pub const ITEM: &str = "\n    ";
pub const SUMMARY_WIDTH: usize = 1000;

pub trait Explain: Problem {
    /// One thing that is told of a log, or written in its picture.
    type Fact: Display;

    /// What the header means, and how to read the rest.
    fn preface(settings: Self::Settings) -> Self::Fact;

    /// Carries out a plain event, and tells what it does. Fails as `apply` would.
    fn narrate(
        event: Self::Event,
        state: &mut Self::State,
        settings: Self::Settings,
    ) -> Result<Vec<Self::Fact>, Self::Error>;

    /// What `--at` tells of the state beyond that.
    fn summary(state: &Self::State) -> Vec<Self::Fact>;

    /// The tree of the `state` that `events` led to, unless it takes too many boxes.
    fn picture(events: &[Self::Event], state: &Self::State) -> Option<Picture>;
}
