//! What differs between systems: how a program is started, measured and killed.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use self::unix::{describe, is_stack_overflow, keeper, keeper::run, prepare};
#[cfg(windows)]
pub use self::windows::{describe, is_stack_overflow, prepare, run};
