//! What differs between systems: how a program is started, measured and killed.

#[cfg(unix)]
mod keeper;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(all(unix, not(target_os = "linux")))]
mod macos;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use self::keeper::Launcher;
#[cfg(windows)]
pub use self::windows::Launcher;
