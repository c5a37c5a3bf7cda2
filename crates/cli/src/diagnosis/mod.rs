//! What more can be observed of a failure. A report holds what was measured, and no guess.

mod cause;
mod checks;
mod findings;
mod growth;
mod probes;
mod profile;
mod streams;

use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

pub use self::cause::Cause;
pub use self::checks::Build;
use self::checks::Feature;
use self::findings::{Finding, Kind};
pub use self::probes::Probes;
use self::probes::{Observed, Watch};
use crate::case::Case;
use crate::contract::{Generate, Shrink};
use crate::judging::{Excess, Failure, Submission, Verdict};
use crate::languages::Place;
use crate::process::{Ending, is_stack_overflow};
use crate::text::indented;

const RECURSION: &str = "endless or too deep recursion";
const MOST_FAULTS: usize = 3;
const MOST_PLACES: usize = 3;
const SAMPLES: u32 = 100;
const SHORTEST_SAMPLING: Duration = Duration::from_millis(10);
/// How long a program that does not end is checked for.
const RUNAWAY_TIME: Duration = Duration::from_secs(3);
/// Several times as many nested calls as a tiny log has events or nodes, and twice any log's events.
const TINY_DEPTH: u32 = 5000;
const FULL_DEPTH: u32 = 600_000;

pub struct Diagnosis {
    /// The verdict's name, unless the checks found recursion: that ends at any of several limits.
    pub name: &'static str,
    /// In lines, the first of which starts with that name.
    pub report: String,
    /// Whether it ran out of time on a log that is not tiny, and the checks found no recursion.
    pub is_too_slow: bool,
    pub causes: Vec<Cause>,
}

/// What the checks of memory make of a log that the program was not seen to fail on.
pub enum Check {
    Clean,
    /// With the lines of a report.
    Faulty(String),
    Unfinished,
}

/// What the checks of memory can see.
pub enum Reach {
    AnyAccess,
    Indices,
    Nothing,
}

/// Builds the checks of memory for a C or C++ source, if that is still to do.
pub fn reach_of_the_checks(probes: &Probes) -> Result<Reach> {
    let Some(variant) = probes.variant(Build::Memory)? else { return Ok(Reach::Nothing) };
    Ok(if !cfg!(windows) && !variant.missing.contains(&Feature::AddressChecks) {
        Reach::AnyAccess
    } else if !variant.missing.contains(&Feature::UndefinedChecks) {
        Reach::Indices
    } else {
        Reach::Nothing
    })
}

/// Only a source has `probes`.
pub fn diagnose<P: Generate + Shrink>(
    failure: &Failure<P>,
    submission: &Submission,
    probes: Option<&Probes>,
) -> Diagnosis {
    let Failure { log, case, failed, .. } = failure;
    let (verdict, is_tiny, built) = (&failed.verdict, log.is_tiny(), submission.built());
    // The verdict stands without more runs, so if Ctrl-C or a full disk stops them it is still told.
    let findings = probes.and_then(|probes| examine(verdict, case, is_tiny, probes).ok());
    let findings = findings.unwrap_or_default();

    let recursion = findings.iter().find(|finding| finding.kind == Kind::Recursion);
    let name = if recursion.is_some() { RECURSION } else { verdict.name() };
    let mut report = match recursion {
        Some(finding) => {
            format!("{name}: the stack fills with calls\n{}", indented(recurring(finding)))
        }
        None => {
            let stderr = streams::stderr(failed, built.map(|built| &built.source));
            format!("{name}: {}{stderr}", verdict.details(case, submission.limits()))
        }
    };
    if built.is_none() && matches!(*verdict, Verdict::Crash(status) if is_stack_overflow(status)) {
        report += "note:    on Windows the stack is set when linking. For a judge's, add \
                   '-Wl,--stack=536870912' to the g++ line\n";
    }
    report += &fault_report(&findings);
    report += &streams::files(failed, &submission.conditions.files, &findings);
    report += &profile::report(&findings);
    report.extend(built.map(|built| built.warnings()));
    let is_too_slow =
        matches!(verdict, Verdict::TimeLimit { .. }) && !is_tiny && recursion.is_none();
    if is_too_slow {
        report += &growth::report(failure, submission).unwrap_or_default();
    }
    Diagnosis {
        name,
        report,
        is_too_slow,
        causes: cause::causes(failed, &findings, log.events.len()),
    }
}

/// Runs a C or C++ source with the checks of memory.
pub fn check_memory(case: &Case, probes: &Probes) -> Result<Check> {
    let watch =
        Watch { build: Build::Memory, time: ample_time(probes), sampling: None, depth: None };
    let Some(Observed { mut findings, ending }) = probes.run(watch, &case.input)? else {
        return Ok(Check::Unfinished);
    };
    // A checked build has larger frames, so it may be the only one to overflow its stack.
    findings.retain(|finding| matches!(finding.kind, Kind::Fault(_)));
    Ok(match (fault_report(&findings), ending) {
        (report, _) if !report.is_empty() => Check::Faulty(report),
        (_, Ending::Success) => Check::Clean,
        _ => Check::Unfinished,
    })
}

/// Checks the source on the failing `case`, and samples it if it ran on and on. `is_tiny`
/// means that the slowest method would answer it at once.
fn examine(verdict: &Verdict, case: &Case, is_tiny: bool, probes: &Probes) -> Result<Vec<Finding>> {
    let is_late = matches!(verdict, Verdict::TimeLimit { .. });
    let builds: &[Build] = match verdict {
        Verdict::Idle | Verdict::MemoryLimit(Excess::Static(_)) => &[],
        _ if is_tiny => &[Build::Thorough],
        _ if is_late => &[Build::Memory],
        _ => &[Build::Thorough, Build::Memory],
    };
    let time = if is_late { RUNAWAY_TIME } else { ample_time(probes) };
    let depth = Some(if is_tiny { TINY_DEPTH } else { FULL_DEPTH });
    let sampling = (is_tiny && verdict.is_runaway()).then_some(SHORTEST_SAMPLING);
    let mut findings = Vec::new();
    for &build in builds {
        let watch = Watch { build, time, sampling, depth };
        let Some(observed) = probes.run(watch, &case.input)? else { continue };
        // These samples were only to see how deep the stack is.
        findings.extend(observed.findings.into_iter().filter(|it| it.kind != Kind::Sample));
        if !findings.is_empty() || matches!(observed.ending, Ending::Success | Ending::Failure(_)) {
            break;
        }
    }
    // A checked build has larger frames, so on a large log it may be the only one to overflow.
    if !is_tiny && matches!(verdict, Verdict::WrongAnswer(_)) {
        findings.retain(|finding| !matches!(finding.kind, Kind::Recursion | Kind::LargeFrames));
    }

    let is_recursion = findings.iter().any(|finding| finding.kind == Kind::Recursion);
    if !is_recursion && (is_late || is_tiny && verdict.is_runaway()) {
        let time = probes.limits.time.max(SAMPLES * SHORTEST_SAMPLING);
        let sampling = Some(if is_late { time / SAMPLES } else { SHORTEST_SAMPLING });
        let watch = Watch { build: Build::Sampled, time, sampling, depth: None };
        let observed = probes.run(watch, &case.input)?.into_iter().flat_map(|it| it.findings);
        findings.extend(observed.filter(|finding| finding.kind == Kind::Sample));
    }
    Ok(findings)
}

/// Enough for a checked build to finish what the judge's build does within the limit.
fn ample_time(probes: &Probes) -> Duration {
    (5 * probes.limits.time).clamp(Duration::from_secs(5), Duration::from_secs(10))
}

/// The innermost call may be any helper's. Those that recur are the culprits.
fn recurring(recursion: &Finding) -> impl Iterator<Item = &Place> {
    recursion.places.iter().duplicates().sorted().take(MOST_PLACES)
}

/// Each fault on the user's lines with its stack, no two of them on the same line.
fn faults(findings: &[Finding]) -> impl Iterator<Item = (&str, &[Place])> {
    let faults = findings.iter().filter_map(|Finding { kind, places }| match kind {
        _ if places.is_empty() => None,
        Kind::Fault(what) => Some((what.as_str(), &places[..])),
        Kind::LargeFrames => Some(("local arrays too large for the stack", &places[..])),
        _ => None,
    });
    faults.unique_by(|(_, places)| &places[0])
}

fn fault_report(findings: &[Finding]) -> String {
    let told = faults(findings).take(MOST_FAULTS).map(|(what, places)| {
        format!("found:   {what}\n{}", indented(places.iter().unique().take(MOST_PLACES)))
    });
    told.collect()
}
