//! A log on which a program fails.

use super::FailedRun;
use crate::case::Case;
use crate::contract::{Generate, Log};
use crate::logs::PlannedLog;

pub struct Failure<P: Generate> {
    pub log: Log<P>,
    /// How it was made, unless it is the user's or has been shrunk.
    pub planned: Option<PlannedLog<P>>,
    pub case: Case,
    pub failed: FailedRun,
}
