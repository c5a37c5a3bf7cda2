//! Finds and measures a keeper's descendants on Linux, through `/proc`.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::Itertools;
use nix::unistd::{Pid, SysconfVar, sysconf};

use crate::process::run::{Sample, Usage};

/// `getrusage` counts KiB.
pub const MAX_RSS_UNIT: u64 = 1024;

/// More than a shell or a compiler's driver holds.
const FEW_PAGES: u64 = 2048;

/// What we need of the `stat` file in the folder of a process or thread.
struct Stat {
    id: i32,
    folder: PathBuf,
    parent: i32,
    is_runnable: bool,
    /// Its own CPU time, and that of the children it has reaped.
    ticks: u64,
    /// The part of that which is not the system's.
    user_ticks: u64,
    resident_pages: u64,
}

impl Stat {
    fn read(folder: PathBuf) -> Option<Self> {
        let id = folder.file_name()?.to_str()?.parse().ok()?;
        // Field 2, the name, is in brackets and may hold anything. The numbers are proc(5)'s.
        let text = fs::read(folder.join("stat")).ok()?;
        let fields = str::from_utf8(text.rsplit(|&byte| byte == b')').next()?).ok()?;
        let field = |number: usize| fields.split(' ').nth(number - 2);
        let count = |number: usize| field(number)?.parse::<u64>().ok();
        let (parent, is_runnable) = (count(4)? as i32, field(3)? == "R");
        let ticks = (14..=17).map(count).sum::<Option<u64>>()?;
        let (user_ticks, resident_pages) = (count(14)? + count(16)?, count(24)?);
        Some(Self { id, folder, parent, is_runnable, ticks, user_ticks, resident_pages })
    }

    fn all_in(folder: &Path) -> impl Iterator<Item = Self> + use<> {
        fs::read_dir(folder)
            .into_iter()
            .flatten()
            .filter_map(|entry| Self::read(entry.ok()?.path()))
    }

    /// Resident memory with each shared page divided among its users, as after a `fork`.
    fn proportional_bytes(&self) -> Option<u64> {
        let rollup = fs::read_to_string(self.folder.join("smaps_rollup")).ok()?;
        let kibibytes = rollup.split_once("\nPss:")?.1.split_whitespace().next()?;
        Some(kibibytes.parse::<u64>().ok()? << 10)
    }

    /// The size of its open files that are in no folder. Its standard input is ours.
    fn unlinked_bytes(&self) -> u64 {
        let open = fs::read_dir(self.folder.join("fd")).into_iter().flatten().flatten();
        let files = open.filter(|it| it.file_name() != "0").flat_map(|it| fs::metadata(it.path()));
        files.filter(|file| file.nlink() == 0).map(|file| file.len()).sum()
    }
}

/// Makes a process whose parent has ended our child, so that no descendant can slip away.
pub fn adopt_orphans() {
    // An emulator may refuse. Then only the process group is sure to be killed.
    let _ = nix::sys::prctl::set_child_subreaper(true);
}

pub fn family() -> impl Iterator<Item = Pid> {
    descendants().into_iter().map(|stat| Pid::from_raw(stat.id))
}

pub fn sample() -> Sample {
    let unit = |name: SysconfVar| sysconf(name).ok().flatten().map(|value| value as u64);
    // Read again with parents first, so that a child that is reaped meanwhile is not counted twice.
    let family = descendants().into_iter().filter_map(|stat| Stat::read(stat.folder)).collect_vec();
    let time = |ticks_of: fn(&Stat) -> u64| {
        let ticks: u64 = family.iter().map(ticks_of).sum1()?;
        Some(Duration::from_millis(1000 * ticks / unit(SysconfVar::CLK_TCK)?))
    };
    let (cpu, user) = (time(|stat| stat.ticks), time(|stat| stat.user_ticks));
    // Dividing the shared pages takes long, and matters only if two processes have many.
    let may_share = family.iter().filter(|stat| stat.resident_pages > FEW_PAGES).count() > 1;
    let resident = family.iter().filter_map(|stat| {
        let share = if may_share { stat.proportional_bytes() } else { None };
        share.or(Some(stat.resident_pages * unit(SysconfVar::PAGE_SIZE)?))
    });
    let mut threads = family.iter().flat_map(|stat| Stat::all_in(&stat.folder.join("task")));
    let is_runnable = Some(threads.any(|thread| thread.is_runnable));
    let unlinked_bytes = family.iter().map(Stat::unlinked_bytes).sum();
    Sample { usage: Usage { cpu, user, bytes: resident.sum1() }, is_runnable, unlinked_bytes }
}

/// Parents come before their children.
fn descendants() -> Vec<Stat> {
    let (mut found, mut next) = (children(Pid::this().as_raw()), 0);
    while let Some(parent) = found.get(next) {
        found.extend(children(parent.id));
        next += 1;
    }
    found
}

fn children(parent: i32) -> Vec<Stat> {
    // A kernel that is built without these lists makes us look at every process.
    if !Path::new("/proc/thread-self/children").exists() {
        return Stat::all_in(Path::new("/proc")).filter(|stat| stat.parent == parent).collect();
    }
    let threads = fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten();
    let ids =
        threads.filter_map(|it| fs::read_to_string(it.path().join("children")).ok()).join(" ");
    ids.split_whitespace().filter_map(|id| Stat::read(Path::new("/proc").join(id))).collect()
}
