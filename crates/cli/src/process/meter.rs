//! Keeps a running program's time and memory from its samples, and decides when it must be stopped.

use std::time::Duration;

use super::run::{Ending, Limits, Sample, Usage};

/// A longer gap between samples means that we were suspended, and counts as no more than this.
const LONGEST_GAP: Duration = Duration::from_millis(250);
/// Where a system does not tell who is runnable, a program is idle after this long without CPU.
const STARVATION: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Meter {
    pub usage: Usage,
    latest_bytes: Option<u64>,
    elapsed: Duration,
    idle: Duration,
    /// The time since its CPU time last rose.
    starved: Duration,
}

impl Meter {
    /// Takes a sample from `gap` after the one before. Returns how the run ends, if it must.
    pub fn record(&mut self, sample: Sample, gap: Duration, limits: Limits) -> Option<Ending> {
        let (Sample { usage, is_runnable, .. }, gap) = (sample, gap.min(LONGEST_GAP));
        self.elapsed += gap;
        self.starved = if usage.cpu > self.usage.cpu { Duration::ZERO } else { self.starved + gap };
        if !is_runnable.unwrap_or(self.starved < STARVATION) {
            self.idle += gap;
        }
        // Memory counts once it is seen twice: while a program starts another, both show all of it.
        let bytes = usage.bytes.min(std::mem::replace(&mut self.latest_bytes, usage.bytes));
        self.usage = self.usage.max(Usage { bytes, ..usage });

        if self.usage.is_too_slow(limits) || self.usage.is_too_large(limits) {
            Some(Ending::Stopped)
        } else if self.usage.cpu.is_none() {
            (self.elapsed > limits.clock_time()).then_some(Ending::Overdue)
        } else {
            (self.idle > limits.idle_time()).then_some(Ending::Idle)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many samples, each after `gap`, it takes to call a program idle that uses no CPU time.
    fn samples_until_idle(is_runnable: Option<bool>, gap: Duration) -> Option<u32> {
        let (mut meter, limits) = (Meter::default(), Limits::new(Duration::from_secs(1), 512));
        let usage = Usage { cpu: Some(Duration::ZERO), user: Some(Duration::ZERO), bytes: Some(1) };
        (1..10_000).find(|_| {
            matches!(
                meter.record(Sample { usage, is_runnable, unlinked_bytes: 0 }, gap, limits),
                Some(Ending::Idle)
            )
        })
    }

    #[test]
    fn only_waiting_is_idleness() {
        let gap = Duration::from_millis(100);
        assert_eq!(samples_until_idle(Some(false), gap), Some(61));
        assert_eq!(samples_until_idle(Some(true), gap), None);
        // Where the system does not tell, the first second may have been a wait for a processor.
        assert_eq!(samples_until_idle(None, gap), Some(71));
    }

    #[test]
    fn an_hour_of_being_suspended_counts_as_a_quarter_of_a_second() {
        assert_eq!(samples_until_idle(Some(false), Duration::from_secs(3600)), Some(25));
    }
}
