//! One contestant on one problem. Whatever goes wrong with a file costs only its own row.

use std::fmt::{self, Display, Formatter};
use std::path::Path;

use anyhow::Result;
use indicatif::ProgressBar;
use itertools::Itertools;

use super::class::{Class, Contestant, SourceFile};
use crate::commands::scorecard::{Row, Scorecard};
use crate::contest::{Handling, Task};
use crate::contract::Generate;
use crate::judging::{Submission, Submitted, Verdict};
use crate::languages::{self, Source};
use crate::process::Sandbox;
use crate::text::escaped;

pub struct Entry<'a, P: Generate> {
    pub contestant: &'a Contestant,
    pub task: &'a Task<P>,
    /// The lines that tell how the source was compiled, if it was.
    pub preface: Option<String>,
    pub notes: Vec<String>,
    /// Or else why no program runs.
    pub running: Result<(Submission, Scorecard<'a, P>), Outcome>,
}

/// How a contestant did on a problem. Each file is named as a report shows it.
#[derive(Clone)]
pub enum Outcome {
    Accepted,
    /// With the first failure.
    Failed(Verdict),
    NoFile,
    Ambiguous(Vec<String>),
    /// With why no judge would take the file.
    Refused(String),
    /// With the compiler's errors.
    CompileError(String),
    /// That is nobody's score.
    NotMarked(Obstacle),
}

#[derive(Clone)]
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
        sandbox: Option<&Sandbox>,
    ) -> Self {
        let mut entry = Self {
            contestant,
            task,
            preface: None,
            notes: Vec::new(),
            running: Err(Outcome::NoFile),
        };
        let submission =
            entry.compile(class, sandbox).unwrap_or_else(|error| Err(not_marked(&error)));
        entry.running = submission.map(|submission| (submission, Scorecard::new(&task.set)));
        entry
    }

    fn compile(
        &mut self,
        class: &Class,
        sandbox: Option<&Sandbox>,
    ) -> Result<Result<Submission, Outcome>> {
        let obstacle = |obstacle: Obstacle| Ok(Err(Outcome::NotMarked(obstacle)));
        if let Some(error) = &self.contestant.error {
            return obstacle(Obstacle::Error(error.clone()));
        }
        let SourceFile { path, handling } = match self.contestant.sources(P::NAME) {
            [] => return Ok(Err(Outcome::NoFile)),
            [only] => only,
            several => {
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
        let submitted = Submitted::source(source, self.task.conditions.clone(), sandbox)?;
        (self.preface, self.notes) = (Some(submitted.preface()), submitted.notes);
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
                || matches!(row.verdict(), Some(Verdict::TimeLimit { .. } | Verdict::Idle))
            {
                return;
            }
        }
    }

    /// Settles all that has not passed yet, from the compilation on.
    pub fn run_alone(&mut self, class: &Class, sandbox: Option<&Sandbox>) {
        if let Err(Outcome::CompileError(_) | Outcome::NotMarked(_)) = self.running {
            *self = Self::new(self.contestant, class, self.task, sandbox);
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

    pub fn outcome(&self) -> Outcome {
        match &self.running {
            Ok((_, card)) => card
                .rows
                .iter()
                .find_map(Row::verdict)
                .cloned()
                .map_or(Outcome::Accepted, Outcome::Failed),
            Err(outcome) => outcome.clone(),
        }
    }

    /// By subtask, or `None` if the contestant could not be marked.
    pub fn points(&self) -> Option<Vec<u32>> {
        match &self.running {
            Ok((_, card)) => Some(card.rows.iter().map(Row::points).collect()),
            Err(Outcome::NotMarked(_)) => None,
            Err(_) => Some(vec![0; self.task.set.len()]),
        }
    }
}

fn not_marked(error: &anyhow::Error) -> Outcome {
    Outcome::NotMarked(Obstacle::Error(format!("{error:#}")))
}

impl Outcome {
    /// In a word or two.
    pub fn verdict(&self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::Failed(verdict) => verdict.name(),
            Self::NoFile => "no file",
            Self::Ambiguous(_) => "ambiguous",
            Self::Refused(_) | Self::CompileError(_) => "compile error",
            Self::NotMarked(_) => "not marked",
        }
    }

    /// Why no compiler ran, if none did.
    pub fn reason(&self, problem: &str) -> Option<String> {
        match self {
            Self::NoFile => {
                Some(format!("there is no {problem}.cpp, or the like in another language"))
            }
            Self::Ambiguous(files) => Some(files.iter().join(" and ")),
            Self::Refused(reason) => Some(reason.clone()),
            Self::NotMarked(obstacle) => Some(obstacle.to_string()),
            Self::Accepted | Self::Failed(_) | Self::CompileError(_) => None,
        }
    }

    /// The verdict, and after it the reason.
    pub fn remark(&self, problem: &str) -> String {
        [self.verdict().to_owned()].into_iter().chain(self.reason(problem)).join(": ")
    }
}

impl Display for Obstacle {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::OtherLanguage { file, language } => {
                write!(f, "{file} is {language}, which cli does not build")
            }
            Self::UnknownConfiguration { file, configuration } => write!(
                f,
                "the contest builds {file} as \"{}\", whose options cli does not know",
                escaped(configuration)
            ),
            Self::Link { file } => write!(f, "{file} is a link to a file outside its folder"),
            Self::Error(error) => f.write_str(error),
        }
    }
}
