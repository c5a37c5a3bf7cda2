//! What differs between systems: how a program is started, measured and killed.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use self::unix::{Launcher, describe, is_stack_overflow, prepare};
#[cfg(windows)]
pub use self::windows::{Launcher, describe, is_stack_overflow, prepare};
