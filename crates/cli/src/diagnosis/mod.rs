//! Learns more about a failure by running the source again. It reports only what it observed.

mod checks;
mod findings;
pub mod growth;
mod probes;
mod profile;
mod traces;

use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

pub use self::checks::Build;
use self::checks::Feature;
pub use self::findings::{Fault, Storage, Undefined};
use self::findings::{Finding, Kind};
pub use self::growth::Growth;
pub use self::probes::Probes;
use self::probes::{Observed, Watch};
pub use self::profile::Profile;
pub use self::traces::{Answers, Stderr, Traces};
use crate::case::{Case, Size};
use crate::judging::{Excess, FailedRun, Submission, Verdict};
use crate::languages::{Language, Place, Warning};
use crate::process::{Ending, Files};

const MOST_FAULTS: usize = 3;
const MOST_PLACES: usize = 3;
const SAMPLES: u32 = 100;
const SHORTEST_SAMPLING: Duration = Duration::from_millis(5);
/// How long a program that does not end is checked for.
const RUNAWAY_TIME: Duration = Duration::from_secs(2);
/// Several times as many nested calls as a tiny log has events or nodes, and twice any log's events.
const TINY_DEPTH: u32 = 5000;
const FULL_DEPTH: u32 = 600_000;
/// A call that is on a stack so many times is worth telling of.
const SOME_REPEATS: usize = 8;
/// No tree that halves a range of 64-bit numbers is so deep.
const MANY_REPEATS: usize = 70;

pub struct Diagnosis {
    pub verdict: Verdict,
    /// Of the failing log.
    pub size: Size,
    /// If the program came as source.
    pub language: Option<Language>,
    /// Those that it was to read and write.
    pub files: Files,
    pub traces: Traces,
    /// Whether it failed while its globals got their initial values.
    pub is_before_main: bool,
    /// If calls filled the stack, or nested far deeper than the log could need, the lines that recur.
    pub recursion: Option<Vec<Place>>,
    pub faults: Vec<Found>,
    /// The files that it tried to read.
    pub opened: Vec<String>,
    pub profile: Option<Profile>,
    pub warnings: Vec<Warning>,
    /// The lines that store a 64-bit value in a 32-bit variable, by the compiler's account.
    pub narrowings: Vec<Place>,
    /// This needs other logs, so the caller fills it in.
    pub growth: Option<Growth>,
}

/// A fault on the user's lines.
pub struct Found {
    pub fault: Fault,
    /// At least one, the innermost first.
    pub places: Vec<Place>,
    /// A call that is on the stack again and again, with how often it was seen there.
    pub repeated: Option<(usize, Place)>,
}

impl Diagnosis {
    /// Only a source has `probes`.
    pub fn of(
        case: &Case,
        size: Size,
        failed: &FailedRun,
        submission: &Submission,
        probes: Option<&Probes>,
    ) -> Self {
        let (verdict, built) = (&failed.verdict, submission.built());
        // The verdict stands without more runs, so if Ctrl-C or a full disk stops them it is still told.
        let findings =
            probes.and_then(|probes| examine(verdict, case, size.is_tiny(), probes).ok());
        let findings = findings.unwrap_or_default();
        let opened = findings.iter().filter_map(|finding| match &finding.kind {
            Kind::Opened(name) => Some(name.clone()),
            _ => None,
        });
        let has_ended = matches!(verdict, Verdict::WrongAnswer(_));
        Self {
            verdict: verdict.clone(),
            size,
            language: built.map(|built| built.source.language),
            files: submission.conditions.files.clone(),
            traces: Traces::of(failed, built.map(|built| &built.source)),
            is_before_main: !has_ended && findings.iter().any(|it| it.kind == Kind::MainNotReached),
            recursion: recursion(&findings, size),
            faults: faults(&findings),
            opened: opened.unique().take(MOST_PLACES).collect(),
            profile: profile::of(&findings),
            warnings: built.map(|built| built.warnings()).unwrap_or_default(),
            narrowings: probes
                .map(|it| narrowings(it.warnings(Build::Thorough)))
                .unwrap_or_default(),
            growth: None,
        }
    }

    /// Whether it ran out of time on a log that is not tiny, and the checks found no recursion.
    pub fn is_too_slow(&self) -> bool {
        matches!(self.verdict, Verdict::TimeLimit { .. })
            && !self.size.is_tiny()
            && self.recursion.is_none()
    }
}

/// What the checks of memory make of a log that the program was not seen to fail on.
pub enum Check {
    Clean,
    Faulty(Vec<Found>),
    Unfinished,
}

/// What the checks of memory can see.
#[derive(Clone, Copy, PartialEq)]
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

/// Runs a C or C++ source with the checks of memory.
pub fn check_memory(case: &Case, probes: &Probes) -> Result<Check> {
    let watch =
        Watch { build: Build::Memory, time: ample_time(probes), sampling: None, depth: None };
    let Some(Observed { findings, ending }) = probes.run(watch, &case.input)? else {
        return Ok(Check::Unfinished);
    };
    let mut faults = faults(&findings);
    // A checked build has larger frames, so it may be the only one to overflow its stack.
    faults.retain(|found| found.fault != Fault::LargeFrames);
    Ok(match ending {
        _ if !faults.is_empty() => Check::Faulty(faults),
        Ending::Success => Check::Clean,
        _ => Check::Unfinished,
    })
}

/// Checks the source on the failing `case`, and samples that run if it ran on and on. `is_tiny` means
/// that the slowest method would answer it at once.
fn examine(verdict: &Verdict, case: &Case, is_tiny: bool, probes: &Probes) -> Result<Vec<Finding>> {
    let is_late = matches!(verdict, Verdict::TimeLimit { .. });
    let builds: &[Build] = match verdict {
        Verdict::Idle(_) | Verdict::MemoryLimit { excess: Excess::Static(_), .. } => &[],
        _ if is_tiny => &[Build::Thorough],
        _ if is_late => &[Build::Memory],
        _ if case.is_large() => &[Build::Memory, Build::Thorough],
        _ => &[Build::Thorough, Build::Memory],
    };
    let time = if is_late { RUNAWAY_TIME } else { ample_time(probes) };
    let depth = Some(if is_tiny { TINY_DEPTH } else { FULL_DEPTH });
    // A tiny log's samples come often, so that they see a recursion before it fills the memory.
    let sampling = if is_tiny && verdict.is_runaway() {
        Some(SHORTEST_SAMPLING)
    } else {
        is_late.then_some(time / SAMPLES)
    };
    let mut findings = Vec::new();
    for &build in builds {
        let Some(observed) = probes.run(Watch { build, time, sampling, depth }, &case.input)?
        else {
            continue;
        };
        findings.extend(observed.findings);
        // A checked build has larger frames, so on a large log it may be the only one to overflow.
        if !is_tiny && matches!(verdict, Verdict::WrongAnswer(_)) {
            findings
                .retain(|it| !matches!(it.kind, Kind::Recursion | Kind::Fault(Fault::LargeFrames)));
        }
        let has_ended = matches!(observed.ending, Ending::Success | Ending::Failure(_));
        if findings.iter().any(|it| !it.places.is_empty()) || build == Build::Thorough && has_ended
        {
            break;
        }
    }
    if findings.iter().any(|finding| finding.kind == Kind::Recursion) {
        findings.retain(|finding| finding.kind != Kind::Sample);
    }
    Ok(findings)
}

/// Enough for a checked build to finish what the judge's build does within the limit.
fn ample_time(probes: &Probes) -> Duration {
    (5 * probes.limits.time).clamp(Duration::from_secs(5), Duration::from_secs(10))
}

/// A recursion may overrun an array long before it fills the stack. Then the fault's stack shows it.
fn recursion(findings: &[Finding], size: Size) -> Option<Vec<Place>> {
    let needed = (size.events as u64).saturating_add(size.bulk);
    let is_too_deep = |finding: &&Finding| {
        let calls = finding.places.len();
        matches!(finding.kind, Kind::Fault(_)) && calls >= MANY_REPEATS && calls as u64 / 2 > needed
    };
    let finding = findings
        .iter()
        .find(|it| it.kind == Kind::Recursion)
        .or(findings.iter().find(is_too_deep))?;
    // The innermost call may be any helper's. Those that recur are the culprits.
    Some(finding.places.iter().duplicates().sorted().take(MOST_PLACES).cloned().collect())
}

/// No two of them are on the same line.
fn faults(findings: &[Finding]) -> Vec<Found> {
    let placed = findings.iter().filter(|finding| !finding.places.is_empty());
    let faults = placed.filter_map(|Finding { kind, places }| {
        let Kind::Fault(fault) = kind else { return None };
        let commonest = profile::by_frequency(places.iter().collect()).into_iter().next();
        Some(Found {
            fault: fault.clone(),
            places: places.iter().unique().take(MOST_PLACES).cloned().collect(),
            repeated: commonest
                .filter(|it| it.0 >= SOME_REPEATS)
                .map(|(count, place)| (count, place.clone())),
        })
    });
    faults.unique_by(|found| found.places[0].clone()).take(MOST_FAULTS).collect()
}

/// A container's size always fits, and a remainder mostly does, so that comes last.
fn narrowings(warnings: &[Warning]) -> Vec<Place> {
    let narrowing = warnings.iter().filter(|Warning { text, .. }| {
        // Older GCCs name the target first.
        let (one, other) = text.split_once(" to ").unwrap_or_default();
        let (from, to) = other.split_once(" from ").map_or((one, other), |(to, from)| (from, to));
        text.contains("[-Wconversion]")
            && from.contains("long")
            && !from.contains("size_t")
            && to.contains("int")
            && !to.contains("long")
    });
    let places = narrowing.map(|it| it.place.clone()).unique();
    let (remainders, others): (Vec<_>, Vec<_>) = places.partition(|it| it.text.contains('%'));
    [others, remainders].concat()
}
