//! Marks a class, for `mark` and for `score` on a folder.
//!
//! Programs are compiled and run side by side, where a neighbour may take their time, memory or disk.
//! So only what passes there counts. All the rest is settled afterwards, with nothing beside it. No
//! margin would do in place of that: beside a program that fills memory, CPU time may treble.

mod class;
mod entry;
mod hand_back;
mod leftovers;
mod out;
mod sheet;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressIterator;
use itertools::{Itertools, chain};

use self::class::{Class, Layout};
use self::entry::Entry;
use self::hand_back::{HandBack, hand_back};
pub use self::out::free_folder;
pub use self::sheet::Form;
use self::sheet::{Column, Mark, Sheet};
use crate::contest::{Contest, Task};
use crate::contract::{Generate, Problem, Shrink};
use crate::problems::{Banana, Relay};
use crate::process::{self, Confinement, Sandbox};
use crate::streams::files::temporary_folder;
use crate::streams::{Target, eprint, interrupt, print, progress_bar};
use crate::text::{counted, indented, shown};
use crate::workers::side_by_side;

pub const PROBLEMS: &[&str] = &[Relay::NAME, Banana::NAME];

pub struct Marking {
    class: Class,
    sandbox: Option<Sandbox>,
    out: Option<(Target, PathBuf)>,
    columns: Vec<Column>,
}

impl Marking {
    /// For the `problems` of a contest.
    pub fn of_contest(contest: &Contest, problems: &[&str], out: Option<&Path>) -> Result<Self> {
        let places = contest.source_places()?;
        let expected = places.iter().filter(|it| problems.contains(&it.name.as_str())).map(|it| {
            let subfolder =
                if it.is_in_subfolder { format!("{}/", it.name) } else { String::new() };
            format!("NAME/{subfolder}{}.cpp", it.name)
        });
        let expected = expected.format(" and ").to_string();
        let class = Class::read(&contest.class_folder(), &Layout::Contest(places))?;
        let secrets = vec![contest.folder.clone()];
        Self::new(
            class,
            problems,
            &expected,
            &[contest.class_folder(), contest.data_folder()],
            secrets,
            out,
        )
    }

    /// For one `problem`, on a folder that is no contest's.
    pub fn of_folder(folder: &Path, problem: &str, out: Option<&Path>) -> Result<Self> {
        let class = Class::read(folder, &Layout::Loose(PROBLEMS))?;
        let expected = format!("NAME.cpp or NAME/{problem}.cpp");
        Self::new(class, &[problem], &expected, &[folder.to_owned()], Vec::new(), out)
    }

    /// Tells the coach all that is known before the first run. Sources are `expected` as in those
    /// words, and nothing is written in the `inputs`.
    fn new(
        class: Class,
        problems: &[&str],
        expected: &str,
        inputs: &[PathBuf],
        secrets: Vec<PathBuf>,
        out: Option<&Path>,
    ) -> Result<Self> {
        let claimed =
            out.map(|path| anyhow::Ok((out::claim(path, inputs)?, path.to_owned()))).transpose()?;
        let unmarked = class.unmarked_files(problems);
        if !unmarked.is_empty() {
            let files = indented(unmarked.iter().map(|path| class.shown(path)));
            eprint(format_args!(
                "warning: these files will not be marked. Sources belong at {expected}. To mend \
                 that first, press Ctrl-C\n{}",
                files.trim_end()
            ));
        }
        ensure!(
            !class.contestants.is_empty(),
            "{} holds no contestant: sources belong at {expected}",
            shown(&class.folder)
        );

        let confinement = process::confinement();
        match confinement {
            Confinement::Full => {}
            Confinement::AllButTruncating => eprint(
                "warning: this kernel cannot keep a program from emptying your files: Linux 6.2 or later can",
            ),
            Confinement::None => eprint(
                "warning: programs cannot be confined here, so they can read and change your files: \
                 a recent Linux or WSL confines them",
            ),
        }
        let secrets = chain![
            secrets,
            inputs.iter().cloned(),
            class.paths(),
            out.map(Path::to_owned),
            [temporary_folder()]
        ];
        let sandbox = (confinement != Confinement::None).then(|| Sandbox::hiding(secrets));
        Ok(Self { class, sandbox, out: claimed, columns: Vec::new() })
    }

    /// Keeps every program from the files of the `task`'s tests, wherever links have put them.
    pub fn hide<P: Generate>(&mut self, task: &Task<P>) {
        self.sandbox.iter_mut().for_each(|sandbox| sandbox.hide(task.files.iter().cloned()));
    }

    pub fn mark<P: Generate + Shrink>(&mut self, task: &Task<P>) -> Result<()> {
        let (class, sandbox) = (&self.class, self.sandbox.as_ref());
        process::prepare(task.conditions.limits).context("cannot run programs")?;
        let size = counted(class.contestants.len() as u64, "contestant");
        eprint(format_args!("judge: {}, {}, {size}", task.conditions.judge.name, P::NAME));

        let mut entries =
            side_by_side(class.contestants.iter().collect(), "contestants", |contestant| {
                let mut entry = Entry::new(contestant, class, task, sandbox);
                entry.run_beside_others();
                Ok(entry)
            })?;
        let progress = progress_bar(entries.len() as u64, "contestants, one at a time");
        for entry in entries.iter_mut().progress_with(progress) {
            entry.run_alone(class, sandbox);
            interrupt::check()?;
        }

        let has_reports = self.out.is_some();
        let marks = side_by_side(entries, "reports", |mut entry| {
            let back =
                if has_reports { hand_back(&mut entry, class)? } else { HandBack::default() };
            Ok(Mark { points: entry.points(), outcome: entry.outcome(), notes: entry.notes, back })
        })?;
        let subtasks = task.set.iter().map(|group| group.number).collect();
        self.columns.push(Column { problem: P::NAME, subtasks, marks });
        Ok(())
    }

    pub fn finish(self, form: Form) -> Result<ExitCode> {
        let sheet = Sheet { form, class: &self.class, columns: &self.columns };
        print(sheet.table())?;
        if let Some((mut out, path)) = self.out {
            for Column { problem, marks, .. } in &self.columns {
                let subfolder =
                    if form == Form::Contest { format!("{problem}/") } else { String::new() };
                for (contestant, mark) in self.class.contestants.iter().zip(marks) {
                    for (name, bytes) in &mark.back.files {
                        out.add(&format!("reports/{}/{subfolder}{name}", contestant.name), bytes)?;
                    }
                }
            }
            out.add("scores.csv", sheet.csv())?;
            out.finish("")?;
            print(format!("wrote scores.csv and the reports to {}\n", shown(&path)))?;
        }
        let is_whole =
            self.columns.iter().flat_map(|it| &it.marks).all(|mark| mark.points.is_some());
        ensure!(is_whole, "some contestants were not marked: the table says why");
        Ok(ExitCode::SUCCESS)
    }
}
