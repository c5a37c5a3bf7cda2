//! More runs of a source, in builds that check it or sample it.
//!
//! They report to files, so nothing that the program prints can pass for a report.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use super::findings::{self, Finding};
use crate::judging::{Conditions, Submission};
use crate::languages::{Built, Language};
use crate::process::{self, Ending, Limits, Program};
use crate::streams::files::scratch_folder;
use crate::text::lines;

/// Frames are printed as `addr2line -fp` prints them.
const SANITIZER_SETTINGS: &str = "log_path=cli-report:detect_leaks=0:alloc_dealloc_mismatch=0:\
    new_delete_type_mismatch=0:allocator_may_return_null=1:handle_abort=1:print_stacktrace=1:\
    color=never:stack_trace_format='@frame %f at %s:%l'";
/// As many as fit in a command line on Windows.
const MOST_ADDRESSES: usize = 2500;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Build {
    /// Every check that there is. Some of the library's take time in proportion to a container.
    Thorough,
    /// The checks of memory alone, which are fast enough for a full-size log.
    Memory,
    /// The judge's own build, with line numbers.
    Sampled,
}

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
    pub conditions: Conditions,
    /// By [`Build`]. One is `None` if the language or this system has no such build.
    builds: [OnceLock<Option<Program>>; 3],
}

impl<'a> Probes<'a> {
    /// Only a source has any.
    pub fn of(submission: &'a Submission) -> Option<Self> {
        let (built, conditions) = (submission.built()?, submission.conditions);
        Some(Self { built, conditions, builds: Default::default() })
    }

    /// `None` if there is no such build.
    pub fn run(&self, watch: Watch, input: &str) -> Result<Option<Observed>> {
        let Some(program) = self.program(watch.build)? else { return Ok(None) };
        let (folder, file_stem) = (scratch_folder()?, self.conditions.file_stem.map(String::from));
        let program = Program { file_stem, ..program }
            .in_folder(folder.path())
            .env("ASAN_OPTIONS", SANITIZER_SETTINGS)
            .env("UBSAN_OPTIONS", SANITIZER_SETTINGS)
            .env("PROBE_MILLISECONDS", watch.sampling.unwrap_or_default().as_millis().to_string())
            .env("PROBE_DEPTH", watch.depth.unwrap_or(i32::MAX as u32).to_string());
        // The checks take memory of their own.
        let mebibytes = 3 * self.conditions.limits.mebibytes + 512;
        let run = process::run(&program, input, Limits { time: watch.time, mebibytes })?;

        let mut reports = Vec::new();
        for file in fs::read_dir(&folder)?.flatten().sorted_by_key(|file| file.file_name()) {
            if file.file_name().as_encoded_bytes().starts_with(b"cli-report.") {
                reports.extend(lines(&fs::read(file.path())?));
            }
        }
        let reports = with_frames(reports, &program)?;
        let findings = findings::parse(&reports, &run.stderr, &self.built.source);
        Ok(Some(Observed { findings, ending: run.ending }))
    }

    pub fn program(&self, build: Build) -> Result<Option<Program>> {
        let made = &self.builds[build as usize];
        if made.get().is_none() {
            let _ = made.set(self.make(build)?);
        }
        Ok(made.get().cloned().flatten())
    }

    fn make(&self, build: Build) -> Result<Option<Program>> {
        let scratch = self.built.source.scratch();
        match self.built.source.language {
            Language::Cpp | Language::C => {
                let probe = scratch.join("probe.c");
                fs::write(&probe, include_str!("probe.c"))?;
                let options = options(build).into_iter().map(OsString::from);
                let extra = options.chain([probe.into()]).collect_vec();
                self.built.variant(&format!("{build:?}"), &extra)
            }
            Language::Python if build != Build::Sampled => {
                let probe = scratch.join("probe.py");
                fs::write(&probe, include_str!("probe.py"))?;
                let Ok(mut program) = self.built.program.clone() else { return Ok(None) };
                program.args.insert(program.args.len() - 1, probe.into());
                Ok(Some(program))
            }
            _ => Ok(None),
        }
    }
}

fn options(build: Build) -> Vec<&'static str> {
    // With DWARF 5, addr2line may name the source in place of its header.
    let mut options = vec!["-gdwarf-4", "-w"];
    options.extend(match (build, cfg!(windows)) {
        (Build::Sampled, _) => &[][..],
        (Build::Thorough, false) => &["-O0", "-D_GLIBCXX_DEBUG", "-fsanitize=address,undefined"],
        (Build::Memory, false) => &["-O1", "-fsanitize=address,bounds"],
        // MinGW has no sanitizer libraries. It has the checks that need none, which only trap.
        (Build::Thorough, true) => &["-O0", "-D_GLIBCXX_DEBUG", "-fsanitize=undefined"],
        (Build::Memory, true) => &["-O1", "-D_GLIBCXX_ASSERTIONS", "-fsanitize=bounds"],
    });
    if cfg!(windows) {
        options.push("-fsanitize-undefined-trap-on-error");
    }
    if cfg!(target_os = "linux") {
        // addr2line needs fixed addresses. Only linked in do both sanitizers write to their file,
        // and does the library's `ifstream` call the probe's `fopen`.
        options.extend(["-no-pie", "-static-libasan", "-static-libubsan", "-static-libstdc++"]);
        // This check needs a part of the library that is then linked too early to be included.
        options.push("-fno-sanitize=vptr");
    }
    if !cfg!(target_os = "macos") {
        options.push("-Wl,--wrap=fopen,--wrap=fopen64,--wrap=freopen");
    }
    options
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
    let limits = Limits { time: Duration::from_secs(20), mebibytes: 4096 };
    let printed = process::run_tool(&addr2line, limits)?.map(|run| run.stdout).unwrap_or_default();
    let mut frames: Vec<Vec<String>> = Vec::new();
    for line in lines(&printed) {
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
