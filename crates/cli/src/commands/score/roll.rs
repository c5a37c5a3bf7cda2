//! Who is in a class's folder, and which files each has handed in for a problem.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use crate::languages::Language;
use crate::text::shown;

/// What macOS adds to a zip.
const NO_CONTESTANT: &str = "__MACOSX";

/// A contestant's sources for the problem, or else why their folder cannot be read.
pub type Sources = Result<Vec<(PathBuf, Language)>>;

/// By name. Each source at the top is a contestant's, and so is each folder.
pub fn call(folder: &Path, problem: &str) -> Result<BTreeMap<String, Sources>> {
    let mut roll = BTreeMap::<String, Sources>::new();
    for path in visible_paths(folder)? {
        let (name, found) = if path.is_dir() && !path.ends_with(NO_CONTESTANT) {
            (path.file_name().map(text), sources_in(&path, problem))
        } else if let Some(language) = Language::of(&path) {
            (path.file_stem().map(text), Ok(vec![(path, language)]))
        } else {
            continue;
        };
        let name = name.unwrap_or_default();
        let earlier = roll.remove(&name).unwrap_or(Ok(Vec::new()));
        roll.insert(name, earlier.and_then(|earlier| Ok([earlier, found?].concat())));
    }
    ensure!(
        !roll.is_empty(),
        "{} holds no contestant: name a folder of files such as NAME.cpp or NAME/{problem}.cpp",
        shown(folder)
    );
    Ok(roll)
}

/// The sources that are named for the problem, in a contestant's folder and in the problem's own.
fn sources_in(folder: &Path, problem: &str) -> Sources {
    let is_named = |name: Option<&OsStr>| name.is_some_and(|it| it.eq_ignore_ascii_case(problem));
    let mut paths = visible_paths(folder)?;
    for inner in paths.clone().iter().filter(|it| it.is_dir() && is_named(it.file_name())) {
        paths.extend(visible_paths(inner)?);
    }
    let named = paths.into_iter().filter(|path| is_named(path.file_stem()) && !path.is_dir());
    Ok(named.filter_map(|path| Language::of(&path).map(|language| (path, language))).collect())
}

/// What is in a folder, in order. A name that starts with a dot is an editor's or a system's.
fn visible_paths(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let entries = entries.with_context(|| format!("cannot read {}", shown(folder)))?;
    let visible = entries.iter().filter(|it| !it.file_name().as_encoded_bytes().starts_with(b"."));
    Ok(visible.map(|entry| entry.path()).sorted().collect())
}

/// A name as it is. One that is not Unicode has its bytes spelled, so that no two become the same.
fn text(name: &OsStr) -> String {
    name.to_str().map_or_else(|| shown(name.as_ref()), str::to_owned)
}
