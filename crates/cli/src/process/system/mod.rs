//! Starts, measures and kills a program, in the way that each operating system needs.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(target_os = "linux")]
pub use self::unix::confinement;
#[cfg(unix)]
pub use self::unix::{exit_of, keeper, keeper::run, prepare};
#[cfg(windows)]
pub use self::windows::{exit_of, prepare, run};

#[cfg(not(target_os = "linux"))]
pub fn confinement() -> super::Confinement {
    super::Confinement::None
}
