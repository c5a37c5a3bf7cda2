//! Reads a LemonLime contest that we wrote, and that LemonLime may have saved again since.
//!
//! The contest's own files decide how it is marked. If they ask for something that we cannot do, we
//! report an error and do not guess.

mod compilers;
mod data;
mod fields;
mod task;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

pub use self::compilers::Handling;
use self::fields::Fields;
pub use self::task::{SourcePlace, Task};
use crate::contract::Generate;
use crate::errors::Error;
use crate::text::{escaped, shown};

pub struct Contest {
    pub folder: PathBuf,
    tasks: Vec<Fields>,
}

impl Contest {
    /// The contest that `path` means, if it is a contest's folder, its `.cdf` or its `source`.
    pub fn meant_by(path: &Path) -> Option<PathBuf> {
        if is_contest_file(path) || is_contest_folder(path) {
            return Some(path.to_owned());
        }
        let is_source =
            |path: &Path| path.file_name().is_some_and(|it| it.eq_ignore_ascii_case("source"));
        let source =
            [path.to_owned(), path.canonicalize().ok()?].into_iter().find(|it| is_source(it))?;
        let parent = folder_of(&source);
        is_contest_folder(&parent).then_some(parent)
    }

    /// `path` is one `.cdf`, or a folder, all of whose `.cdf` files count.
    pub fn open(path: &Path) -> Result<Self> {
        let (folder, files) = if is_contest_file(path) {
            (folder_of(path), vec![path.to_owned()])
        } else {
            let files = contest_files(path).with_context(|| Error::CannotRead(shown(path)))?;
            (path.to_owned(), files)
        };
        ensure!(!files.is_empty(), Error::NoContestFile(folder));
        let mut tasks = Vec::new();
        for file in files {
            tasks.extend(Fields::read(&file)?.objects("tasks")?);
        }
        Ok(Self { folder, tasks })
    }

    pub fn class_folder(&self) -> PathBuf {
        self.folder.join("source")
    }

    pub fn data_folder(&self) -> PathBuf {
        self.folder.join("data")
    }

    /// Where each task's source is looked for.
    pub fn source_places(&self) -> Result<Vec<SourcePlace>> {
        self.tasks.iter().map(SourcePlace::read).collect()
    }

    /// Fails if a task is none of these `problems`.
    pub fn check_tasks_are(&self, problems: &[&str]) -> Result<()> {
        for task in &self.tasks {
            let name = task.text("sourceFileName")?;
            let title = task.text("problemTitle").unwrap_or(name);
            ensure!(
                problems.contains(&name),
                Error::OtherTask {
                    place: task.place.clone(),
                    title: escaped(title),
                    source_name: escaped(name)
                }
            );
        }
        Ok(())
    }

    /// The problem's task if there is one, with all its subtasks or the `only` one, read and checked.
    pub fn task<P: Generate>(&self, only: Option<usize>) -> Result<Option<Task<P>>> {
        let is_it = |task: &&Fields| task.text("sourceFileName").is_ok_and(|name| name == P::NAME);
        match self.tasks.iter().filter(is_it).collect_vec()[..] {
            [] => Ok(None),
            [task] => Task::read(task, &self.data_folder(), only).map(Some),
            [first, second, ..] => bail!(Error::TaskTwice {
                problem: P::NAME,
                places: [first.place.clone(), second.place.clone()]
            }),
        }
    }

    /// The seed that a problem's tests were made with, if they still say so.
    pub fn seed(&self, problem: &str) -> Option<u64> {
        let origin =
            fs::read_to_string(self.data_folder().join(problem).join("origin.txt")).ok()?;
        origin.split_once("--seed ")?.1.split_whitespace().next()?.parse().ok()
    }
}

fn is_contest_file(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("cdf"))
        && !is_hidden
        && path.is_file()
}

/// Our tests show it too, so that a contest whose `.cdf` is lost is not taken for a class.
fn is_contest_folder(folder: &Path) -> bool {
    let mut data = fs::read_dir(folder.join("data")).into_iter().flatten().flatten();
    contest_files(folder).is_ok_and(|files| !files.is_empty())
        || data.any(|problem| problem.path().join("origin.txt").is_file())
}

fn contest_files(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let paths: Vec<PathBuf> = fs::read_dir(folder)?.map_ok(|entry| entry.path()).try_collect()?;
    Ok(paths.into_iter().filter(|path| is_contest_file(path)).sorted().collect())
}

fn folder_of(path: &Path) -> PathBuf {
    path.parent().filter(|&it| it != Path::new("")).unwrap_or(Path::new(".")).to_owned()
}
