//! From a verdict to its cause. It only looks and tells: no verdict changes here.

mod checked;
mod findings;
mod messages;
pub mod start;

use std::fs;

pub use self::checked::Checked;
use self::findings::{Finding, Kind};
pub use self::messages::first_errors;
use crate::case::Case;
use crate::languages::{Built, Source};
use crate::runner::{Difference, FailedRun, Runner, Verdict};
use crate::text::{indented, shown};

const RECURSION: &str = "endless or too deep recursion";
const GREED: &str = "an endless loop that allocates, or arrays too large";
const STREAMS: &str = "the answers must go to standard output, and the input comes from standard \
                       input. Remove any freopen.\n";

pub struct Diagnosis {
    /// The verdict's name, or a better one.
    pub name: &'static str,
    /// In lines, the first of which starts with that name.
    pub report: String,
    /// Whether the program may just be too slow or too large for this input.
    pub is_outgrown: bool,
}

/// `is_tiny` means that the slowest method would answer `case` at once.
pub fn diagnose(
    FailedRun { verdict, stderr }: &FailedRun,
    case: &Case,
    is_tiny: bool,
    (built, checked): (Option<&Built>, &mut Checked),
    runner: &mut Runner,
) -> Diagnosis {
    let source = built.map(|built| &built.source);
    let file = source.and_then(file_made);
    let is_runaway = !matches!(verdict, Verdict::WrongAnswer(_) | Verdict::Crash(_));
    // The checks are a bonus, so if they cannot be built or run there is nothing to say.
    let mut findings = built
        .filter(|built| built.source.language.is_c_like && !matches!(verdict, Verdict::Idle))
        .and_then(|built| checked.findings(built, runner, &case.input, is_tiny && is_runaway).ok())
        .unwrap_or_default();
    let is_wrong = matches!(verdict, Verdict::WrongAnswer(_));
    // A checked build has larger frames, so on a large input it may be the only one to overflow.
    findings.retain(|finding| finding.kind != Kind::Recursion || is_tiny || !is_wrong);
    let mut take = |kind: Kind| {
        let found = findings.iter().position(|finding| finding.kind == kind)?;
        Some(indented(findings.remove(found).places))
    };
    let looping = take(Kind::Loop);
    let trace = messages::trace(stderr, source);
    let recursion = match messages::tells_of_a_stack_overflow(stderr) {
        true => Some(trace.clone().unwrap_or_default()),
        false if is_wrong => None,
        false => take(Kind::Recursion),
    };
    // Windows names an overflow itself, with advice on the stack that a source does not need.
    let is_named = matches!(verdict, Verdict::Crash(how) if how.contains("stack overflow"));
    let recursion = recursion.or((is_named && source.is_some()).then(String::new));

    let name = if recursion.is_some() { RECURSION } else { verdict.name() };
    let details = verdict.details(case, runner.limits());
    let mut report = match (&recursion, &trace) {
        (Some(places), _) => format!("{name}: the stack overflows\n{places}"),
        _ if matches!(verdict, Verdict::Crash(_)) => {
            format!("{name}: {details}{}", messages::last_words(stderr, source))
        }
        (_, Some(trace)) => format!("{name}: {details}it also threw\n{trace}"),
        _ if is_tiny => format!("{name}: {details}{}", runaway(verdict, looping, source)),
        _ => format!("{name}: {details}"),
    };
    for Finding { kind, places } in &findings {
        let what = if let Kind::Other(what) = kind { what } else { RECURSION };
        report += &format!("found:   {what}\n{}", indented(places));
    }
    let is_explained = recursion.is_some() || trace.is_some() || !findings.is_empty();
    if let Some(file) = file {
        report += &format!("hint:    it made a file, {file}, but {STREAMS}");
    } else if !is_explained {
        report += &guess(verdict, built).unwrap_or_default();
    }
    // A stray write is a likelier cause of lost memory than of lost time.
    let is_outgrown = match verdict {
        Verdict::TimeLimit { .. } => !is_tiny && recursion.is_none(),
        Verdict::MemoryLimit { .. } => !is_tiny && !is_explained,
        _ => false,
    };
    Diagnosis { name, report, is_outgrown }
}

/// Why a program breaks a limit on a tiny input, if it does.
fn runaway(verdict: &Verdict, looping: Option<String>, source: Option<&Source>) -> String {
    let cause = match (verdict, looping) {
        (Verdict::TimeLimit { .. } | Verdict::OutputLimit(_), Some(places)) => {
            format!("an endless loop, which runs through\n{places}")
        }
        (Verdict::TimeLimit { .. } | Verdict::OutputLimit(_), None) => "an endless loop\n".into(),
        // The checks would have recognised recursion.
        (Verdict::MemoryLimit { .. }, _) if source.is_some_and(|it| it.language.is_c_like) => {
            format!("{GREED}\n")
        }
        (Verdict::MemoryLimit { .. }, _) => format!("endless recursion, {GREED}\n"),
        _ => return String::new(),
    };
    format!("cause:   on an input this small, {cause}")
}

/// A hint, for a failure that nothing else explains.
fn guess(verdict: &Verdict, built: Option<&Built>) -> Option<String> {
    if let Some(warning) = built.and_then(|it| messages::telling_warning(&it.compilation.messages))
    {
        return Some(format!("hint:    the compiler warned\n  {warning}\n"));
    }
    let may_use_files = built.is_none_or(|built| {
        let text = String::from_utf8_lossy(&built.source.text);
        ["open", "fstream", "File"].iter().any(|word| text.contains(word))
    });
    let is_silent =
        matches!(verdict, Verdict::WrongAnswer(Difference::Number { index: 0, actual: None, .. }));
    (is_silent && may_use_files).then(|| format!("hint:    {STREAMS}"))
}

/// The name of a file that the program made where it ran.
fn file_made(source: &Source) -> Option<String> {
    let name = fs::read_dir(source.working_folder()).ok()?.next()?.ok()?.file_name();
    Some(shown(name.as_ref()))
}
