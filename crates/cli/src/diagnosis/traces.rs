//! Records what a failed run did: whether it read its input, what it printed, and which files it left.

use std::path::PathBuf;

use crate::judging::{FailedRun, Verdict};
use crate::languages::Source;
use crate::process::OutputFile;
use crate::text::{clipped, last_lines};

/// Of a long trace, so many lines from either end. Java's trace tells most at its top, and
/// Python's at its bottom.
const QUOTED_END: usize = 6;
const LAST_LINES: usize = 10;
/// What the first line of a trace has in it, from Java, Python, Rust or a sanitizer. They only
/// choose what is quoted.
const TRACE_STARTS: [&str; 5] = [
    "Exception in thread ",
    "Traceback (most recent",
    " panicked at ",
    "Sanitizer: ",
    ": runtime error: ",
];

pub struct Traces {
    /// Whether it is certain that the program never read its input.
    pub is_input_unread: bool,
    pub stdout_bytes: usize,
    pub answers: Answers,
    /// The other files that it made.
    pub made: Vec<PathBuf>,
    /// If it ran on and on, crashed or printed a trace.
    pub stderr: Option<Stderr>,
}

/// What was where the answers belong.
#[derive(Clone, Copy, PartialEq)]
pub enum Answers {
    /// Or the program did not come to its end, so that their absence says nothing.
    Something,
    Nothing,
    NoFile,
}

pub struct Stderr {
    pub bytes: usize,
    /// Its end, if that is worth showing.
    pub quoted: Vec<String>,
}

impl Traces {
    pub fn of(failed: &FailedRun, source: Option<&Source>) -> Self {
        let run = &failed.run;
        let written = run
            .output_file
            .as_ref()
            .map_or(Some(&run.stdout), |OutputFile { bytes, .. }| bytes.as_ref());
        let answers = match written {
            None => Answers::NoFile,
            Some(bytes) if bytes.is_empty() && run.is_success() => Answers::Nothing,
            Some(_) => Answers::Something,
        };
        Self {
            is_input_unread: run.is_input_unread,
            stdout_bytes: run.stdout.len(),
            answers,
            made: run.files.clone(),
            stderr: stderr(failed, source),
        }
    }
}

fn stderr(FailedRun { verdict, run }: &FailedRun, source: Option<&Source>) -> Option<Stderr> {
    let mut lines = last_lines(&run.stderr);
    lines.retain(|line| !line.is_empty());
    // An exception that Java code caught and printed is known only by its frames.
    let starts_a_trace = |&index: &usize| {
        TRACE_STARTS.iter().any(|start| lines[index].contains(start))
            || lines.get(index + 1).is_some_and(|next| next.starts_with("    at "))
    };
    let start = match ((0..lines.len()).find(starts_a_trace), verdict) {
        _ if run.stderr.is_empty() => return None,
        (Some(trace), _) => trace,
        (None, Verdict::Crash(_)) => lines.len().saturating_sub(LAST_LINES),
        (None, _) if verdict.is_runaway() => lines.len(),
        (None, _) => return None,
    };
    let mut quoted = lines.split_off(start);
    if quoted.len() > 2 * QUOTED_END + 1 {
        quoted.splice(QUOTED_END..quoted.len() - QUOTED_END, ["...".to_owned()]);
    }
    let renamed = quoted.into_iter().map(|line| source.map(|it| it.renamed(&line)).unwrap_or(line));
    Some(Stderr { bytes: run.stderr.len(), quoted: renamed.map(|line| clipped(&line)).collect() })
}
