//! One more run of a C or C++ program, in a build that checks what it does.

use std::ffi::OsString;
use std::fs;
use std::time::Duration;

use anyhow::{Context, Result};
use itertools::Itertools;

use super::findings::{self, Finding};
use crate::languages::{Built, Source};
use crate::runner::{Limits, Program, Runner};

const OPTIONS: &str = "-O0 -g -w -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS";
/// At a fixed address, older sanitizers also start where the system randomises more bits.
const CHECKS: &str = if cfg!(windows) {
    "-fsanitize=undefined -fsanitize-undefined-trap-on-error"
} else if cfg!(target_os = "linux") {
    "-fsanitize=address,undefined -no-pie"
} else {
    "-fsanitize=address,undefined"
};
/// Frames are printed as `addr2line -fp` prints them.
const SETTINGS: &str = "detect_leaks=0:handle_abort=1:print_stacktrace=1:color=never:\
                        stack_trace_format='@frame %f at %s:%l'";

/// The checked build, which is made when it is first needed.
#[derive(Default)]
pub struct Checked(Option<Program>);

impl Checked {
    /// What the checks find on `input`. If the program `is_endless` on it, that includes where.
    pub fn findings(
        &mut self,
        built: &Built,
        runner: &mut Runner,
        input: &str,
        is_endless: bool,
    ) -> Result<Vec<Finding>> {
        let (source, Limits { time, mebibytes }) = (&built.source, runner.limits());
        if self.0.is_none() {
            let probe = source.path("cli-probe.c");
            fs::write(&probe, include_str!("probe.c"))?;
            let options = OPTIONS.split(' ').chain(CHECKS.split(' ')).map(OsString::from);
            let extra = options.chain([probe.into()]).collect_vec();
            self.0 = source.compile(runner, built.compilation.compiler, "checked", &extra)?.program;
        }
        let mut program = self.0.clone().context("there is no checked build")?;
        let seconds = if is_endless { 1 } else { (5 * time.as_secs()).clamp(5, 20) };
        let settings = [
            ("ASAN_OPTIONS", SETTINGS),
            ("UBSAN_OPTIONS", SETTINGS),
            ("PROBE_SECONDS", &seconds.to_string()),
        ];
        program.environment.extend(settings.map(|(name, value)| (name.into(), value.into())));

        // The checks take memory of their own, and time to report in.
        let limits =
            Limits { time: Duration::from_secs(seconds + 5), mebibytes: 3 * mebibytes + 512 };
        let stderr = runner.run(&program, input, limits)?.stderr;
        let stderr = with_frames(stderr, &program, source, runner, limits)?;
        Ok(findings::parse(&stderr, source, is_endless))
    }
}

/// Adds the frames that the addresses in `stderr` stand for. Only Windows reports addresses.
fn with_frames(
    mut stderr: Vec<u8>,
    program: &Program,
    source: &Source,
    runner: &mut Runner,
    limits: Limits,
) -> Result<Vec<u8>> {
    let text = String::from_utf8_lossy(&stderr);
    let addresses = text.lines().filter_map(|line| line.strip_prefix("@address ")).collect_vec();
    if !addresses.is_empty() {
        let name = program.path.file_name().unwrap_or_default().to_owned();
        let words = ["addr2line", "-Cfp", "-j", ".text", "-e"].map(OsString::from).into_iter();
        let words = words.chain([name]).chain(addresses.into_iter().map(OsString::from));
        let frames = runner.run(&source.program(words.collect(), &source.path("")), "", limits)?;
        for frame in frames.stdout.split_inclusive(|&byte| byte == b'\n') {
            stderr.extend([b"@frame ", frame].concat());
        }
    }
    Ok(stderr)
}
