//! What is done with a log of either problem: it is read, checked, or planned as a test.

mod legal;
mod message;
mod planned;
mod reader;
mod set;
mod strict;

pub use self::legal::{Legal, read_legal};
pub use self::message::input_error;
pub use self::planned::PlannedLog;
pub use self::reader::LogReader;
pub use self::set::{Group, Test, count_tests, test_set};
