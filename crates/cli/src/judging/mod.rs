//! Judges a user's program by one judge's rules: builds it, runs it on a case, and gives a verdict.

mod compare;
mod submission;
mod submit;
mod verdict;

pub use self::compare::Difference;
pub use self::submission::{Judgement, Submission};
pub use self::submit::{Preface, Submitted};
pub use self::verdict::{Excess, FailedRun, Stream, Verdict};
