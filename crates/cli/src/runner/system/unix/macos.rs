//! A keeper's descendants on macOS and the other Unix systems.

use std::time::Duration;

use itertools::Itertools;
use nix::unistd::Pid;
use sysinfo::{Process, ProcessRefreshKind, RefreshKind, System};

use crate::runner::run::{Sample, Usage};

/// `getrusage` counts bytes on macOS, and KiB elsewhere.
pub const MAX_RSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

/// There is no way to, so a process that has left both its parent and its group is lost.
pub fn adopt_orphans() {}

pub fn family() -> impl Iterator<Item = Pid> {
    let system = snapshot();
    let pids = descendants(&system).map(|process| Pid::from_raw(process.pid().as_u32() as i32));
    pids.collect_vec().into_iter()
}

pub fn sample() -> Sample {
    let system = snapshot();
    let milliseconds = descendants(&system).map(Process::accumulated_cpu_time).sum1();
    let bytes = descendants(&system).map(Process::memory).sum1();
    Sample {
        usage: Usage { cpu: milliseconds.map(Duration::from_millis), bytes },
        is_runnable: None,
    }
}

fn snapshot() -> System {
    let figures = ProcessRefreshKind::nothing().with_cpu().with_memory();
    System::new_with_specifics(RefreshKind::nothing().with_processes(figures))
}

fn descendants(system: &System) -> impl Iterator<Item = &Process> {
    let keeper = sysinfo::Pid::from_u32(std::process::id());
    system.processes().values().filter(move |process| {
        let ancestors = std::iter::successors(process.parent(), |&it| system.process(it)?.parent());
        ancestors.take(system.processes().len()).contains(&keeper)
    })
}
