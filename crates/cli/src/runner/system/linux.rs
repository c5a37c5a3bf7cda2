//! A keeper's descendants on Linux, from `/proc`.

use std::time::Duration;

use itertools::Itertools;
use nix::unistd::Pid;
use procfs::process::{Process, Stat, all_processes};

use crate::runner::run::{Sample, Usage};

/// `getrusage` counts KiB.
pub const MAX_RSS_UNIT: u64 = 1024;

/// Makes a process whose parent has ended our child, so that no descendant can slip away.
pub fn adopt_orphans() {
    // An emulator may refuse. Then only the process group is sure to be killed.
    let _ = nix::sys::prctl::set_child_subreaper(true);
}

pub fn family() -> impl Iterator<Item = Pid> {
    descendants().into_iter().map(|stat| Pid::from_raw(stat.pid))
}

pub fn sample() -> Sample {
    // Read again with parents first, so that a child that is reaped meanwhile is not counted twice.
    let again = |stat: Stat| Process::new(stat.pid).and_then(|it| Ok((it.stat()?, it))).ok();
    let family: Vec<(Stat, Process)> = descendants().into_iter().filter_map(again).collect();
    let ticks = |stat: &Stat| stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64;
    let ticks = family.iter().map(|(stat, _)| ticks(stat)).sum1::<u64>();
    let cpu = ticks.map(|ticks| Duration::from_millis(1000 * ticks / procfs::ticks_per_second()));
    let resident = family.iter().map(|(stat, process)| {
        let share = if family.len() > 1 { proportional_bytes(process) } else { None };
        share.unwrap_or(stat.rss * procfs::page_size())
    });
    let threads = family.iter().filter_map(|(_, process)| process.tasks().ok()).flatten().flatten();
    let is_runnable = threads.filter_map(|thread| thread.stat().ok()).any(|stat| stat.state == 'R');
    Sample { usage: Usage { cpu, bytes: resident.sum1() }, is_runnable: Some(is_runnable) }
}

/// Resident memory with each shared page divided among its users, as after a `fork`.
fn proportional_bytes(process: &Process) -> Option<u64> {
    let rollup = process.smaps_rollup().ok()?.memory_map_rollup;
    rollup.iter().next()?.extension.map.get("Pss").copied()
}

/// Parents come before their children.
fn descendants() -> Vec<Stat> {
    let everyone = all_processes().into_iter().flatten().filter_map(|it| it.ok()?.stat().ok());
    let mut children = everyone.into_group_map_by(|stat| stat.ppid);
    let mut found = children.remove(&Pid::this().as_raw()).unwrap_or_default();
    let mut next = 0;
    while let Some(parent) = found.get(next) {
        found.extend(children.remove(&parent.pid).unwrap_or_default());
        next += 1;
    }
    found
}
