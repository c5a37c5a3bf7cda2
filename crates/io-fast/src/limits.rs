//! The limits on a token's length and on a run of blanks, which make sure that an endless input is
//! refused.

/// The most characters in a token.
pub(crate) const LONGEST_TOKEN: usize = 64;

/// The most blanks in a row, line ends included: more than the size of any input that a judge has.
pub(crate) const LONGEST_GAP: usize = 1 << 24;
