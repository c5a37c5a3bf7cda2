//! Helpers that know neither a command nor a problem.

pub mod case;
pub mod dice;
pub mod failure;
pub mod files;
pub mod input;
pub mod interrupt;
pub mod layout;
pub mod output;
pub mod picture;
pub mod shell;
pub mod text;
