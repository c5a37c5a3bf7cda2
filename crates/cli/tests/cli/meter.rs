//! The account of a run, on samples that would take minutes to gather.

use std::time::Duration;

use self::meter::Meter;
use self::run::{Ending, Limits, Sample, Usage};

#[path = "../../src/process/meter.rs"]
#[allow(clippy::module_inception)]
mod meter;
#[path = "../../src/process/run.rs"]
#[allow(dead_code, reason = "the binary uses the rest")]
mod run;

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
