//! The calls to Windows that `std` lacks, made safe.
//!
//! The safe wrappers on crates.io bring in the `windows` crate. That lengthens the first build, and
//! makes every start of `cli`, a solver's too, load the libraries of COM and the desktop.

#![allow(unsafe_code)]

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Win32::Foundation::{HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, TH32CS_SNAPTHREAD, THREADENTRY32, Thread32First, Thread32Next,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOB_OBJECT_LIMIT_PROCESS_MEMORY, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation,
    JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    OpenProcess, OpenThread, PROCESS_QUERY_LIMITED_INFORMATION, ResumeThread, THREAD_SUSPEND_RESUME,
};
use windows_sys::core::BOOL;

/// A job with more processes than this lists none.
const MOST_MEMBERS: usize = 1024;
const NANOSECONDS_PER_TICK: u64 = 100;

/// A Job Object. Dropping it kills all that is in it.
pub struct Job(OwnedHandle);

impl Job {
    /// Each process in it is refused memory, touched or not, past `most_bytes`.
    pub fn new(most_bytes: Option<u64>) -> io::Result<Self> {
        // SAFETY: both pointers may be null, and the handle is new.
        let job = unsafe { owned(CreateJobObjectW(null(), null()))? };
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        if let Some(bytes) = most_bytes {
            limits.BasicLimitInformation.LimitFlags |= JOB_OBJECT_LIMIT_PROCESS_MEMORY;
            limits.ProcessMemoryLimit = bytes.try_into().unwrap_or(usize::MAX);
        }
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: `limits` is of that class and size.
        check(unsafe {
            SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), size)
        })?;
        Ok(Self(job))
    }

    pub fn add(&self, process: &impl AsRawHandle) -> io::Result<()> {
        // SAFETY: both handles are open.
        check(unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), process.as_raw_handle()) })
    }

    /// The processes that are in it now.
    pub fn members(&self) -> Vec<OwnedHandle> {
        /// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for its list.
        #[repr(C)]
        struct List {
            assigned: u32,
            listed: u32,
            ids: [usize; MOST_MEMBERS],
        }
        let empty = List { assigned: 0, listed: 0, ids: [0; MOST_MEMBERS] };
        // SAFETY: `List` is all integers.
        let Ok(list) = (unsafe { self.query(JobObjectBasicProcessIdList, empty) }) else {
            return Vec::new();
        };
        // SAFETY: the call takes no pointer, and the handle is new.
        let open = |&id: &usize| unsafe {
            owned(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id as u32)).ok()
        };
        list.ids.iter().take(list.listed as usize).filter_map(open).collect()
    }

    /// The CPU time of all that is or was in it, and the part of that which is not the system's.
    pub fn times(&self) -> Option<(Duration, Duration)> {
        let empty = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: the account is all integers.
        let account = unsafe { self.query(JobObjectBasicAccountingInformation, empty) }.ok()?;
        let ticks = account.TotalUserTime + account.TotalKernelTime;
        let time = |ticks: i64| Duration::from_nanos(ticks.cast_unsigned() * NANOSECONDS_PER_TICK);
        // A short run may truly take no tick, but only Wine's empty account has no page fault.
        (account.TotalPageFaultCount > 0 || ticks > 0)
            .then(|| (time(ticks), time(account.TotalUserTime)))
    }

    /// # Safety
    ///
    /// Any bytes must be a valid `T`.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS, mut facts: T) -> io::Result<T> {
        let (job, size) = (self.0.as_raw_handle(), size_of::<T>() as u32);
        // SAFETY: it writes at most `size` bytes, and the last pointer may be null.
        check(unsafe {
            QueryInformationJobObject(job, class, (&raw mut facts).cast(), size, null_mut())
        })?;
        Ok(facts)
    }
}

pub fn memory(process: &impl AsRawHandle) -> Option<PROCESS_MEMORY_COUNTERS> {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and `counters` has that size.
    let outcome =
        unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &raw mut counters, size) };
    check(outcome).ok().map(|()| counters)
}

/// Starts the thread of a process that was created suspended. `std` does not give its handle.
pub fn resume(process: u32) -> io::Result<()> {
    let mut entry =
        THREADENTRY32 { dwSize: size_of::<THREADENTRY32>() as u32, ..Default::default() };
    // SAFETY: `entry` is valid and states its size, and both handles are new.
    unsafe {
        let threads = owned(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0))?;
        check(Thread32First(threads.as_raw_handle(), &raw mut entry))?;
        while entry.th32OwnerProcessID != process {
            check(Thread32Next(threads.as_raw_handle(), &raw mut entry))?;
        }
        let thread = owned(OpenThread(THREAD_SUSPEND_RESUME, 0, entry.th32ThreadID))?;
        ResumeThread(thread.as_raw_handle());
    }
    Ok(())
}

/// Children inherit this, and so crash without a dialog box.
pub fn hide_crash_dialogs() {
    // SAFETY: it only sets flags.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}

fn check(outcome: BOOL) -> io::Result<()> {
    if outcome == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// # Safety
///
/// `handle` must be ours to close, unless it is the mark of a failed call.
unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    if handle.is_null() || handle == INVALID_HANDLE_VALUE {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the caller vouches for it.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}
