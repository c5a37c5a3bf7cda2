//! Lays out one program's scores: the table of its subtasks, and the report that a contestant gets
//! back.

use std::ffi::OsString;
use std::path::Path;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::commands::{Cases, Rules, Trial};
use super::sheet::{passed_over, remark};
use super::{Heading, Line, Next, Step, Title, failure, lines};
use crate::marking::{Class, Column, Contestant, FirstFailure, Mark, Outcome, SubtaskResult};
use crate::process::Usage;
use crate::text::escaped;

const INPUT: &str = "counterexample.in";
const OUTPUT: &str = "counterexample.out";

pub fn heading() -> String {
    use Heading::{Memory, Points, Restriction, Subtask, Time, Verdict};
    row([Subtask, Restriction, Verdict, Time, Memory, Points].map(|it| it.to_string()))
}

pub fn subtask(result: &SubtaskResult) -> String {
    let (Usage { cpu, bytes, .. }, unknown) = (result.usage, || Heading::Unknown.to_string());
    row([
        result.number.to_string(),
        restrictions(&result.restrictions),
        result
            .failure
            .as_ref()
            .map_or(Title::Accepted, |(_, verdict)| Title::of_verdict(verdict))
            .to_string(),
        cpu.map_or_else(unknown, |cpu| format!("{:.3} s", cpu.as_secs_f64())),
        bytes.map_or_else(unknown, |bytes| format!("{:.1} MiB", bytes as f64 / 1048576.0)),
        format!("{}/{}", result.points, result.at_stake),
    ])
}

pub fn restrictions(all: &[String]) -> String {
    if all.is_empty() { Heading::NoRestriction.to_string() } else { all.join(", ") }
}

fn row([subtask, restriction, verdict, time, memory, points]: [String; 6]) -> String {
    let words =
        [(subtask, 9), (restriction, 22), (verdict, 13)].map(|(text, width)| left(&text, width));
    let figures = [(time, 9), (memory, 12), (points, 8)].map(|(text, width)| right(&text, width));
    format!("{}{}\n", words.concat(), figures.concat())
}

/// `text` at the left of so many columns of a terminal, where a Chinese character takes two.
pub(super) fn left(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

pub(super) fn right(text: &str, width: usize) -> String {
    format!("{}{text}", " ".repeat(width.saturating_sub(text.width())))
}

/// The files for a contestant who lost points, each with its name. `rules_for` gives the options that
/// come closest to a failure's conditions, and whether they give just those.
pub fn hand_back(
    class: &Class,
    contestant: &Contestant,
    column: &Column,
    mark: &Mark,
    rules_for: impl Fn(&FirstFailure) -> (Rules, bool),
) -> Vec<(String, Vec<u8>)> {
    let Some(points) = mark.score().filter(|_| !matches!(mark.outcome, Outcome::Accepted)) else {
        return Vec::new();
    };
    let mut report =
        lines([Line::Contestant { name: &escaped(&contestant.name), problem: column.problem }]);
    report.extend(mark.preface.as_ref().map(failure::preface));
    report += &lines(passed_over(class, contestant, |_| true));
    report += &match &mark.outcome {
        Outcome::Failed(_) => subtasks(&mark.subtasks),
        Outcome::CompileError(rejection) => failure::rejection(rejection),
        outcome => lines([remark(outcome, column.problem)]),
    };
    let mut files = Vec::new();
    if let Some(first) = &mark.first_failure {
        report += &first_failure(first, rules_for(first));
        files.extend([
            (INPUT.to_owned(), first.case.input.clone().into()),
            (OUTPUT.to_owned(), first.case.output().into()),
            // With the source there too, the report's command works in its folder as it is.
            (first.source_name.to_string_lossy().into(), first.source.clone()),
        ]);
    }
    let at_stake = column.subtasks.iter().map(|&(_, points)| points).sum();
    files.push((
        "report.txt".to_owned(),
        format!("{report}\n{}\n", Line::Score { points, at_stake }).into(),
    ));
    files
}

/// The table, and how each lost subtask was lost.
fn subtasks(results: &[SubtaskResult]) -> String {
    let lost = results.iter().filter_map(|SubtaskResult { number, failure, .. }| {
        failure.as_ref().map(|(test, verdict)| Line::LostSubtask { number: *number, test, verdict })
    });
    format!("{}{}\n{}", heading(), results.iter().map(subtask).join(""), lines(lost))
}

fn first_failure(first: &FirstFailure, (rules, is_exact): (Rules, bool)) -> String {
    let FirstFailure { test, case, shrinking, diagnosis, conditions, source_name, .. } = first;
    let is_like_an_option = source_name.as_os_str().as_encoded_bytes().starts_with(b"-");
    let program: OsString =
        Path::new(if is_like_an_option { "." } else { "" }).join(source_name).into();
    let trial =
        Trial { problem: conditions.problem, rules, program: vec![program], is_handed_on: true };
    let retry = trial.stress(Cases { input: Some(INPUT.as_ref()), ..Cases::default() });
    let ending =
        [Line::Saved { input: INPUT.as_ref(), output: OUTPUT.as_ref() }, Line::Retry(&retry)];
    [
        format!(
            "\n{}\n",
            Line::FirstFailure { title: Title::of_diagnosis(diagnosis), test, log: None }
        ),
        failure::input(case, shrinking),
        failure::run(diagnosis),
        failure::findings(diagnosis, case, Some(shrinking)),
        lines(ending.into_iter().chain((!is_exact).then_some(Line::RetryDiffers))),
        lines([Next::from(Step::after_failure(diagnosis, case, Some(shrinking)))]),
    ]
    .concat()
}
