//! Runs a program on Windows. It shares one Job Object with every process that it starts.

mod kernel;

use std::fs::File;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

use self::kernel::{Job, hide_crash_dialogs, memory, resume};
use crate::process::run::{
    CannotStart, Ending, Exit, Limits, Program, Run, Sample, Usage, WindowsFault,
};
use crate::process::watch::{Family, watch};

/// Ctrl-Break reaches the program as well, and may end it this much before we hear of it.
const SIGNAL_DELAY: Duration = Duration::from_millis(50);

/// Sets what programs inherit from us.
pub fn prepare(_: Limits) -> Result<()> {
    hide_crash_dialogs();
    Ok(())
}

pub fn run(program: &Program, input: &File, limits: Limits) -> Result<Run> {
    let run = watch::<InJob>(program, input, limits, || program.check_wanted())?;
    if matches!(run.ending, Ending::Failure(_)) {
        std::thread::sleep(SIGNAL_DELAY);
    }
    Ok(run)
}

pub fn exit_of(status: ExitStatus) -> Exit {
    let code = status.code().unwrap_or_default().cast_unsigned();
    let fault = match code {
        0xC000_0005 => Some(WindowsFault::AccessViolation),
        0xC000_001D => Some(WindowsFault::IllegalInstruction),
        0xC000_0094 => Some(WindowsFault::DivisionByZero),
        0xC000_0095 => Some(WindowsFault::IntegerOverflow),
        0xC000_00FD => Some(WindowsFault::StackOverflow),
        0xC000_007B | 0xC000_0135 | 0xC000_0139 => Some(WindowsFault::Dll),
        0xC000_0374 => Some(WindowsFault::HeapCorruption),
        0xC000_0409 => Some(WindowsFault::Abort),
        0xC000_0000.. => None,
        _ => return Exit::Code(code.cast_signed()),
    };
    Exit::Exception { code, fault }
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
