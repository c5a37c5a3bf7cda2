//! What a failed run did with its standard input, its standard error and its folder.

use itertools::Itertools;

use super::findings::{Finding, Kind};
use crate::judging::{FailedRun, Verdict};
use crate::languages::Source;
use crate::process::{Files, OutputFile};
use crate::text::{clipped, counted, indented, last_lines, shown};

/// Of a long trace, so many lines from either end. Java's trace tells most at its top, and
/// Python's at its bottom.
const QUOTED_END: usize = 6;
const LAST_LINES: usize = 10;
const MOST_FILES: usize = 3;
/// What the first line of a trace has in it, from Java, Python, Rust or a sanitizer. They only
/// choose what is quoted.
const TRACE_STARTS: [&str; 5] = [
    "Exception in thread ",
    "Traceback (most recent",
    " panicked at ",
    "Sanitizer: ",
    ": runtime error: ",
];

/// How much it wrote there, if it ran on and on. After a crash, or if there is a trace, also what.
pub fn stderr(FailedRun { verdict, run }: &FailedRun, source: Option<&Source>) -> String {
    let mut lines = last_lines(&run.stderr);
    lines.retain(|line| !line.is_empty());
    // An exception that Java code caught and printed is known only by its frames.
    let starts_a_trace = |&index: &usize| {
        TRACE_STARTS.iter().any(|start| lines[index].contains(start))
            || lines.get(index + 1).is_some_and(|next| next.starts_with("    at "))
    };
    let amount = format!("stderr:  it wrote {} to standard error", amount(run.stderr.len()));
    let start = match ((0..lines.len()).find(starts_a_trace), verdict) {
        _ if run.stderr.is_empty() => return String::new(),
        (Some(trace), _) => trace,
        (None, Verdict::Crash(_)) => lines.len().saturating_sub(LAST_LINES),
        (None, _) if verdict.is_runaway() => return format!("{amount}\n"),
        (None, _) => return String::new(),
    };
    let mut quoted = lines.split_off(start);
    if quoted.len() > 2 * QUOTED_END + 1 {
        quoted.splice(QUOTED_END..quoted.len() - QUOTED_END, ["...".to_owned()]);
    }
    let renamed = quoted.into_iter().map(|line| source.map(|it| it.renamed(&line)).unwrap_or(line));
    format!("{amount}, which ends with\n{}", indented(renamed.map(|line| clipped(&line))))
}

pub fn files(FailedRun { run, .. }: &FailedRun, files: &Files, findings: &[Finding]) -> String {
    let opened = findings.iter().filter_map(|finding| match &finding.kind {
        Kind::Opened(name) => Some(name),
        _ => None,
    });
    let opened = opened.unique().take(MOST_FILES).join(" and ");
    let printed = amount(run.stdout.len());

    let mut report = String::new();
    if let Some(name) = files.input.as_ref().filter(|_| run.is_input_unread) {
        report += &format!("file:    it never read {name}\n");
    } else if run.is_input_unread {
        report += "stdin:   it never read its standard input";
        if !opened.is_empty() {
            report += &format!(", and opened the file {opened}");
        }
        report += "\n";
    }
    match &run.output_file {
        Some(OutputFile { name, bytes: None }) => {
            report +=
                &format!("file:    it wrote no file {name}, and {printed} to standard output\n");
        }
        Some(OutputFile { name, bytes: Some(bytes) }) if bytes.is_empty() && run.is_success() => {
            report +=
                &format!("file:    it left {name} empty, and wrote {printed} to standard output\n");
        }
        _ => {}
    }
    if !opened.is_empty() && files.input.as_ref().is_some_and(|name| *name != opened) {
        report += &format!("file:    it tried to read {opened}\n");
    }
    for file in run.files.iter().take(MOST_FILES) {
        report +=
            &format!("file:    it made {}, and wrote {printed} to standard output\n", shown(file));
    }
    report
}

fn amount(bytes: usize) -> String {
    match bytes {
        ..0x10_0000 => counted(bytes as u64, "byte"),
        _ => format!("{:.1} MiB", bytes as f64 / 1048576.0),
    }
}
