#![doc = include_str!("../README.md")]

mod batch;
mod census;
mod error;
pub mod log;
mod rules;
mod solve;
mod tree;

pub use census::{Fullest, Run};
pub use error::Error;
pub use io_fast::{Fault, Position};
pub use solve::{solve, solve_interactive};
pub use tree::Tree;

/// Why a log could not be answered to its end.
pub type SolveError = io_fast::SolveError<Error>;

/// The most nodes that a tree ever numbers, those that were cut included.
pub const MAX_NODES: u64 = 1_000_000_000_000_000_000;

/// The most events in a log.
pub const MAX_EVENTS: u32 = 10_000_000;
