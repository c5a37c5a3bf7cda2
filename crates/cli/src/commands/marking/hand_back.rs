//! What a contestant who lost points gets back: a report, and the smallest log that fails.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressBar;
use itertools::Itertools;

use super::class::Class;
use super::entry::{Entry, Outcome};
use crate::commands::counterexample;
use crate::commands::rules::options_for;
use crate::commands::scorecard::{self, FailedTest, Row, Scorecard};
use crate::contest::Task;
use crate::contract::{Generate, Shrink};
use crate::diagnosis::{Cause, Probes, diagnose};
use crate::judging::Submission;
use crate::shrinking::shrink;
use crate::text::shell::word;
use crate::text::{escaped, indented};

/// Half of what `stress` takes, as a class has many failures.
const SHRINK_TIME: Duration = Duration::from_secs(15);

#[derive(Default)]
pub struct HandBack {
    /// Each by its name in the contestant's folder of reports.
    pub files: Vec<(String, Vec<u8>)>,
    pub causes: Vec<Cause>,
}

/// It is empty unless the contestant lost points.
pub fn hand_back<P: Generate + Shrink>(entry: &mut Entry<P>, class: &Class) -> Result<HandBack> {
    let (mut back, outcome) = (HandBack::default(), entry.outcome());
    let Some(points) = entry.points().filter(|_| !matches!(outcome, Outcome::Accepted)) else {
        return Ok(back);
    };
    let mut text =
        format!("contestant: {}, problem: {}\n", escaped(&entry.contestant.name), P::NAME);
    text.extend(entry.preface.iter().map(|lines| format!("{lines}\n")));
    text += &match &mut entry.running {
        Ok((submission, card)) => examine(submission, card, entry.task, &mut back)?,
        Err(Outcome::CompileError(errors)) => format!("compile error:\n{errors}"),
        Err(outcome) => outcome.remark(P::NAME) + "\n",
    };
    if !entry.contestant.passed_over.is_empty() {
        let files = entry.contestant.passed_over.iter().map(|path| class.shown(path));
        text += &format!("passed over:\n{}", indented(files));
    }
    let at_stake: u32 = entry.task.set.iter().map(|group| group.points).sum();
    text += &format!("\nscore: {} of {at_stake}\n", points.iter().sum::<u32>());
    back.files.push(("report.txt".to_owned(), text.into()));
    Ok(back)
}

/// The table, how each lost subtask was lost, and the first failure shrunk and diagnosed.
fn examine<P: Generate + Shrink>(
    submission: &mut Submission,
    card: &mut Scorecard<P>,
    task: &Task<P>,
    back: &mut HandBack,
) -> Result<String> {
    let mut text = scorecard::heading() + &card.rows.iter().map(Row::line).join("") + "\n";
    for (row, &limits) in card.rows.iter().zip(&task.limits) {
        if let Some((test, verdict)) = row.failed_test().zip(row.verdict()) {
            submission.conditions.limits = limits;
            let details = verdict.details(test.case()?, submission.limits());
            text += &format!(
                "subtask {}, {}: {}: {details}",
                row.group.number,
                test.name,
                verdict.name()
            );
        }
    }
    let Some(FailedTest { index, group, test, failure }) = card.take_first_failure()? else {
        return Ok(text);
    };

    submission.conditions.limits = task.limits[index];
    let shrunk = shrink(failure, submission, group.subtask, SHRINK_TIME, ProgressBar::hidden());
    let diagnosis = diagnose(&shrunk.best, submission, Probes::of(submission).as_ref());
    text += &format!("\nfirst failure: {}\n", test.name);
    text += &counterexample::report(&shrunk, &diagnosis);
    text += "saved:   counterexample.in and counterexample.out\n";
    back.causes = diagnosis.causes;
    back.files.push(("counterexample.out".to_owned(), shrunk.best.case.output().into()));
    back.files.push(("counterexample.in".to_owned(), shrunk.best.case.input.into()));

    // The source comes along, so that the command works in the report's folder as it is.
    if let Some(source) = submission.built().map(|built| &built.source) {
        let name = source.name.to_string_lossy().into_owned();
        let path =
            if name.starts_with('-') { Path::new(".").join(&name) } else { name.clone().into() };
        let (options, is_exact) = options_for::<P>(&submission.conditions);
        let (cli, path) = (format!("cli{}", std::env::consts::EXE_SUFFIX), word(path.as_ref()));
        text += &format!(
            "retry:   {cli} stress {} --input counterexample.in {options} {path}\n",
            P::NAME
        );
        if !is_exact {
            text += "note:    the contest has changed the judge's compiler, comparison or file names, \
                     which that command cannot follow\n";
        }
        back.files.push((name, source.text.clone()));
    }
    Ok(text)
}
