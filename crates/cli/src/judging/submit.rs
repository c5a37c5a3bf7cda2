//! Makes a submission from what the user named, which may be a source, an executable or a command.

use std::ffi::OsString;
use std::path::{self, Path};

use anyhow::{Context, Result};
use itertools::Itertools;

use super::submission::{Origin, Submission};
use crate::languages::{
    self, Built, Conditions, ForAClass, Language, NewerStandard, Rejection, Source, executable,
};
use crate::process::{Files, Program};
use crate::streams::files::scratch_folder;
use crate::text::command_line;

/// What a judge makes of a program before it runs any test.
pub struct Submitted {
    pub preface: Preface,
    pub submission: Result<Submission, Rejection>,
}

/// How a program was made.
#[derive(Clone)]
pub struct Preface {
    pub judge: &'static str,
    /// The compiler's command, or else the program's own.
    pub command: String,
    pub is_compiled: bool,
    pub newer_standard: Option<NewerStandard>,
}

impl Submitted {
    /// Takes a source file or an executable.
    pub fn file(path: &Path, conditions: Conditions) -> Result<Self> {
        if let Some(language) = Language::of(path) {
            let source = Source::copy(path, languages::read(path)?, language, &conditions)?;
            return Self::source(source, conditions, None);
        }
        let folder = scratch_folder()?;
        let program = executable::copied(path, &conditions.judge, folder.path())?;
        let origin = Origin::Executable { path: path.to_owned(), _folder: folder };
        Ok(Self::uncompiled(command_line([path]), Submission::new(program, origin, conditions)?))
    }

    pub fn source(
        source: Source,
        conditions: Conditions,
        class: Option<&ForAClass>,
    ) -> Result<Self> {
        let built = Built::new(source, &conditions, class)?;
        let (judge, newer_standard) = (conditions.judge.name, built.newer_standard());
        let preface = Preface { judge, command: built.line(), is_compiled: true, newer_standard };
        let submission = match built.program.clone() {
            Ok(program) => Ok(Submission::new(program, Origin::Source(built.into()), conditions)?),
            Err(rejection) => Err(rejection),
        };
        Ok(Self { preface, submission })
    }

    /// The command runs as it is, in the current folder. With files for its input and output it gets
    /// a new folder, so that none of the user's is replaced.
    pub fn command(command: &[OsString], conditions: Conditions) -> Result<Self> {
        let (path, args) = command.split_first().context("no program was named")?;
        let program = if conditions.files == Files::default() {
            Program { shares_folder: true, ..Program::new(path).args(args).in_folder(".") }
        } else {
            // A bare name is looked up on PATH, and is not the file of that name here.
            let is_bare = Path::new(path).iter().count() == 1;
            let args: Vec<OsString> = args.iter().map(from_anywhere).try_collect()?;
            Program::new(if is_bare { path.clone() } else { from_anywhere(path)? }).args(args)
        };
        let submission = Submission::new(program, Origin::Command, conditions)?;
        Ok(Self::uncompiled(command_line(command), submission))
    }

    fn uncompiled(command: String, submission: Submission) -> Self {
        let judge = submission.conditions.judge.name;
        let preface = Preface { judge, command, is_compiled: false, newer_standard: None };
        Self { preface, submission: Ok(submission) }
    }
}

/// A word of a command, made a whole path if it names something in the current folder.
fn from_anywhere(word: &OsString) -> Result<OsString> {
    Ok(if Path::new(word).exists() { path::absolute(word)?.into() } else { word.clone() })
}
