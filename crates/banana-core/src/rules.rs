//! The rules that depend only on n, the newest node's number. Both engines check them with this code.

use crate::{Error, MAX_NODES};

pub(crate) const ROOT: u64 = 1;

#[inline]
pub(crate) fn check_numbered(node: u64, newest: u64) -> Result<(), Error> {
    if node < ROOT || node > newest { Err(Error::NeverExisted { node, newest }) } else { Ok(()) }
}

/// The newest node once `count` chains of `length` are added.
#[inline]
pub(crate) fn newest_after(newest: u64, length: u64, count: u64) -> Result<u64, Error> {
    match length.checked_mul(count) {
        Some(0) if length == 0 => Err(Error::ZeroLength),
        Some(0) => Err(Error::ZeroCount),
        Some(added) if added <= MAX_NODES - newest => Ok(newest + added),
        _ => Err(Error::TooManyNodes { newest, length, count }),
    }
}
