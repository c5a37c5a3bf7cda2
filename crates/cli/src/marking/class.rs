//! Reads a class's folder. It finds the contestants, the source that each handed in for a problem, and
//! the files that will not be marked.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;

use super::leftovers::{files_below, looks_like_a_submission, visible_paths};
use crate::contest::{Handling, SourcePlace};
use crate::errors::Error;
use crate::text::shown;

/// How the sources lie in the folder.
pub enum Layout {
    /// `NAME.cpp`, `NAME/PROBLEM.cpp` or `NAME/PROBLEM/PROBLEM.cpp`, for any of these problems.
    Loose(&'static [&'static str]),
    /// Each task's source is at one place in a contestant's folder, as in LemonLime.
    Contest(Vec<SourcePlace>),
}

pub struct Class {
    pub folder: PathBuf,
    /// By name.
    pub contestants: Vec<Contestant>,
    /// The files that look like submissions, and are in no contestant's folder.
    pub strays: Vec<PathBuf>,
}

#[derive(Default)]
pub struct Contestant {
    pub name: String,
    /// None, if there is only a file of that name.
    pub folder: Option<PathBuf>,
    /// Each with its problem.
    sources: Vec<(String, SourceFile)>,
    /// Why the folder cannot be read, if it cannot.
    pub error: Option<String>,
    /// The files that look like submissions, and are no problem's source.
    pub passed_over: Vec<PathBuf>,
}

#[derive(Clone)]
pub struct SourceFile {
    pub path: PathBuf,
    pub handling: Handling,
}

impl Class {
    pub fn read(folder: &Path, layout: &Layout) -> Result<Self> {
        let paths = visible_paths(folder).with_context(|| Error::CannotRead(shown(folder)))?;
        let (mut by_name, mut strays) = (BTreeMap::<String, Contestant>::new(), Vec::new());
        for path in &paths {
            match (layout, Handling::of(path)) {
                _ if path.is_dir() => {
                    let contestant = by_name.entry(name(path.file_name())).or_default();
                    let outcome = contestant.look_in(path, layout);
                    contestant.error =
                        outcome.err().map(|it| format!("{}: {it}", Error::CannotRead(shown(path))));
                }
                (Layout::Loose(problems), Some(handling)) => {
                    let sources = &mut by_name.entry(name(path.file_stem())).or_default().sources;
                    for &problem in *problems {
                        let file = SourceFile { path: path.clone(), handling: handling.clone() };
                        sources.push((problem.to_owned(), file));
                    }
                }
                _ => strays.extend(looks_like_a_submission(path, &paths).then(|| path.clone())),
            }
        }
        let contestants = by_name.into_iter().map(|(name, it)| Contestant { name, ..it }).collect();
        Ok(Self { folder: folder.to_owned(), contestants, strays })
    }

    /// A file of the class, as a report names it.
    pub fn shown(&self, path: &Path) -> String {
        shown(path.strip_prefix(&self.folder).unwrap_or(path))
    }

    /// Each file that looks like a submission to one of the `problems`, and will not be marked.
    pub fn unmarked_files(&self, problems: &[&str]) -> Vec<PathBuf> {
        let mut files = self.strays.clone();
        for contestant in &self.contestants {
            files.extend_from_slice(&contestant.passed_over);
            for sources in problems.iter().map(|problem| contestant.sources(problem)) {
                if !matches!(sources[..], [SourceFile { handling: Handling::Build(_), .. }]) {
                    files.extend(sources.iter().map(|file| file.path.clone()));
                }
            }
        }
        files.into_iter().sorted().dedup().collect()
    }

    /// The class's folder, and all of it that may really lie elsewhere.
    pub fn paths(&self) -> Vec<PathBuf> {
        let mut paths = vec![self.folder.clone()];
        for contestant in &self.contestants {
            paths.extend(contestant.folder.clone());
            paths.extend(contestant.source_paths().cloned());
        }
        paths
    }
}

impl Contestant {
    pub fn sources(&self, problem: &str) -> Vec<&SourceFile> {
        self.sources.iter().filter(|(its, _)| its == problem).map(|(_, file)| file).collect()
    }

    fn source_paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.sources.iter().map(|(_, file)| &file.path)
    }

    fn look_in(&mut self, folder: &Path, layout: &Layout) -> std::io::Result<()> {
        self.folder = Some(folder.to_owned());
        match layout {
            Layout::Loose(problems) => {
                for &problem in *problems {
                    let files = loose_sources(folder, problem)?;
                    self.sources.extend(files.into_iter().map(|file| (problem.to_owned(), file)));
                }
            }
            Layout::Contest(places) => {
                for place in places {
                    let file = contest_source(folder, place)?;
                    self.sources.extend(file.map(|file| (place.name.clone(), file)));
                }
            }
        }
        // On Windows, a path that we built may differ in case from the one that is listed.
        let real =
            |path: &Path| Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?));
        let taken = self.source_paths().filter_map(|path| real(path)).collect_vec();
        let files = files_below(folder);
        let left = files.iter().filter(|path| real(path).is_none_or(|it| !taken.contains(&it)));
        self.passed_over =
            left.filter(|path| looks_like_a_submission(path, &files)).cloned().collect();
        Ok(())
    }
}

/// The sources that are named for the problem, in a contestant's folder and in the problem's own.
fn loose_sources(folder: &Path, problem: &str) -> std::io::Result<Vec<SourceFile>> {
    let mut paths = visible_paths(folder)?;
    for inner in paths.clone().iter().filter(|it| it.is_dir() && is(it.file_name(), problem)) {
        paths.extend(visible_paths(inner)?);
    }
    let named = paths.into_iter().filter(|path| is(path.file_stem(), problem) && !path.is_dir());
    Ok(named
        .filter_map(|path| Handling::of(&path).map(|handling| SourceFile { path, handling }))
        .collect())
}

/// The one file that LemonLime takes. It minds the letter case only where a folder's name needs it.
fn contest_source(folder: &Path, place: &SourcePlace) -> std::io::Result<Option<SourceFile>> {
    let folder = if place.is_in_subfolder { folder.join(&place.name) } else { folder.to_owned() };
    let paths = if folder.is_dir() { visible_paths(&folder)? } else { Vec::new() };
    Ok(place.extensions.iter().find_map(|(extension, handling)| {
        let name = format!("{}.{extension}", place.name);
        let named = paths.iter().filter(|path| is(path.file_name(), &name) && !path.is_dir());
        let path = named.min_by_key(|path| !path.ends_with(&name))?.clone();
        Some(SourceFile { path, handling: handling.clone() })
    }))
}

fn is(name: Option<&OsStr>, wanted: &str) -> bool {
    name.is_some_and(|it| it.eq_ignore_ascii_case(wanted))
}

/// A name as it is. One that is not Unicode has its bytes spelled, so that no two become the same.
fn name(name: Option<&OsStr>) -> String {
    let name = name.unwrap_or_default();
    name.to_str().map_or_else(|| shown(name.as_ref()), str::to_owned)
}
