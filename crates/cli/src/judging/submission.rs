//! A submission is the user's program, built and ready to run under one judge's rules.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use anyhow::Result;
use tempfile::TempDir;

use super::{Excess, FailedRun, Verdict};
use crate::case::Case;
use crate::errors::{Action, Error, Notice};
use crate::languages::{Built, Conditions, Language, executable};
use crate::process::{self, CannotStart, Ending, Limits, Program, Resources, Usage};
use crate::streams::files::failed_to;
use crate::streams::notify_once;
use crate::workers;

pub struct Submission {
    pub conditions: Conditions,
    program: Program,
    origin: Origin,
    /// The size of its static arrays, if the judge counts them.
    static_bytes: Option<u64>,
    /// The least CPU time that a whole run has taken, in microseconds, or else `u64::MAX`.
    start_up: AtomicU64,
    /// Whether it is known that a crash does not come from being confined.
    is_fit_to_run: AtomicBool,
}

pub(super) enum Origin {
    Source(Box<Built>),
    /// The user's is at `path`. The copy that runs lasts as long as the folder.
    Executable {
        path: PathBuf,
        _folder: TempDir,
    },
    Command,
}

pub struct Judgement {
    /// `None` if the program passed.
    pub failure: Option<FailedRun>,
    pub usage: Usage,
}

impl Submission {
    pub(super) fn new(program: Program, origin: Origin, conditions: Conditions) -> Result<Self> {
        let counts_static_arrays = match origin {
            // A bare name is looked up on PATH, and is not the file of that name here.
            Origin::Command => {
                conditions.judge.cpp.limits_address_space && program.path.iter().count() > 1
            }
            _ => program.limits_address_space,
        };
        let static_bytes =
            if counts_static_arrays { executable::static_bytes(&program.path)? } else { None };
        let is_fit_to_run = AtomicBool::new(program.readable.is_none());
        let program = Program { files: conditions.files.clone(), ..program };
        Ok(Self {
            conditions,
            program,
            origin,
            static_bytes,
            start_up: u64::MAX.into(),
            is_fit_to_run,
        })
    }

    /// The limits as the judge applies them to its language. An executable counts as C++.
    pub fn limits(&self) -> Limits {
        self.conditions.limits_for(self.built().map_or(Language::Cpp, |it| it.source.language))
    }

    /// How many of its runs may go on at once. A command's would all use the user's own folder.
    pub fn most_at_once(&self) -> usize {
        if matches!(self.origin, Origin::Command) { 1 } else { workers::count() }
    }

    /// If it came as source.
    pub fn built(&self) -> Option<&Built> {
        if let Origin::Source(built) = &self.origin { Some(built) } else { None }
    }

    /// About the CPU time that it needs to start, once a run has shown that.
    pub fn start_up(&self) -> Option<Duration> {
        Some(self.start_up.load(Ordering::Relaxed))
            .filter(|&it| it < u64::MAX)
            .map(Duration::from_micros)
    }

    /// Runs the program on a case. Fails on Ctrl-C, or if this machine cannot run it.
    pub fn judge(&self, case: &Case) -> Result<Judgement> {
        self.judge_within(self.limits(), case)
    }

    /// The same with other limits.
    pub fn judge_within(&self, limits: Limits, case: &Case) -> Result<Judgement> {
        let mut judgement = self.run(&self.program, limits, case)?;
        // A program that is refused memory just crashes. A run with more room tells if that is why.
        if self.program.limits_address_space
            && let Some(FailedRun { verdict: crash @ Verdict::Crash(_), .. }) =
                &mut judgement.failure
        {
            let roomy = Program { limits_address_space: false, ..self.program.clone() };
            let second = self.run(&roomy, limits, case)?;
            match second.failure.as_ref().map(|it| &it.verdict) {
                Some(Verdict::MemoryLimit { .. }) => return Ok(second),
                Some(Verdict::Crash(_)) => {}
                _ => {
                    *crash = Verdict::MemoryLimit {
                        excess: Excess::AddressSpace,
                        mebibytes: limits.mebibytes,
                    }
                }
            }
        }
        Ok(judgement)
    }

    fn run(&self, program: &Program, mut limits: Limits, case: &Case) -> Result<Judgement> {
        let resources = Resources::before_a_run();
        let mut run = process::run(program, &case.input, limits).map_err(|error| {
            if error.is::<CannotStart>() { error.context(self.cannot_start()) } else { error }
        })?;
        if run.usage.cpu.is_none() {
            notify_once(Notice::NoCpuTime);
        }
        // A stack ends at the memory limit, so no overflow breaks that by a margin.
        if let Ending::Failure(_) = run.ending {
            limits.mebibytes = self.limits().mebibytes;
        }
        let mut usage = Usage { cpu: run.usage.time(limits), ..run.usage };
        let verdict = match self.static_bytes.filter(|&bytes| bytes > self.limits().bytes()) {
            Some(bytes) => {
                // A judge does not get as far as to start it, so what it did here says nothing.
                (usage.bytes, run.is_input_unread) = (Some(bytes), false);
                (run.output_file, run.files) = Default::default();
                Some(Verdict::MemoryLimit {
                    excess: Excess::Static(bytes),
                    mebibytes: self.limits().mebibytes,
                })
            }
            None => Verdict::of(&run, case, limits, &self.conditions.judge),
        };
        if let Some(Verdict::Crash(_)) = verdict {
            resources.check(limits)?;
            if !self.is_fit_to_run.load(Ordering::Relaxed) {
                self.built().map(Built::check_the_tools).transpose()?;
                self.is_fit_to_run.store(true, Ordering::Relaxed);
            }
        }
        if run.is_success() {
            self.is_fit_to_run.store(true, Ordering::Relaxed);
            let time = run.usage.cpu.map_or(u64::MAX, |cpu| cpu.as_micros() as u64);
            self.start_up.fetch_min(time, Ordering::Relaxed);
        }
        Ok(Judgement { failure: verdict.map(|verdict| FailedRun { verdict, run }), usage })
    }

    /// What to say before the system's error.
    fn cannot_start(&self) -> Error {
        match &self.origin {
            Origin::Source(built) if built.source.language != Language::Java => {
                failed_to(Action::RunProgram)
            }
            Origin::Executable { path, .. } => Error::CannotStart(path.clone()),
            _ => Error::CannotStart(self.program.path.clone()),
        }
    }
}
