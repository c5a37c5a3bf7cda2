//! The small traits that each problem implements. Every command is written once, against these traits.

mod explain;
mod generate;
mod handout;
mod problem;
mod shrink;
mod statement;

pub use self::explain::{Explain, ITEM, LIST_WIDTH, SUMMARY_WIDTH};
pub use self::generate::{Generate, Shape};
pub use self::handout::{Handout, formula, power};
pub use self::problem::{Log, Opened, Outcome, Parser, Problem};
pub use self::shrink::{Edge, EdgeName, Shrink};
pub use self::statement::{Statement, Subtask};
