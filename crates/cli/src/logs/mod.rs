//! What is done with a log of either problem: it is read, checked, or planned as a test.

mod blame;
mod legal;
mod planned;
mod reader;
mod strict;
mod transcript;

pub use self::blame::blame;
pub use self::legal::{Legal, read_legal};
pub use self::planned::{PlannedLog, Test, tests};
pub use self::reader::LogReader;
pub use self::transcript::Transcript;
