//! The two problems, and the small traits over which each command is written once.

pub mod banana;
pub mod blame;
pub mod explain;
pub mod legal;
pub mod order;
pub mod problem;
pub mod reading;
pub mod relay;
pub mod set;
pub mod shape;
pub mod shrink;
pub mod statement;
