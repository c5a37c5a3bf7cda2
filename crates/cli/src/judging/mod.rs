//! A user's program before one judge: it is built, run on a case, and given a verdict.

mod compare;
mod submission;
mod submit;
mod verdict;

pub use self::compare::Difference;
pub use self::submission::{Judgement, Submission};
pub use self::submit::{Preface, Submitted};
pub use self::verdict::{Excess, FailedRun, Stream, Verdict};
