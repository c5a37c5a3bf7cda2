//! Why a tree refuses an operation.

use std::fmt::{self, Display, Formatter};

/// Why a [`Tree`](crate::Tree) refused an operation, which then changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Error {
    /// `node` is not from 1 to `newest`.
    NeverExisted { node: u64, newest: u64 },
    /// `node` was cut, by itself or with an ancestor.
    WasCut { node: u64 },
    /// The root cannot be cut.
    CutRoot,
    /// A chain needs at least one node.
    ZeroLength,
    /// A bunch needs at least one chain.
    ZeroCount,
    /// `count` chains of `length` after node `newest` would pass [`MAX_NODES`](crate::MAX_NODES).
    TooManyNodes { newest: u64, length: u64, count: u64 },
}

impl Display for Error {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NeverExisted { node, newest } => {
                write!(f, "node {node} never existed: the nodes so far are 1 to {newest}")
            }
            Self::WasCut { node } => write!(f, "node {node} was cut and is no longer on the tree"),
            Self::CutRoot => {
                write!(f, "node 1 is the root and cannot be cut: x must be at least 2")
            }
            Self::ZeroLength => write!(f, "l is 0, but a chain's length must be at least 1"),
            Self::ZeroCount => write!(f, "k is 0, but the number of chains must be at least 1"),
            Self::TooManyNodes { newest, length, count } => {
                let total = u128::from(newest) + u128::from(length) * u128::from(count);
                write!(f, "l*k = {length}*{count} more nodes would take n from {newest} ")?;
                write!(f, "to {total}, past the limit of 10^18")
            }
        }
    }
}

impl std::error::Error for Error {}
