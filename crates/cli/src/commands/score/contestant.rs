//! One member of a class. Whatever goes wrong with a file costs only its own row.

use std::path::Path;

use anyhow::Result;
use indicatif::ProgressBar;
use itertools::Itertools;

use super::roll::Sources;
use super::scorecard::{Row, Scorecard};
use crate::contract::Generate;
use crate::judging::{Conditions, Submission, Submitted, Verdict};
use crate::languages::{self, Source};
use crate::logs::Group;
use crate::text::shown;

pub struct Contestant<'a, P: Generate> {
    pub name: String,
    /// The lines that tell how the source was compiled, if it was.
    pub preface: Option<String>,
    pub notes: Vec<String>,
    pub standing: Standing<'a, P>,
}

pub enum Standing<'a, P: Generate> {
    NoFile,
    /// With the names of the files.
    Ambiguous(String),
    /// With why no judge would take the file.
    Refused(String),
    /// With the compiler's errors.
    CompileError(String),
    Running(Box<Submission>, Box<Scorecard<'a, P>>),
    /// With what is wrong on this machine, such as a missing compiler. That is nobody's score.
    NotMarked(String),
}

/// Whether other programs run at the same time.
#[derive(Clone, Copy, PartialEq)]
pub enum Company {
    Crowded,
    Alone,
}

impl<'a, P: Generate> Contestant<'a, P> {
    /// Compiles the source, if there is just one. The paths lead through the `class`'s folder.
    pub fn new(name: String, sources: Sources, class: &Path, conditions: Conditions) -> Self {
        let mut contestant =
            Self { name, preface: None, notes: Vec::new(), standing: Standing::NoFile };
        let standing = contestant.compile(sources, class, conditions);
        contestant.standing = standing.unwrap_or_else(Standing::not_marked);
        contestant
    }

    fn compile(
        &mut self,
        sources: Sources,
        class: &Path,
        conditions: Conditions,
    ) -> Result<Standing<'a, P>> {
        let sources = sources?;
        let (path, language) = match &sources[..] {
            [] => return Ok(Standing::NoFile),
            [only] => only,
            several => {
                let paths =
                    several.iter().map(|(path, _)| path.strip_prefix(class).unwrap_or(path));
                return Ok(Standing::Ambiguous(paths.map(shown).join(" and ")));
            }
        };
        let text = match languages::read(path) {
            Ok(text) => text,
            Err(error) if error.is::<std::io::Error>() => return Err(error),
            Err(error) => return Ok(Standing::Refused(error.to_string())),
        };
        let submitted = Submitted::source(Source::copy(path, text, *language)?, conditions)?;
        (self.preface, self.notes) = (Some(submitted.preface()), submitted.notes);
        Ok(match submitted.submission {
            Ok(submission) => Standing::Running(submission.into(), Scorecard::new().into()),
            Err(errors) => Standing::CompileError(errors),
        })
    }

    /// Runs the subtasks that are left. In a crowd it stops at one that is out of time.
    pub fn judge(&mut self, set: &'a [Group<P>], company: Company) {
        let Standing::Running(submission, card) = &mut self.standing else { return };
        for group in &set[card.rows.len()..] {
            match Row::judge(group, submission, &ProgressBar::hidden()) {
                Ok((row, failed)) => {
                    let is_late = matches!(row.verdict(), Some(Verdict::TimeLimit { .. }));
                    if is_late && company == Company::Crowded {
                        return;
                    }
                    card.push(row, failed);
                }
                Err(error) => {
                    self.standing = Standing::not_marked(error);
                    return;
                }
            }
        }
    }

    pub fn is_finished(&self, set: &[Group<P>]) -> bool {
        !matches!(&self.standing, Standing::Running(_, card) if card.rows.len() < set.len())
    }

    /// `None` if the contestant could not be marked.
    pub fn score(&self) -> Option<u32> {
        match &self.standing {
            Standing::Running(_, card) => Some(card.score()),
            Standing::NotMarked(_) => None,
            _ => Some(0),
        }
    }

    /// The same for the subtask at that `index` of the set.
    pub fn points(&self, index: usize) -> Option<u32> {
        match &self.standing {
            Standing::Running(_, card) => card.rows.get(index).map(Row::points),
            _ => self.score(),
        }
    }
}

impl<P: Generate> Standing<'_, P> {
    fn not_marked(error: anyhow::Error) -> Self {
        Self::NotMarked(format!("{error:#}"))
    }

    /// The first failure, in a word or two.
    pub fn verdict(&self) -> &'static str {
        match self {
            Self::NoFile => "no file",
            Self::Ambiguous(_) => "ambiguous",
            Self::Refused(_) | Self::CompileError(_) => "compile error",
            Self::Running(_, card) => {
                card.rows.iter().find_map(Row::verdict).map_or("accepted", Verdict::name)
            }
            Self::NotMarked(_) => "not marked",
        }
    }

    /// The verdict, and after it the reason if no program ran.
    pub fn remark(&self) -> String {
        let (verdict, problem) = (self.verdict(), P::NAME);
        match self {
            Self::NoFile => {
                format!("{verdict}: there is no {problem}.cpp, or the like in another language")
            }
            Self::Ambiguous(reason) | Self::Refused(reason) | Self::NotMarked(reason) => {
                format!("{verdict}: {reason}")
            }
            Self::CompileError(_) | Self::Running(..) => verdict.to_owned(),
        }
    }
}
