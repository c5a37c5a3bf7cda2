//! A tree of up to 10¹⁸ nodes that gains bunches of chains and loses subtrees, and knows its fullest
//! depth: the judge problem Luogu P11488. [`Tree`] is the structure, and [`solve()`] answers a whole
//! log. The [`log`] module has the format's parser and printer.
//!
//! ```
//! use banana_core::Tree;
//!
//! let mut tree = Tree::new(); // Node 1, the root.
//! tree.grow(1, 2, 3)?; // Three chains of two: 2-3, 4-5 and 6-7.
//! assert_eq!(tree.fullest().count, 3);
//! tree.cut(4)?; // Nodes 4 and 5 fall.
//! assert_eq!(tree.fullest().count, 2);
//! # Ok::<(), banana_core::Error>(())
//! ```
//!
//! An operation takes O(log m) amortised time, however many nodes it touches. The crate's README
//! derives the idea, and tells how `solve` is made faster.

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

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
