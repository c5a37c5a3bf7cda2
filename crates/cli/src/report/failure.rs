//! Lays out the report on a program that failed. `stress`, `score` and `mark` all use it.

use itertools::{Itertools, chain};

use super::{Line, Next, Step, Title, lines};
use crate::case::Case;
use crate::diagnosis::{Answers, Diagnosis, Found, Growth, Profile, Stderr};
use crate::failures::Shrinking;
use crate::judging::Preface;
use crate::languages::{Place, Rejection, Warning};
use crate::text::indented;

const MOST_FILES: usize = 3;
const MOST_WARNINGS: usize = 8;
const MOST_NARROWINGS: usize = 5;

pub fn preface(preface: &Preface) -> String {
    lines(chain([Line::Preface(preface)], preface.newer_standard.map(Line::Note)))
}

pub fn rejection(rejection: &Rejection) -> String {
    let next = Step::after_rejection(rejection).map(Next::from);
    lines([Line::CompileError]) + &indented(rejection.to_string().lines()) + &lines(next)
}

/// How far the log was shrunk, and the log itself if it is short.
pub fn input(case: &Case, shrinking: &Shrinking) -> String {
    let has_news = shrinking.events_after < shrinking.events_before || shrinking.stop.is_some();
    let mut report = lines(has_news.then_some(Line::Shrunk(shrinking)));
    if case.is_short() {
        report += &listed(Line::Input, case.input.lines());
    }
    report
}

/// What the failed run itself showed, with what led to it first. An endless recursion meets
/// whichever limit comes first, so its verdict is left out.
pub fn run(diagnosis: &Diagnosis) -> String {
    let (Diagnosis { verdict, files, opened, .. }, title) =
        (diagnosis, Title::of_diagnosis(diagnosis));
    let unread = (title == Title::InputUnread)
        .then_some(Line::InputUnread { file: files.input.as_deref(), opened });
    let verdict = (title != Title::Recursion).then_some(Line::Verdict(verdict));
    lines(chain![unread, diagnosis.is_before_main.then_some(Line::BeforeMain), verdict])
}

/// All else that was observed. `shrinking` is `None` if the case is a whole test.
pub fn findings(diagnosis: &Diagnosis, case: &Case, shrinking: Option<&Shrinking>) -> String {
    let mut report = String::new();
    if let Some(calls) = &diagnosis.recursion {
        report += &listed(Line::Recursion, calls);
    } else if let Some(Stderr { bytes, quoted }) = &diagnosis.traces.stderr {
        report += &listed(Line::Stderr { bytes: *bytes, is_quoted: !quoted.is_empty() }, quoted);
    }
    report += &faults(&diagnosis.faults);
    report += &files(diagnosis);
    report.extend(diagnosis.profile.as_ref().map(profile));
    let narrowings = shown_narrowings(diagnosis, case, shrinking);
    if !narrowings.is_empty() {
        report += &listed(Line::Narrowing, narrowings);
    }
    report += &warnings(&diagnosis.warnings);
    report.extend(diagnosis.growth.as_ref().map(growth));
    report
        + &lines(shrinking.and_then(|it| match it.is_steady {
            true => (!it.edges.is_empty()).then_some(Line::Edges(&it.edges)),
            false => Some(Line::Unsteady),
        }))
}

pub fn faults(faults: &[Found]) -> String {
    let told = faults.iter().map(|Found { fault, places, repeated }| {
        let repeats = repeated.as_ref().map(|(count, call)| Line::Repeats { count: *count, call });
        listed(Line::Found(fault), places) + &lines(repeats)
    });
    told.collect()
}

pub fn warnings(warnings: &[Warning]) -> String {
    let told =
        warnings.iter().take(MOST_WARNINGS).map(|it| listed(Line::Warning(it), [&it.place.text]));
    let more = warnings.len().checked_sub(MOST_WARNINGS).filter(|&more| more > 0);
    told.collect::<String>() + &lines(more.map(Line::MoreWarnings))
}

/// Right programs narrow values too. So those lines are shown only for a wrong answer that nothing
/// else explains, and that went away whenever the shrinker made the log's numbers small.
pub(super) fn shown_narrowings<'a>(
    diagnosis: &'a Diagnosis,
    case: &Case,
    shrinking: Option<&Shrinking>,
) -> &'a [Place] {
    let is_telling = diagnosis.verdict.is_mistake()
        && diagnosis.faults.is_empty()
        && shrinking.is_some_and(|it| it.is_finished)
        && case.is_short()
        && case.has_a_large_number();
    &diagnosis.narrowings
        [..if is_telling { diagnosis.narrowings.len().min(MOST_NARROWINGS) } else { 0 }]
}

fn files(diagnosis: &Diagnosis) -> String {
    let Diagnosis { traces, files, opened, .. } = diagnosis;
    let printed = traces.stdout_bytes;
    let output = files.output.as_deref().and_then(|name| match traces.answers {
        Answers::Something => None,
        Answers::Nothing => Some(Line::EmptyOutputFile { name, printed }),
        Answers::NoFile => Some(Line::NoOutputFile { name, printed }),
    });
    let is_told = Title::of_diagnosis(diagnosis) == Title::InputUnread;
    let opened_others = files.input.as_ref().is_some_and(|name| opened.iter().any(|it| it != name));
    let made = traces.made.iter().take(MOST_FILES).map(|file| Line::Made { file, printed });
    lines(chain![output, (opened_others && !is_told).then_some(Line::TriedToRead(opened)), made])
}

fn profile(Profile { samples, lines: hot, caller }: &Profile) -> String {
    let shares = hot.iter().map(|(percent, place)| format!("{percent:>3}%  {place}"));
    listed(Line::Hottest { samples: *samples }, shares) + &lines(caller.as_ref().map(Line::Caller))
}

fn growth(Growth { shape, times, too_large, limit }: &Growth) -> String {
    let ratios = times
        .iter()
        .tuple_windows()
        .map(|(smaller, larger)| Some(larger.1.div_duration_f64(smaller.1)));
    let rows = times
        .iter()
        .zip(chain([None], ratios))
        .map(|(&(events, time), ratio)| Line::GrowthRow { events, time, ratio });
    let end = [Line::GrowthEnd { events: *too_large, limit: *limit }];
    listed(Line::Growth { shape: *shape }, chain(rows, end))
}

/// A line, and below it the `items` that it announces.
pub fn listed(line: Line, items: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    format!("{line}\n{}", indented(items))
}
