//! A program on Windows: it and all that it starts are in one Job Object.

mod kernel;

use std::fs::File;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

use self::kernel::{Job, hide_crash_dialogs, memory, resume};
use crate::process::run::{CannotStart, Ending, Limits, Program, Run, Sample, Usage};
use crate::process::watch::{Family, watch};
use crate::streams::interrupt;

/// Ctrl-Break reaches the program as well, and may end it this much before we hear of it.
const SIGNAL_DELAY: Duration = Duration::from_millis(50);

const STACK_OVERFLOW: u32 = 0xC000_00FD;
const EXIT_CODES: [(u32, &str); 10] = [
    (0xC000_0005, "access violation"),
    (0xC000_001D, "illegal instruction"),
    (0xC000_0094, "integer division by zero"),
    (0xC000_0095, "integer overflow"),
    (STACK_OVERFLOW, "stack overflow"),
    (0xC000_007B, "it found a DLL for another processor. Add -static to the g++ line"),
    (0xC000_0139, "it found another compiler's DLL. Add -static to the g++ line"),
    (0xC000_0135, "a DLL is missing. Add -static to the g++ line"),
    (0xC000_0374, "heap corruption"),
    (0xC000_0409, "abort, or a buffer overrun on the stack"),
];

/// Sets what programs inherit from us.
pub fn prepare(_: Limits) -> Result<()> {
    hide_crash_dialogs();
    Ok(())
}

pub fn run(program: &Program, input: &File, limits: Limits) -> Result<Run> {
    let run = watch::<InJob>(program, input, limits, interrupt::check)?;
    if matches!(run.ending, Ending::Failure(_)) {
        std::thread::sleep(SIGNAL_DELAY);
    }
    Ok(run)
}

/// How a program failed: "exit code 3" or "exit code 0xC0000005: access violation".
pub fn describe(status: ExitStatus) -> String {
    let code = status.code().unwrap_or_default().cast_unsigned();
    match EXIT_CODES.iter().find(|&&(known, _)| known == code) {
        Some((_, name)) => format!("exit code {code:#X}: {name}"),
        None if code >> 30 == 3 => format!("exit code {code:#X}"),
        None => format!("exit code {}", code.cast_signed()),
    }
}

pub fn is_stack_overflow(status: ExitStatus) -> bool {
    status.code() == Some(STACK_OVERFLOW.cast_signed())
}

struct InJob {
    child: Child,
    job: Job,
}

impl Family for InJob {
    fn spawn(command: &mut Command, program: &Program, limits: Limits) -> Result<Self> {
        let job = Job::new(program.limits_address_space.then(|| limits.bytes()))?;
        // Suspended, it can start nothing outside the job. A group of its own ignores Ctrl-C.
        command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP);
        let child = command.spawn().map_err(|error| CannotStart(error.to_string()))?;
        let family = Self { child, job };
        family.job.add(&family.child)?;
        resume(family.child.id())?;
        Ok(family)
    }

    fn child(&mut self) -> &mut Child {
        &mut self.child
    }

    fn sample(&mut self) -> Sample {
        let members = self.job.members();
        let held = members.iter().filter_map(memory).map(|it| it.WorkingSetSize as u64);
        let bytes = held.filter(|&bytes| bytes > 0).sum1();
        let (cpu, user) = self.job.times().unzip();
        Sample { usage: Usage { cpu, user, bytes }, is_runnable: None, unlinked_bytes: 0 }
    }

    fn finish(self) -> Usage {
        // The job's own peak counts committed memory, and so an array that was never touched.
        let peak = memory(&self.child).map(|it| it.PeakWorkingSetSize as u64);
        let (cpu, user) = self.job.times().unzip();
        Usage { cpu, user, bytes: peak.filter(|&bytes| bytes > 0) }
    }
}

impl Drop for InJob {
    /// The program is not in the job if putting it there failed.
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
