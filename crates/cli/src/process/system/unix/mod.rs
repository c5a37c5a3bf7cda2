//! A program on Unix: it leads a process group, and a [`keeper`] watches it.

#![allow(unsafe_code)]

#[cfg(target_os = "linux")]
mod confine;
mod group;
mod inherited;
pub mod keeper;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod macos;

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use nix::sys::signal::Signal;

#[cfg(target_os = "linux")]
pub use self::confine::confinement;
pub use self::inherited::prepare;

/// How a program failed: "exit code 3" or "signal 11 (SIGSEGV)".
pub fn describe(status: ExitStatus) -> String {
    match (status.signal(), status.code()) {
        (Some(number), _) => {
            let name = Signal::try_from(number).map_or("unnamed", Signal::as_str);
            format!("signal {number} ({name})")
        }
        (_, Some(code)) => format!("exit code {code}"),
        _ => status.to_string(),
    }
}

/// No status says so here: an overflow gives the same signal as any bad address.
pub fn is_stack_overflow(_: ExitStatus) -> bool {
    false
}
