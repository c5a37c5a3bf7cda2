//! Detects that this machine ran short of memory or processes during a run. Such a failure is not the
//! program's fault, and gets no verdict.

use std::hint::black_box;
use std::sync::RwLock;
use std::{fs, thread};

use anyhow::{Result, ensure};

use super::Limits;
use crate::errors::Error;

/// More threads than a compiler or Java's runtime starts.
const SPARE_THREADS: usize = 32;
/// No program is expected to need more than this, however high its limit is.
const MOST_SPARE_BYTES: u64 = 1 << 30;

/// The state of the machine before a run.
pub struct Resources {
    kills_for_memory: Option<u64>,
}

impl Resources {
    pub fn before_a_run() -> Self {
        Self { kills_for_memory: kills_for_memory() }
    }

    /// For a run that has failed. Fails if the machine could not give what the `limits` promise.
    pub fn check(self, limits: Limits) -> Result<()> {
        let mut memory = Vec::<u8>::new();
        let reserved = memory.try_reserve_exact(limits.bytes().min(MOST_SPARE_BYTES) as usize);
        drop(black_box(memory));
        let has_memory = reserved.is_ok() && kills_for_memory() == self.kills_for_memory;
        ensure!(has_memory, Error::ShortOfMemory);
        ensure!(can_start_threads(), Error::ShortOfProcesses);
        Ok(())
    }
}

/// How many processes Linux has killed for lack of memory.
fn kills_for_memory() -> Option<u64> {
    let counts = fs::read_to_string("/proc/vmstat").ok()?;
    counts.lines().find_map(|line| line.strip_prefix("oom_kill "))?.parse().ok()
}

/// A thread counts against the same limits as a process does.
fn can_start_threads() -> bool {
    let gate = RwLock::new(());
    thread::scope(|scope| {
        let _closed = gate.write();
        let small = || thread::Builder::new().stack_size(1 << 16);
        (0..SPARE_THREADS).all(|_| small().spawn_scoped(scope, || drop(gate.read())).is_ok())
    })
}
