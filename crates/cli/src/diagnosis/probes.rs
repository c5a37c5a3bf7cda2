//! Builds a source again with run-time checks and a stack sampler, and runs those builds.
//!
//! They write their reports to files, so nothing that the program prints can be mistaken for a report.

use std::collections::HashMap;
use std::fs;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Result, anyhow};
use itertools::Itertools;

use super::checks::{Build, Feature, Options};
use super::findings::{self, Finding};
use crate::errors::Notice;
use crate::judging::Submission;
use crate::languages::{Built, Extra, Language, Warning};
use crate::process::{self, Ending, Files, Limits, Program};
use crate::streams::files::scratch_folder;
use crate::streams::{interrupt, notify_once};
use crate::text::lines;

/// Frames are printed as `addr2line -fp` prints them.
const SANITIZER_SETTINGS: &str = "log_path=cli-report:detect_leaks=0:alloc_dealloc_mismatch=0:\
    new_delete_type_mismatch=0:allocator_may_return_null=1:handle_abort=1:handle_sigill=1:\
    handle_sigtrap=1:print_stacktrace=1:\
    malloc_context_size=0:color=never:stack_trace_format='@frame %f at %s:%l'";
/// As many as fit in a command line on Windows.
const MOST_ADDRESSES: usize = 2500;

/// What a run is to be watched for.
#[derive(Clone, Copy)]
pub struct Watch {
    pub build: Build,
    pub time: Duration,
    /// How often to sample the stack, if at all.
    pub sampling: Option<Duration>,
    /// How many nested calls count as an overflow of the stack, if fewer than it holds.
    pub depth: Option<u32>,
}

pub struct Observed {
    pub findings: Vec<Finding>,
    pub ending: Ending,
}

/// A source with its other builds, each of which is made when it is first needed.
pub struct Probes<'a> {
    pub built: &'a Built,
    pub limits: Limits,
    files: Files,
    /// By [`Build`]. One is `None` if the language or this system has no such build.
    builds: [OnceLock<Result<Option<Variant>>>; 2],
}

pub struct Variant {
    program: Program,
    pub missing: Vec<Feature>,
    pub warnings: Vec<Warning>,
}

impl<'a> Probes<'a> {
    /// Only a source has any.
    pub fn of(submission: &'a Submission) -> Option<Self> {
        let (built, files) = (submission.built()?, submission.conditions.files.clone());
        Some(Self { built, limits: submission.limits(), files, builds: Default::default() })
    }

    /// `None` if there is no such build.
    pub fn run(&self, watch: Watch, input: &str) -> Result<Option<Observed>> {
        let Some(Variant { program, .. }) = self.variant(watch.build)? else { return Ok(None) };
        let scratch = scratch_folder()?;
        let folder = scratch.path().join("run");
        fs::create_dir(&folder)?;
        let program = Program { files: self.files.clone(), ..program.clone() }
            .in_folder(&folder)
            .env("ASAN_OPTIONS", SANITIZER_SETTINGS)
            .env("UBSAN_OPTIONS", SANITIZER_SETTINGS)
            .env("PROBE_MILLISECONDS", watch.sampling.unwrap_or_default().as_millis().to_string())
            .env("PROBE_DEPTH", watch.depth.unwrap_or(i32::MAX as u32).to_string());
        // The checks take memory of their own.
        let limits = Limits::new(watch.time, 3 * self.limits.mebibytes + 512);
        let run = process::run(&program, input, limits)?;

        let mut reports = Vec::new();
        for path in fs::read_dir(&folder)?.flatten().map(|file| file.path()).sorted() {
            if path.file_stem().is_some_and(|stem| stem == "cli-report") {
                reports.extend(lines(&fs::read(path)?));
            }
        }
        let reports = with_frames(reports, &program)?;
        let findings = findings::parse(&reports, &run.stderr, &self.built.source);
        Ok(Some(Observed { findings, ending: run.ending }))
    }

    /// The warnings of that build, if it has been made.
    pub fn warnings(&self, build: Build) -> &[Warning] {
        let made = self.builds[build as usize].get().and_then(|it| it.as_ref().ok()?.as_ref());
        made.map_or(&[], |variant| &variant.warnings)
    }

    /// If another thread is making it, this waits for that.
    pub fn variant(&self, build: Build) -> Result<Option<&Variant>> {
        let made = self.builds[build as usize].get_or_init(|| self.make(build));
        interrupt::check()?;
        made.as_ref().map(Option::as_ref).map_err(|error| anyhow!("{error:#}"))
    }

    fn make(&self, build: Build) -> Result<Option<Variant>> {
        match self.built.source.language {
            Language::Cpp | Language::C => self.compile(build),
            Language::Python => {
                let probe = self.built.source.scratch().join(format!("{build:?}.py"));
                fs::write(&probe, include_str!("probe.py"))?;
                let Ok(mut program) = self.built.program.clone() else { return Ok(None) };
                program.args.insert(program.args.len() - 1, probe.into());
                Ok(Some(Variant { program, missing: Vec::new(), warnings: Vec::new() }))
            }
            _ => Ok(None),
        }
    }

    /// With all the checks, or else with those that this compiler can build.
    fn compile(&self, build: Build) -> Result<Option<Variant>> {
        let probe = self.built.source.scratch().join(format!("{build:?}.c"));
        fs::write(&probe, include_str!("probe.c"))?;
        let source = Some(probe.as_path());
        let compile = |Options { options, missing }: Options| -> Result<Option<Variant>> {
            let built =
                self.built.variant(&format!("{build:?}"), Extra { options: &options, source })?;
            Ok(built.map(|(program, warnings)| Variant { program, missing, warnings }))
        };
        if let Some(variant) = compile(Options::best(build))? {
            return Ok(Some(variant));
        }
        let variant = compile(Options::that_build(build, |options| {
            self.built.takes(Extra { options, source })
        })?)?;
        match &variant {
            Some(Variant { missing, .. }) => {
                missing.iter().filter_map(|it| it.notice()).for_each(notify_once)
            }
            None => notify_once(Notice::NoChecks),
        }
        Ok(variant)
    }
}

/// Puts in place of each of the probe's addresses the frames that it stands for, inlined calls too.
fn with_frames(reports: Vec<String>, program: &Program) -> Result<Vec<String>> {
    let addresses = reports.iter().filter_map(|line| line.strip_prefix("@address "));
    let addresses = addresses.unique().take(MOST_ADDRESSES).collect_vec();
    if addresses.is_empty() {
        return Ok(reports);
    }
    let addr2line = Program::new("addr2line")
        .args(["-Cfip", "-e"])
        .args([&program.path])
        .args(cfg!(windows).then_some("--section=.text"))
        .args(&addresses);
    let printed = process::run_tool(&addr2line, Limits::for_tool(20, 4096))?.map(|run| run.stdout);
    if printed.is_none() && !cfg!(target_os = "macos") {
        notify_once(Notice::NoLineNumbers);
    }
    let mut frames: Vec<Vec<String>> = Vec::new();
    for line in lines(&printed.unwrap_or_default()) {
        match (line.strip_prefix(" (inlined by) "), frames.last_mut()) {
            (Some(outer), Some(inner)) => inner.push(format!("@frame {outer}")),
            _ => frames.push(vec![format!("@frame {line}")]),
        }
    }
    let frames: HashMap<&str, Vec<String>> = addresses.into_iter().zip(frames).collect();
    let replaced = reports.iter().flat_map(|line| match line.strip_prefix("@address ") {
        Some(address) => frames.get(address).cloned().unwrap_or_else(|| vec!["@frame ".to_owned()]),
        None => vec![line.clone()],
    });
    Ok(replaced.collect())
}
