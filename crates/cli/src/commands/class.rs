//! Reads a class, marks it and writes the results. `mark` and `score` on a folder both use this.

use std::fs;
use std::path::{self, Component, Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use itertools::{Itertools, chain};

use super::rules::closest_to;
use crate::contest::{Contest, Task};
use crate::contract::{Generate, Problem, Shrink};
use crate::errors::{Error, Notice};
use crate::languages::ForAClass;
use crate::marking::{self, Class, Column, Layout};
use crate::problems::{Banana, Relay};
use crate::process::{self, Confinement, Sandbox};
use crate::report::failure::listed;
use crate::report::scores::hand_back;
use crate::report::sheet::{Form, Sheet};
use crate::report::{Line, lines};
use crate::streams::files::temporary_folder;
use crate::streams::{Target, eprint, print};

pub const PROBLEMS: &[&str] = &[Relay::NAME, Banana::NAME];

pub struct Marking {
    form: Form,
    class: Class,
    builds: ForAClass,
    out: Option<(Target, PathBuf)>,
    columns: Vec<Column>,
    /// Each file to hand back, by its path in `out`. None is on the disk while a program runs.
    reports: Vec<(String, Vec<u8>)>,
}

impl Marking {
    /// For the `problems` of a contest, whose tests are in these `files`.
    pub fn of_contest(
        contest: &Contest,
        problems: &[&str],
        files: Vec<PathBuf>,
        form: Form,
        out: Option<&Path>,
    ) -> Result<Self> {
        let places = contest.source_places()?;
        let expected = places.iter().filter(|it| problems.contains(&it.name.as_str())).map(|it| {
            let subfolder =
                if it.is_in_subfolder { format!("{}/", it.name) } else { String::new() };
            format!("NAME/{subfolder}{}.cpp", it.name)
        });
        let expected = expected.collect_vec();
        let inputs = [contest.class_folder(), contest.data_folder()];
        let out = out.map(|path| claim(path, &inputs)).transpose()?;
        let class = Class::read(&contest.class_folder(), &Layout::Contest(places))?;
        Self::new(
            form,
            class,
            (problems, &expected),
            chain![[contest.folder.clone()], inputs, files],
            out,
        )
    }

    /// For one `problem`, on a folder that is no contest's.
    pub fn of_folder(folder: &Path, problem: &str, out: Option<&Path>) -> Result<Self> {
        let out = out.map(|path| claim(path, &[folder.to_owned()])).transpose()?;
        let class = Class::read(folder, &Layout::Loose(PROBLEMS))?;
        let expected = ["NAME.cpp".to_owned(), format!("NAME/{problem}.cpp")];
        Self::new(Form::OneProblem, class, (&[problem], &expected), [], out)
    }

    /// Tells the coach all that is known before the first run. The sources for the `problems` belong
    /// at the `expected` paths. No program will reach the class, the marks or the other `secrets`.
    fn new(
        form: Form,
        class: Class,
        (problems, expected): (&[&str], &[String]),
        secrets: impl IntoIterator<Item = PathBuf>,
        out: Option<(Target, PathBuf)>,
    ) -> Result<Self> {
        let unmarked = class.unmarked_files(problems);
        if !unmarked.is_empty() {
            eprint(
                listed(
                    Line::UnmarkedFiles(expected),
                    unmarked.iter().map(|path| class.shown(path)),
                )
                .trim_end(),
            );
        }
        ensure!(
            !class.contestants.is_empty(),
            Error::NoContestant(class.folder, expected.to_vec())
        );

        let confinement = process::confinement();
        match confinement {
            Confinement::Full => {}
            Confinement::AllButTruncating => eprint(Notice::CanTruncate),
            Confinement::None => eprint(Notice::Unconfined),
        }
        let secrets =
            chain![secrets, class.paths(), out.iter().map(|it| it.1.clone()), [temporary_folder()]];
        let sandbox = (confinement != Confinement::None).then(|| Sandbox::hiding(secrets));
        Ok(Self {
            form,
            class,
            builds: ForAClass::new(sandbox),
            out,
            columns: Vec::new(),
            reports: Vec::new(),
        })
    }

    pub fn mark<P: Generate + Shrink>(&mut self, task: &Task<P>) -> Result<()> {
        let (class, judge) = (&self.class, task.conditions.judge.name);
        process::prepare(task.conditions.limits).context(Error::CannotWatch)?;
        eprint(Line::Marking { judge, problem: P::NAME, contestants: class.contestants.len() });
        let column = marking::mark(class, task, &self.builds, self.out.is_some())?;

        let subfolder =
            if self.form == Form::Contest { format!("{}/", P::NAME) } else { String::new() };
        for (contestant, mark) in class.contestants.iter().zip(&column.marks) {
            let files = hand_back(class, contestant, &column, mark, |first| {
                closest_to::<P>(&first.conditions)
            });
            let path = |name: String| format!("reports/{}/{subfolder}{name}", contestant.name);
            self.reports.extend(files.into_iter().map(|(name, bytes)| (path(name), bytes)));
        }
        self.columns.push(column);
        Ok(())
    }

    pub fn finish(self) -> Result<ExitCode> {
        let sheet = Sheet { form: self.form, class: &self.class, columns: &self.columns };
        print(sheet.table())?;
        if let Some((mut out, path)) = self.out {
            self.reports.iter().try_for_each(|(name, bytes)| out.add(name, bytes))?;
            out.add("scores.csv", sheet.csv())?;
            out.finish("")?;
            print(lines([Line::WroteMarks(&path)]))?;
        }
        let is_whole =
            self.columns.iter().flat_map(|it| &it.marks).all(|mark| mark.score().is_some());
        ensure!(is_whole, Error::NotAllMarked);
        Ok(ExitCode::SUCCESS)
    }
}

/// Fails if `out` is within one of the `inputs`. There is no `--force`, with which an earlier report
/// would stay beside a new score.
fn claim(out: &Path, inputs: &[PathBuf]) -> Result<(Target, PathBuf)> {
    let real = resolved(out)?;
    for input in inputs {
        ensure!(
            !real.starts_with(resolved(input)?),
            Error::OutWithin { out: out.into(), input: input.clone() }
        );
    }
    let is_free =
        !real.exists() || fs::read_dir(&real).is_ok_and(|mut names| names.next().is_none());
    ensure!(is_free, Error::OutInUse(out.into()));
    Ok((Target::claim(&real, false)?, out.into()))
}

/// Where `path` leads, even through folders that do not exist yet.
fn resolved(path: &Path) -> Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in path::absolute(path)?.components() {
        match part {
            Component::ParentDir => drop(real.pop()),
            Component::Normal(name) => {
                real.push(name);
                real = real.canonicalize().unwrap_or(real);
            }
            root => real.push(root),
        }
    }
    Ok(real)
}
