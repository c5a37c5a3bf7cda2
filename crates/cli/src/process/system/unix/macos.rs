//! Finds and measures a keeper's descendants on macOS. On other Unix systems than Linux and macOS, it
//! finds none.

use itertools::Itertools;
use nix::unistd::Pid;

use crate::process::run::{Sample, Usage};

/// `getrusage` counts bytes on macOS, and KiB elsewhere.
pub const MAX_RSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

/// There is no way to, so a process that has left both its parent and its group is lost.
pub fn adopt_orphans() {}

/// Parents come before their children.
pub fn family() -> impl Iterator<Item = Pid> {
    let (mut found, mut next) = (children(Pid::this()), 0);
    while let Some(&parent) = found.get(next) {
        found.extend(children(parent));
        next += 1;
    }
    found.into_iter()
}

pub fn sample() -> Sample {
    let all = family().filter_map(usage).collect_vec();
    let usage = Usage {
        cpu: all.iter().filter_map(|it| it.cpu).sum1(),
        user: all.iter().filter_map(|it| it.user).sum1(),
        bytes: all.iter().filter_map(|it| it.bytes).sum1(),
    };
    Sample { usage, is_runnable: None, unlinked_bytes: 0 }
}

#[cfg(target_os = "macos")]
fn children(parent: Pid) -> Vec<Pid> {
    let mut ids = [0; 4096];
    // SAFETY: it writes no more than the buffer's size.
    unsafe {
        let bytes = size_of_val(&ids) as i32;
        nix::libc::proc_listchildpids(parent.as_raw(), ids.as_mut_ptr().cast(), bytes);
    }
    ids.into_iter().take_while(|&id| id != 0).map(Pid::from_raw).collect()
}

/// The CPU time of a process and of the children that it has reaped, and its resident bytes.
#[cfg(target_os = "macos")]
#[allow(deprecated, reason = "libc would have a crate of its own added for the length of a tick")]
fn usage(process: Pid) -> Option<Usage> {
    use std::time::Duration;

    use nix::libc::{RUSAGE_INFO_V2, mach_timebase_info, proc_pid_rusage, rusage_info_v2};

    // SAFETY: both structures are plain numbers, and each call fills the one that it is meant for.
    let (used, tick) = unsafe {
        let (mut used, mut tick): (rusage_info_v2, mach_timebase_info) = std::mem::zeroed();
        let failed = proc_pid_rusage(process.as_raw(), RUSAGE_INFO_V2, (&raw mut used).cast())
            | mach_timebase_info(&raw mut tick);
        (failed == 0).then_some((used, tick))?
    };
    let time =
        |ticks: u64| Duration::from_nanos(ticks * u64::from(tick.numer) / u64::from(tick.denom));
    let user = time(used.ri_user_time + used.ri_child_user_time);
    let system = time(used.ri_system_time + used.ri_child_system_time);
    Some(Usage { cpu: Some(user + system), user: Some(user), bytes: Some(used.ri_resident_size) })
}

#[cfg(not(target_os = "macos"))]
fn children(_: Pid) -> Vec<Pid> {
    Vec::new()
}

#[cfg(not(target_os = "macos"))]
fn usage(_: Pid) -> Option<Usage> {
    None
}
