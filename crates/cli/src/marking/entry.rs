//! Marks one contestant on one problem. A fault in that contestant's file affects nobody else.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressBar;

use super::class::{Class, Contestant, SourceFile};
use super::scorecard::{FailedTest, Row, Scorecard, SubtaskResult};
use crate::case::Case;
use crate::contest::{Handling, Task};
use crate::contract::{Generate, Shrink};
use crate::diagnosis::{Diagnosis, Probes};
use crate::failures::{Shrinking, shrink};
use crate::judging::{Preface, Submission, Submitted, Verdict};
use crate::languages::{self, Conditions, ForAClass, Rejection, Source};

/// Half of what `stress` takes, as a class has many failures.
const SHRINK_TIME: Duration = Duration::from_secs(15);

pub struct Entry<'a, P: Generate> {
    contestant: &'a Contestant,
    task: &'a Task<P>,
    preface: Option<Preface>,
    /// Or else why no program runs.
    running: Result<(Submission, Scorecard<'a, P>), Outcome>,
}

/// What came of an entry.
pub struct Mark {
    pub outcome: Outcome,
    /// If the source was compiled.
    pub preface: Option<Preface>,
    /// None, unless the program ran.
    pub subtasks: Vec<SubtaskResult>,
    pub first_failure: Option<FirstFailure>,
}

/// A contestant's first failure, shrunk and diagnosed.
pub struct FirstFailure {
    pub test: String,
    pub case: Case,
    pub shrinking: Shrinking,
    pub diagnosis: Diagnosis,
    /// Those of its subtask.
    pub conditions: Conditions,
    pub source_name: PathBuf,
    pub source: Vec<u8>,
}

/// How a contestant did on a problem. Each file is named as a report shows it.
pub enum Outcome {
    Accepted,
    /// With the first failure.
    Failed(Verdict),
    NoFile,
    Ambiguous(Vec<String>),
    /// With why no judge would take the file.
    Refused(String),
    CompileError(Rejection),
    /// That is nobody's score.
    NotMarked(Obstacle),
}

pub enum Obstacle {
    OtherLanguage {
        file: String,
        language: &'static str,
    },
    UnknownConfiguration {
        file: String,
        configuration: String,
    },
    /// The source is a link that leads out of the contestant's folder.
    Link {
        file: String,
    },
    /// What is wrong on this machine, such as a missing compiler.
    Error(String),
}

impl<'a, P: Generate> Entry<'a, P> {
    /// Compiles the source, if there is just one.
    pub fn new(
        contestant: &'a Contestant,
        class: &Class,
        task: &'a Task<P>,
        builds: &ForAClass,
    ) -> Self {
        let mut entry = Self { contestant, task, preface: None, running: Err(Outcome::NoFile) };
        let submission =
            entry.compile(class, builds).unwrap_or_else(|error| Err(not_marked(&error)));
        entry.running = submission.map(|submission| (submission, Scorecard::new(&task.set)));
        entry
    }

    fn compile(
        &mut self,
        class: &Class,
        builds: &ForAClass,
    ) -> Result<Result<Submission, Outcome>> {
        let obstacle = |obstacle: Obstacle| Ok(Err(Outcome::NotMarked(obstacle)));
        if let Some(error) = &self.contestant.error {
            return obstacle(Obstacle::Error(error.clone()));
        }
        let SourceFile { path, handling } = match self.contestant.sources(P::NAME)[..] {
            [] => return Ok(Err(Outcome::NoFile)),
            [only] => only,
            ref several => {
                return Ok(Err(Outcome::Ambiguous(
                    several.iter().map(|it| class.shown(&it.path)).collect(),
                )));
            }
        };
        let file = class.shown(path);
        let language = match handling.clone() {
            _ if self.leaves_its_folder(path) => return obstacle(Obstacle::Link { file }),
            Handling::Build(language) => language,
            Handling::OtherLanguage(language) => {
                return obstacle(Obstacle::OtherLanguage { file, language });
            }
            Handling::UnknownConfiguration(configuration) => {
                return obstacle(Obstacle::UnknownConfiguration { file, configuration });
            }
        };
        let text = match languages::read(path) {
            Ok(text) => text,
            Err(error) if error.is::<std::io::Error>() => return Err(error),
            Err(error) => return Ok(Err(Outcome::Refused(error.to_string()))),
        };
        let source = Source::copy(path, text, language, &self.task.conditions)?;
        let submitted = Submitted::source(source, self.task.conditions.clone(), Some(builds))?;
        self.preface = Some(submitted.preface);
        Ok(submitted.submission.map_err(Outcome::CompileError))
    }

    /// Through a link, a contestant could hand in another's work, or have the coach's files quoted.
    fn leaves_its_folder(&self, source: &Path) -> bool {
        let Some(folder) = self.contestant.folder.as_ref().filter(|it| source.starts_with(it))
        else {
            return false;
        };
        matches!((source.canonicalize(), folder.canonicalize()), (Ok(real), Ok(home)) if !real.starts_with(&home))
    }

    /// Passes as many tests as it can while others run too. It gives up at a run that is out of
    /// time, as those cost too much to be made twice.
    pub fn run_beside_others(&mut self) {
        let Ok((submission, card)) = &mut self.running else { return };
        for (row, &limits) in card.rows.iter_mut().zip(&self.task.limits) {
            submission.conditions.limits = limits;
            if row.go_on(submission, &ProgressBar::hidden()).is_err()
                || row.verdict().is_some_and(Verdict::is_late)
            {
                return;
            }
        }
    }

    /// Settles all that has not passed yet, from the compilation on.
    pub fn run_alone(&mut self, class: &Class, builds: &ForAClass) {
        if let Err(Outcome::CompileError(_) | Outcome::NotMarked(_)) = self.running {
            *self = Self::new(self.contestant, class, self.task, builds);
        }
        let Ok((submission, card)) = &mut self.running else { return };
        for (index, &limits) in self.task.limits.iter().enumerate() {
            submission.conditions.limits = limits;
            if let Err(error) = card.settle(index, submission, &ProgressBar::hidden()) {
                self.running = Err(not_marked(&error));
                return;
            }
        }
    }

    /// If it `examines`, the first failure is shrunk and diagnosed.
    pub fn into_mark(self, examines: bool) -> Result<Mark>
    where
        P: Shrink,
    {
        let Self { task, preface, running, .. } = self;
        let (mut submission, mut card) = match running {
            Ok(running) => running,
            Err(outcome) => {
                return Ok(Mark { outcome, preface, subtasks: Vec::new(), first_failure: None });
            }
        };
        let outcome = card
            .rows
            .iter()
            .find_map(Row::verdict)
            .cloned()
            .map_or(Outcome::Accepted, Outcome::Failed);
        let subtasks = card.rows.iter().map(Row::result).collect();
        let failed = if examines { card.take_first_failure()? } else { None };
        let first_failure = failed.and_then(|FailedTest { index, group, test, failure }| {
            submission.conditions.limits = task.limits[index];
            let probes = Probes::of(&submission);
            let (failure, shrinking) = shrink(
                failure,
                &submission,
                probes.as_ref(),
                group.subtask,
                SHRINK_TIME,
                ProgressBar::hidden(),
            );
            let diagnosis = failure.diagnose(&submission, probes.as_ref());
            let source = &submission.built()?.source;
            Some(FirstFailure {
                test: test.name.clone(),
                case: failure.case,
                shrinking,
                diagnosis,
                conditions: submission.conditions.clone(),
                source_name: source.name.clone(),
                source: source.text.clone(),
            })
        });
        Ok(Mark { outcome, preface, subtasks, first_failure })
    }
}

impl Mark {
    /// `None` if the contestant could not be marked.
    pub fn score(&self) -> Option<u32> {
        let is_marked = !matches!(self.outcome, Outcome::NotMarked(_));
        is_marked.then(|| self.subtasks.iter().map(|it| it.points).sum())
    }

    /// The same for the subtask at that `index`.
    pub fn points(&self, index: usize) -> Option<u32> {
        self.subtasks.get(index).map(|it| it.points).or(self.score())
    }
}

fn not_marked(error: &anyhow::Error) -> Outcome {
    Outcome::NotMarked(Obstacle::Error(format!("{error:#}")))
}
