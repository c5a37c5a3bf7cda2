//! A task is one problem of a contest. It has the rules, the tests and the paths of the contestants'
//! sources.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use super::compilers::{self, Handling};
use super::data;
use super::fields::Fields;
use crate::contract::Generate;
use crate::errors::{Error, Expected};
use crate::judges::{Blanks, JudgeName};
use crate::languages::Conditions;
use crate::process::{Files, Limits};
use crate::sets::Group;

const MOST_MILLISECONDS: u32 = 86_400_000;
const MOST_MEBIBYTES: u32 = 1 << 20;
const MOST_POINTS: u32 = 1_000_000;

pub struct Task<P: Generate> {
    /// With the limits of the subtask that has the most memory, for which a program is built.
    pub conditions: Conditions,
    pub set: Vec<Group<P>>,
    /// Those of each subtask of the set.
    pub limits: Vec<Limits>,
    /// The files that the tests were read from.
    pub files: Vec<PathBuf>,
}

/// Where LemonLime looks for a task's source, in a contestant's folder.
pub struct SourcePlace {
    /// The source's name without an extension.
    pub name: String,
    /// Whether it is in a folder of that name.
    pub is_in_subfolder: bool,
    /// The preferred first.
    pub extensions: Vec<(&'static str, Handling)>,
}

impl SourcePlace {
    pub(super) fn read(task: &Fields) -> Result<Self> {
        Ok(Self {
            name: task.text("sourceFileName")?.to_owned(),
            is_in_subfolder: task.switch("subFolderCheck")?,
            extensions: compilers::extensions(task),
        })
    }
}

impl<P: Generate> Task<P> {
    /// One that has the same limits in every subtask.
    pub fn new(conditions: Conditions, set: Vec<Group<P>>) -> Self {
        Self { limits: vec![conditions.limits; set.len()], conditions, set, files: Vec::new() }
    }

    pub(super) fn read(task: &Fields, data_folder: &Path, only: Option<usize>) -> Result<Self> {
        let kind = task.number("taskType", 0..=u32::MAX)?;
        ensure!(kind == 0, task.must_be("taskType", Expected::TraditionalType));
        let mut judge = *JudgeName::Lemon.rules();
        judge.forgiven_blanks = match task.number("comparisonMode", 0..=u32::MAX)? {
            0 => Blanks::Nowhere,
            1 => Blanks::AtBothEnds,
            _ => bail!(task.must_be("comparisonMode", Expected::PlainComparison)),
        };
        compilers::configure(&mut judge, task)?;
        let streams = Files {
            input: file_name(task, "standardInputCheck", "inputFileName")?,
            output: file_name(task, "standardOutputCheck", "outputFileName")?,
        };

        let cases = task.objects("testCases")?;
        if let Some(number) = only.filter(|number| !(1..=cases.len()).contains(number)) {
            bail!(Error::NoSubtask { number, owner: task.place.to_string(), count: cases.len() });
        }
        let (mut set, mut limits, mut files) = (Vec::new(), Vec::new(), Vec::new());
        for (number, case) in
            (1..).zip(&cases).filter(|&(number, _)| only.is_none_or(|it| it == number))
        {
            let time =
                Duration::from_millis(case.number("timeLimit", 1..=MOST_MILLISECONDS)?.into());
            limits.push(Limits::new(time, case.number("memoryLimit", 1..=MOST_MEBIBYTES)?));
            let points = case.number("fullScore", 0..=MOST_POINTS)?;
            set.push(data::read_subtask(case, number, points, data_folder)?);
            let names = [case.texts("inputFiles")?, case.texts("outputFiles")?].concat();
            files.extend(names.into_iter().map(|name| data_folder.join(name)));
        }
        let largest = limits.iter().position_max_by_key(|it| it.mebibytes).unwrap_or_default();
        let conditions =
            Conditions { judge, problem: P::NAME, limits: limits[largest], files: streams };
        Ok(Self { conditions, set, limits, files })
    }
}

/// The file that stands in place of a standard stream, unless the `switch` chooses the stream.
fn file_name(task: &Fields, switch: &'static str, key: &'static str) -> Result<Option<String>> {
    if task.switch(switch)? {
        return Ok(None);
    }
    let name = task.text(key)?;
    ensure!(
        Path::new(name).file_name() == Some(name.as_ref()),
        task.must_be(key, Expected::FileName)
    );
    Ok(Some(name.to_owned()))
}
