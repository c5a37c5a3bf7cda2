//! A counterexample, saved and told.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;

use super::verdict::Verdict;
use crate::problems::problem::Case;
use crate::support::text::{excerpt, shown};

const SHOWN_INPUT_LINES: usize = 30;
const SHOWN_STDERR_LINES: usize = 10;

/// Writes the input and its answers under the first free name, and returns both paths.
pub fn save(case: &Case, folder: &Path) -> Result<[PathBuf; 2]> {
    let mut number = 1;
    loop {
        let suffix = if number == 1 { String::new() } else { format!("-{number}") };
        let paths = ["in", "out"].map(|kind| folder.join(format!("counterexample{suffix}.{kind}")));
        let written = write_new(&paths[0], &case.input).and_then(|()| {
            write_new(&paths[1], &case.output()).inspect_err(|_| drop(fs::remove_file(&paths[0])))
        });
        match written {
            Ok(()) => return Ok(paths),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            Err(error) => {
                return Err(error).with_context(|| format!("cannot write {}", shown(&paths[0])));
            }
        }
    }
}

fn write_new(path: &Path, text: &str) -> io::Result<()> {
    File::create_new(path)?.write_all(text.as_bytes()).inspect_err(|_| drop(fs::remove_file(path)))
}

/// The input if it is short, and what went wrong on it.
pub fn describe(case: &Case, verdict: &Verdict) -> String {
    let is_short = case.input.lines().nth(SHOWN_INPUT_LINES).is_none();
    let input =
        if is_short { format!("input:\n{}", indented(case.input.lines())) } else { String::new() };
    format!("{input}{}: {}", verdict.name(), details(case, verdict))
}

fn details(case: &Case, verdict: &Verdict) -> String {
    match verdict {
        Verdict::WrongAnswer { index, expected: Some(answer), actual } => {
            // The header is line 1.
            let asked = case.input.lines().nth(answer.event + 1).unwrap_or_default();
            let place =
                format!("answer {}, asked on line {} ({asked})", index + 1, answer.event + 2);
            let actual = actual.as_deref().unwrap_or("(nothing: the output ended)");
            format!("{place}\n  expected: {}\n  actual:   {actual}\n", answer.value)
        }
        Verdict::WrongAnswer { index, expected: None, actual } => {
            let actual = actual.as_deref().unwrap_or_default();
            format!(
                "output after all {index} answers\n  expected: (nothing)\n  actual:   {actual}\n"
            )
        }
        Verdict::Crash { how, stderr_tail } if stderr_tail.trim_ascii().is_empty() => {
            format!("{how}\n")
        }
        Verdict::Crash { how, stderr_tail } => {
            let lines = stderr_tail.trim_ascii_end().split(|&byte| byte == b'\n');
            let lines =
                lines.tail(SHOWN_STDERR_LINES).map(|line| excerpt(line.trim_ascii_end(), 200));
            format!("{how}; its standard error ends with\n{}", indented(lines))
        }
        Verdict::TimeLimit { after } => {
            format!("still running after {:.2} s\n", after.as_secs_f64())
        }
        Verdict::OutputLimit(stream) => format!("it kept printing to {stream}\n"),
    }
}

fn indented(lines: impl Iterator<Item = impl std::fmt::Display>) -> String {
    lines.map(|line| format!("  {line}\n")).join("")
}
