//! A failure that has been shrunk and diagnosed, told as `stress` and a class's reports tell it.

use crate::contract::{Generate, Shrink};
use crate::diagnosis::Diagnosis;
use crate::shrinking::Shrunk;
use crate::text::{counted, indented};

pub fn report<P: Generate + Shrink>(shrunk: &Shrunk<P>, diagnosis: &Diagnosis) -> String {
    let (case, mut report) = (&shrunk.best.case, shrinking(shrunk));
    if case.is_short() {
        report += &format!("input:\n{}", indented(case.input.lines()));
    }
    report += &diagnosis.report;
    if !shrunk.is_steady {
        report +=
            "note:    it passed when this input was run again, so it does not fail every time\n";
    } else if !shrunk.edges.is_empty() {
        report += &format!("edge:    it fails only with {}\n", shrunk.edges.join(" and "));
    }
    report
}

/// How far the number of events came down, and why it stopped there if it might have gone on.
fn shrinking<P: Generate + Shrink>(shrunk: &Shrunk<P>) -> String {
    let (before, after) = (shrunk.events_before, shrunk.best.log.events.len());
    let line = format!("shrunk from {} to {after}", counted(before as u64, "event"));
    match (after < before, &shrunk.stop) {
        (true, None) => format!("{line}\n"),
        (true, Some(stop)) => format!("{line} (stopped early: {stop:#})\n"),
        (false, Some(stop)) => format!("shrinking stopped early: {stop:#}\n"),
        (false, None) => String::new(),
    }
}
