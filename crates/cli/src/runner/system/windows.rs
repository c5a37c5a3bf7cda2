//! A program on Windows: it and all that it starts are in one Job Object.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use win32job::utils::get_process_memory_info;
use win32job::{ExtendedLimitInfo, Job};
use windows::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, TH32CS_SNAPTHREAD, THREADENTRY32, Thread32First, Thread32Next,
};
use windows::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, OpenProcess, OpenThread,
    PROCESS_QUERY_LIMITED_INFORMATION, ResumeThread, THREAD_SUSPEND_RESUME,
};
use windows::core::Owned;

use crate::runner::run::{Ending, Limits, Mishap, Program, Run, Sample, Usage};
use crate::runner::watch::{Family, watch};
use crate::streams::interrupt;

/// Ctrl-Break reaches the program as well, and may end it this much before we hear of it.
const SIGNAL_DELAY: Duration = Duration::from_millis(50);

const EXIT_CODES: [(u32, &str); 10] = [
    (0xC000_0005, "access violation"),
    (0xC000_001D, "illegal instruction"),
    (0xC000_0094, "integer division by zero"),
    (0xC000_0095, "integer overflow"),
    (
        0xC000_00FD,
        "stack overflow. On Windows the stack is set when linking: for a judge's, add \
         '-Wl,--stack=536870912' to the g++ line",
    ),
    (0xC000_007B, "it found a DLL for another processor. Add -static to the g++ line"),
    (0xC000_0139, "it found another compiler's DLL. Add -static to the g++ line"),
    (0xC000_0135, "a DLL is missing. Add -static to the g++ line"),
    (0xC000_0374, "heap corruption"),
    (0xC000_0409, "abort, or a buffer overrun on the stack"),
];

pub struct Launcher {
    input: File,
}

impl Launcher {
    pub fn new(input: &File, _: Limits) -> Result<Self> {
        // SAFETY: it only sets flags. Children inherit them, and so crash without a dialog box.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
        Ok(Self { input: input.try_clone()? })
    }

    pub fn run(&mut self, program: &Program, limits: Limits) -> Result<Run, Mishap> {
        let is_interrupted = || interrupt::check().is_err();
        let run = watch::<InJob>(program, &self.input, limits, is_interrupted)?;
        if matches!(run.ending, Ending::Failure(_)) {
            std::thread::sleep(SIGNAL_DELAY);
        }
        Ok(run)
    }
}

/// Closing the job kills all that is in it.
struct InJob {
    child: Child,
    job: Job,
}

impl Family for InJob {
    fn spawn(command: &mut Command) -> Result<Self, Mishap> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close());
        let job = job.map_err(io::Error::other)?;
        // Suspended, it can start nothing outside the job. A group of its own ignores Ctrl-C.
        command.creation_flags((CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).0);
        let family = Self { child: command.spawn().map_err(Mishap::cannot_start)?, job };
        family.job.assign_process(family.handle()).map_err(io::Error::other)?;
        resume(family.child.id()).map_err(io::Error::other)?;
        Ok(family)
    }

    fn child(&mut self) -> &mut Child {
        &mut self.child
    }

    fn sample(&mut self) -> Sample {
        let members = self.job.query_process_id_list().unwrap_or_default();
        let bytes = members.into_iter().filter_map(|id| working_set(id as u32)).sum1();
        Sample { usage: Usage { cpu: self.cpu(), bytes }, is_runnable: None }
    }

    fn finish(self) -> Usage {
        // The job's own peak counts committed memory, and so an array that was never touched.
        let peak = get_process_memory_info(self.handle()).map(|it| it.peak_working_set_size as u64);
        Usage { cpu: self.cpu(), bytes: peak.ok().filter(|&bytes| bytes > 0) }
    }

    fn describe(status: ExitStatus) -> String {
        let code = status.code().unwrap_or_default().cast_unsigned();
        match EXIT_CODES.iter().find(|&&(known, _)| known == code) {
            Some((_, name)) => format!("exit code {code:#X}: {name}"),
            None if code >> 30 == 3 => format!("exit code {code:#X}"),
            None => format!("exit code {}", code.cast_signed()),
        }
    }
}

impl InJob {
    fn handle(&self) -> isize {
        self.child.as_raw_handle() as isize
    }

    fn cpu(&self) -> Option<Duration> {
        let account = self.job.query_basic_and_io_accounting_info().ok()?;
        let time = account.total_user_time + account.total_kernel_time;
        // A short run may truly take no tick, but only Wine's empty account has no page fault.
        (account.total_page_fault_count > 0 || !time.is_zero()).then_some(time)
    }
}

impl Drop for InJob {
    /// The program is not in the job if putting it there failed.
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn working_set(process: u32) -> Option<u64> {
    // SAFETY: the call takes no pointer, and the handle that it returns is ours to close.
    let handle =
        unsafe { Owned::new(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, false, process).ok()?) };
    let bytes = get_process_memory_info(handle.0 as isize).ok()?.working_set_size;
    (bytes > 0).then_some(bytes as u64)
}

/// Starts the thread of a process that was created suspended. `std` does not give its handle.
fn resume(process: u32) -> windows::core::Result<()> {
    let mut entry =
        THREADENTRY32 { dwSize: size_of::<THREADENTRY32>() as u32, ..Default::default() };
    // SAFETY: `entry` is valid and states its size, and both handles are ours to close.
    unsafe {
        let threads = Owned::new(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0)?);
        Thread32First(*threads, &raw mut entry)?;
        while entry.th32OwnerProcessID != process {
            Thread32Next(*threads, &raw mut entry)?;
        }
        ResumeThread(*Owned::new(OpenThread(THREAD_SUSPEND_RESUME, false, entry.th32ThreadID)?));
    }
    Ok(())
}
