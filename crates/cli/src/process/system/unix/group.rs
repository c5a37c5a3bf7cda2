//! A running program on Unix, seen from inside its keeper process. Every descendant of the keeper
//! belongs to the run.

use std::ffi::CString;
use std::iter;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::time::{TimeVal, TimeValLike};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::{Pid, execv};

use super::inherited::{limit_address_space, limit_file_size};
#[cfg(target_os = "linux")]
use super::linux as flavour;
#[cfg(not(target_os = "linux"))]
use super::macos as flavour;
use crate::process::run::{CannotStart, Limits, Program, Sample, Usage};
use crate::process::watch::Family;

/// The program leads a process group, so the terminal's Ctrl-C does not reach it.
pub struct Group(Child);

impl Family for Group {
    fn spawn(command: &mut Command, program: &Program, limits: Limits) -> Result<Self> {
        // macOS does not keep to such a limit.
        let limits_address_space = program.limits_address_space && cfg!(target_os = "linux");
        #[cfg(target_os = "linux")]
        let readable = program.readable.clone();
        let words = iter::once(command.get_program()).chain(command.get_args());
        let words: Vec<CString> = words.map(|word| CString::new(word.as_bytes())).try_collect()?;
        let start = move || {
            limit_file_size(limits.file_bytes() + 1)?;
            // This takes memory, so it comes before the limit on that.
            #[cfg(target_os = "linux")]
            if let Some(readable) = &readable {
                super::confine::confine(readable).map_err(std::io::Error::other)?;
            }
            if limits_address_space {
                limit_address_space(limits.bytes())?;
            }
            // `std` would hand a file that is no executable to a shell. A bare name is left to it.
            if words[0].as_bytes().contains(&b'/') {
                execv(&words[0], &words)?;
            }
            Ok(())
        };
        // This step makes `std` fork, and so the program's peak leaves out the keeper's code.
        // SAFETY: the keeper has no other thread yet, so no lock is held in its child.
        unsafe { command.pre_exec(start) };
        flavour::adopt_orphans();
        let child = command.process_group(0).spawn();
        Ok(Self(child.map_err(|error| CannotStart(error.to_string()))?))
    }

    fn child(&mut self) -> &mut Child {
        &mut self.0
    }

    fn sample(&mut self) -> Sample {
        flavour::sample()
    }

    fn finish(self) -> Usage {
        drop(self);
        getrusage(UsageWho::RUSAGE_CHILDREN).map_or_else(
            |_| Usage::default(),
            |used| {
                let duration =
                    |time: TimeVal| Duration::from_micros(time.num_microseconds() as u64);
                Usage {
                    cpu: Some(duration(used.user_time() + used.system_time())),
                    user: Some(duration(used.user_time())),
                    bytes: Some(used.max_rss() as u64 * flavour::MAX_RSS_UNIT),
                }
            },
        )
    }
}

impl Drop for Group {
    /// Kills and reaps until we have no child left, or none that we may kill.
    fn drop(&mut self) {
        let _ = killpg(Pid::from_raw(self.0.id() as i32), Signal::SIGKILL);
        while let Ok(status) = waitpid(None, Some(WaitPidFlag::WNOHANG)) {
            if status == WaitStatus::StillAlive {
                let killed = flavour::family().filter(|&pid| kill(pid, Signal::SIGKILL).is_ok());
                if killed.count() == 0 {
                    break;
                }
                std::thread::sleep(Duration::from_millis(1));
            }
        }
    }
}
