//! On Unix, each run is watched by a process of its own: a keeper.
//!
//! ```text
//! cli ── launcher ── keeper ── program ── its children
//! ```
//!
//! A child's peak memory starts from its parent's, so the launcher is forked while we are small,
//! and only ever forks keepers. A keeper's children are one run's and no others, which makes their
//! total CPU time the run's. Keepers are outside our process group, so the limits hold while we
//! are suspended, and they kill the program once our socket closes, however we came to end.

#![allow(unsafe_code)]

mod group;
mod inherited;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod macos;
mod wire;

use std::fs::File;
use std::io::{self, Read};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::{ExitStatus, exit};
use std::time::Duration;

use anyhow::Result;
use nix::sys::signal::Signal;
use nix::sys::wait::{WaitStatus, waitpid};
use nix::unistd::{ForkResult, Pid, fork, setpgid};

use self::group::Group;
pub use self::inherited::prepare;
use crate::runner::run::{Limits, Mishap, Program, Run};
use crate::runner::watch::watch;
use crate::streams::interrupt;

/// How often we look for Ctrl-C while a run lasts.
const TICK: Duration = Duration::from_millis(20);

pub struct Launcher {
    socket: UnixStream,
    process: Pid,
}

impl Launcher {
    /// This process must have no other thread.
    pub fn new(input: &File) -> Result<Self> {
        let (socket, far_end) = UnixStream::pair()?;
        socket.set_read_timeout(Some(TICK))?;
        // SAFETY: with one thread, no lock is held and the child may do anything.
        match unsafe { fork() }? {
            ForkResult::Parent { child } => Ok(Self { socket, process: child }),
            ForkResult::Child => {
                drop(socket);
                // It ends when the socket closes, and any other error shows as that on our side.
                let _ = launch_keepers(input, &far_end);
                exit(0)
            }
        }
    }

    pub fn run(&mut self, program: &Program, limits: Limits) -> Result<Run, Mishap> {
        wire::send_order(&self.socket, program, limits)?;
        wire::receive_outcome(&self.socket)
    }
}

impl Drop for Launcher {
    /// Returns once the program and its children are gone.
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = waitpid(self.process, None);
    }
}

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

fn launch_keepers(input: &File, socket: &UnixStream) -> Result<()> {
    setpgid(Pid::this(), Pid::this())?;
    interrupt::listen()?;
    loop {
        let (program, limits) = wire::receive_order(socket)?;
        // SAFETY: the launcher starts no thread.
        match unsafe { fork() }? {
            ForkResult::Child => exit(keep(&program, input, limits, socket).is_err().into()),
            ForkResult::Parent { child } => {
                anyhow::ensure!(waitpid(child, None)? == WaitStatus::Exited(child, 0));
            }
        }
    }
}

fn keep(
    program: &Program,
    input: &File,
    limits: Limits,
    mut socket: &UnixStream,
) -> io::Result<()> {
    socket.set_nonblocking(true)?;
    let is_interrupted = || interrupt::check().is_err() || socket.read(&mut [0]).is_ok();
    let outcome = watch::<Group>(program, input, limits, is_interrupted);
    socket.set_nonblocking(false)?;
    wire::send_outcome(socket, &outcome)
}
