//! What a contestant who lost points gets back: a report, and the smallest log that fails.

use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressBar;
use itertools::Itertools;

use super::contestant::{Contestant, Standing};
use super::scorecard::{self, FailedTest, Row, Scorecard};
use crate::case::Case;
use crate::commands::counterexample;
use crate::contract::{Generate, Shrink};
use crate::diagnosis::{Probes, diagnose};
use crate::judging::Submission;
use crate::languages::first_error;
use crate::logs::Group;
use crate::shrinking::shrink;

/// Half of what `stress` takes, as a class has many failures.
const SHRINK_TIME: Duration = Duration::from_secs(15);

#[derive(Default)]
pub struct Papers {
    /// Each by its path within `--out`.
    pub files: Vec<(String, String)>,
    /// The line of the source that a compiler, a check or the samples point to, or else nothing.
    pub cause: String,
}

/// What is told of one contestant, between the preface and the score.
#[derive(Default)]
struct Story {
    text: String,
    cause: Option<String>,
    counterexample: Option<Case>,
}

pub fn papers<P: Generate + Shrink>(
    contestant: &mut Contestant<P>,
    set: &[Group<P>],
) -> Result<Papers> {
    let at_stake: u32 = set.iter().map(|group| group.subtask.points).sum();
    let Some(score) = contestant.score().filter(|&score| score < at_stake) else {
        return Ok(Papers::default());
    };
    let story = match &mut contestant.standing {
        Standing::Running(submission, card) => examine(submission, card)?,
        Standing::CompileError(errors) => Story {
            text: format!("compile error:\n{errors}"),
            cause: first_error(errors).map(str::to_owned),
            counterexample: None,
        },
        standing => Story { text: standing.remark() + "\n", ..Story::default() },
    };

    let preface = contestant.preface.iter().map(|lines| format!("{lines}\n")).join("");
    let mut files =
        vec![("report.txt", format!("{preface}{}\nscore: {score} of {at_stake}\n", story.text))];
    if let Some(case) = story.counterexample {
        files.extend([("counterexample.out", case.output()), ("counterexample.in", case.input)]);
    }
    let path = |file: &str| format!("reports/{}/{file}", contestant.name);
    let files = files.into_iter().map(|(file, text)| (path(file), text)).collect();
    Ok(Papers { files, cause: story.cause.unwrap_or_default() })
}

/// The table, how each lost subtask was lost, and the first failure shrunk and diagnosed.
fn examine<P: Generate + Shrink>(
    submission: &Submission,
    card: &mut Scorecard<P>,
) -> Result<Story> {
    let mut text = scorecard::heading() + &card.rows.iter().map(Row::line).join("") + "\n";
    for Row { group, failure, .. } in &card.rows {
        if let Some((test, verdict)) = failure {
            let details = verdict.details(test.case()?, submission.conditions.limits);
            text +=
                &format!("subtask {}, {}: {}: {details}", group.number, test.name, verdict.name());
        }
    }
    let Some(FailedTest { group, test, failure }) = card.take_first_failure()? else {
        return Ok(Story { text, ..Story::default() });
    };

    let shrunk = shrink(failure, submission, group.subtask, SHRINK_TIME, ProgressBar::hidden());
    let diagnosis = diagnose(&shrunk.best, submission, Probes::of(submission).as_ref());
    text += &format!("\nfirst failure: {}\n", test.name);
    text += &counterexample::report(&shrunk, &diagnosis);
    text += "saved:   counterexample.in and counterexample.out\n";
    Ok(Story { text, cause: diagnosis.cause, counterexample: Some(shrunk.best.case) })
}
