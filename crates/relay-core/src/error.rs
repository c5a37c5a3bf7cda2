//! Why a relay refuses an operation.

use std::fmt::{self, Display, Formatter};

use crate::{MAX_DAYS, MAX_VALUE};

/// Why a [`Relay`](crate::Relay) refused an operation, which then changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Error {
    /// `modulus` is not from 2 to [`MAX_VALUE`].
    BadModulus { modulus: u32 },
    /// `day` is not from 1 to `latest`.
    NoSuchDay { day: u32, latest: u32 },
    /// Ranks count from 1.
    RankZero,
    /// The range's `first` rank is past its `last`.
    ReversedRanks { first: u32, last: u32 },
    /// `rank` is past the `size` of the roster on `day`.
    NoSuchRank { rank: u32, day: u32, size: u32 },
    /// All [`MAX_DAYS`] days are used up.
    OutOfDays,
}

impl Display for Error {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::BadModulus { modulus } => {
                write!(f, "the modulus is {modulus}, but must be from 2 to {MAX_VALUE}")
            }
            Self::NoSuchDay { day, latest } => {
                write!(f, "there is no day {day}: the days so far are 1 to {latest}")
            }
            Self::RankZero => write!(f, "there is no rank 0: ranks count from 1"),
            Self::ReversedRanks { first, last } => {
                write!(f, "the ranks run backwards: l is {first}, but must be at most r, {last}")
            }
            Self::NoSuchRank { rank, day, size } => {
                let runners = if size == 1 { "runner" } else { "runners" };
                write!(f, "rank {rank} is past the end of day {day}'s roster, ")?;
                write!(f, "which had {size} {runners}")
            }
            Self::OutOfDays => write!(f, "all {MAX_DAYS} days are used up"),
        }
    }
}

impl std::error::Error for Error {}
