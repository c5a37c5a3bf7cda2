//! What a problem offers to tell and draw a log.

use super::problem::{Log, Problem};
use crate::support::picture::Picture;

/// Lists are cut short at about this many characters.
pub const LIST_WIDTH: usize = 72;
/// A summary's list has a line for each item, which starts with this, and is cut short later.
pub const ITEM: &str = "\n    ";
pub const SUMMARY_WIDTH: usize = 1000;

pub trait Explain: Problem {
    /// What the header means, and how to read the rest.
    fn preface(settings: Self::Settings) -> String;

    /// Carries out a plain event, and tells in lines what it does. Also returns its answer.
    fn narrate(
        event: Self::Event,
        state: &mut Self::State,
        settings: Self::Settings,
        latest_answer: u64,
    ) -> Result<(Vec<String>, Option<u64>), Self::Error>;

    /// What `--at` tells of the state beyond that.
    fn summary(state: &Self::State, settings: Self::Settings) -> Result<Vec<String>, Self::Error>;

    /// The tree after all of `log`, or `None` if it has more than [`MOST_NODES`].
    fn picture(log: &Log<Self>) -> Result<Option<Picture>, Self::Error>;
}
