//! From the reports of the sanitizers and the probe to what was found, and on which lines.

use itertools::Itertools;

use crate::languages::{Place, Source};
use crate::text::{clipped, last_lines};

/// A stack that overflows with fewer frames than this has a huge one.
const MANY_FRAMES: usize = 150;

/// By the start of a report's kind, what it means.
const MEANINGS: [(&str, &str); 10] = [
    ("global-buffer", "an index past an array"),
    ("stack-buffer", "an index past a local array"),
    ("dynamic-stack-buffer", "an index past a local array"),
    ("heap-buffer", "an index past a vector, or past an array from new or malloc"),
    ("heap-use-after", "memory used after it was freed"),
    ("SEGV", "an access to an address that the program does not own"),
    ("FPE", "a division by zero, or one that overflows"),
    ("trap", UNDEFINED),
    ("ILL", UNDEFINED),
    ("TRAP", UNDEFINED),
];
const UNDEFINED: &str = "undefined behaviour, such as an index past an array or a signed overflow";
/// How the C and C++ libraries start to say why they abort.
const REASONS_TO_ABORT: [&str; 3] = ["Assertion", "terminate called", "Error: "];

pub struct Finding {
    pub kind: Kind,
    /// The user's lines on the stack, the innermost first.
    pub places: Vec<Place>,
}

#[derive(PartialEq)]
pub enum Kind {
    /// What a check objects to, in words.
    Fault(String),
    /// The stack is full of calls.
    Recursion,
    /// The stack is full, of a few large frames.
    LargeFrames,
    /// Where the program was at one moment.
    Sample,
    /// It tried to read the file of this name.
    Opened(String),
}

/// The findings in the lines of `reports`. An abort is quoted from the program's `stderr`.
pub fn parse(reports: &[String], stderr: &[u8], source: &Source) -> Vec<Finding> {
    let findings = reports.iter().enumerate().filter_map(|(index, line)| {
        if let Some(name) = line.strip_prefix("@opened ") {
            return Some(Finding { kind: Kind::Opened(clipped(name)), places: Vec::new() });
        }
        let headline = headline(line)?;
        // The report's first stack is the fault's. Any others tell where memory came from.
        let rest = reports[index + 1..].iter().take_while(|line| self::headline(line).is_none());
        let rest = rest.map(|line| line.strip_prefix("@frame "));
        let frames = rest.skip_while(Option::is_none).map_while(|frame| frame).collect_vec();
        let kind = match headline {
            Headline::Undefined(what) => Kind::Fault(clipped(what)),
            Headline::Named("sample") => Kind::Sample,
            Headline::Named("stack-overflow") if frames.len() < MANY_FRAMES => Kind::LargeFrames,
            Headline::Named("stack-overflow") => Kind::Recursion,
            Headline::Named("ABRT") => Kind::Fault(abort(stderr, source)),
            Headline::Named(name) => Kind::Fault(meaning(name)),
        };
        Some(Finding { kind, places: frames.iter().filter_map(|it| place(it, source)).collect() })
    });
    findings.collect()
}

enum Headline<'a> {
    /// "main.cpp:5:9: runtime error: signed integer overflow"
    Undefined(&'a str),
    /// "ERROR: AddressSanitizer: heap-buffer-overflow on address"
    Named(&'a str),
}

fn headline(line: &str) -> Option<Headline<'_>> {
    if let Some((_, what)) = line.split_once(": runtime error: ") {
        return Some(Headline::Undefined(what));
    }
    line.split_once("ERROR: ")?
        .1
        .split_once("Sanitizer: ")?
        .1
        .split(' ')
        .next()
        .map(Headline::Named)
}

fn meaning(name: &str) -> String {
    match MEANINGS.iter().find(|(start, _)| name.starts_with(start)) {
        Some((_, meaning)) if name.contains('-') => format!("{meaning} ({name})"),
        Some((_, meaning)) => (*meaning).to_owned(),
        None => name.to_owned(),
    }
}

/// The abort, with the library's last words on it. Those may be wrapped.
fn abort(stderr: &[u8], source: &Source) -> String {
    let last = last_lines(stderr).into_iter().tail(40).collect_vec();
    let words = (0..last.len()).rev().find_map(|index| {
        let start = REASONS_TO_ABORT.iter().find_map(|reason| last[index].find(reason))?;
        let more =
            last[index + 1..].iter().take_while(|it| !it.is_empty() && !it.contains("DEADLY"));
        Some([&last[index][start..]].into_iter().chain(more.map(|it| it.trim())).join(" "))
    });
    words.map_or("an abort".to_owned(), |it| format!("an abort: {}", clipped(&source.renamed(&it))))
}

/// The user's line that a `frame` such as "add(int) at main.cpp:7" is on, if it is on one.
fn place(frame: &str, source: &Source) -> Option<Place> {
    let (function, location) = frame.split_once(" at ")?;
    let (path, line) = location.split(" (discriminator").next()?.rsplit_once(':')?;
    source.place(path, line.parse().ok()?, &clipped(function.split('(').next()?))
}
