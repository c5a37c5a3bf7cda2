//! Reads a log of either problem, and checks it.

mod legal;
mod message;
mod reader;
mod strict;

pub use self::legal::{Legal, read_legal};
pub use self::message::{OtherProblem, input_error};
pub use self::reader::LogReader;
pub use self::strict::Untidiness;
#[cfg(test)]
pub use self::strict::first_departure;
