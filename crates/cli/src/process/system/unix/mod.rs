//! Runs a program on Unix. It leads a process group of its own, and a [`keeper`] process watches it.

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
use crate::process::Exit;

pub fn exit_of(status: ExitStatus) -> Exit {
    match status.signal() {
        Some(number) => {
            Exit::Signal { number, name: Signal::try_from(number).map_or("?", Signal::as_str) }
        }
        None => Exit::Code(status.code().unwrap_or_default()),
    }
}
