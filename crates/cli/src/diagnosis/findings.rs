//! Reads the reports of the sanitizers and of our probe, and extracts each fault with its source lines.

use itertools::Itertools;

use crate::languages::{Place, Source};
use crate::text::{clipped, last_lines};

/// A stack that overflows with fewer frames than this has a huge one.
const MANY_FRAMES: usize = 150;

/// How the C and C++ libraries start to say why they abort.
const REASONS_TO_ABORT: [&str; 3] = ["Assertion", "terminate called", "Error: "];

pub struct Finding {
    pub kind: Kind,
    /// The user's lines on the stack, the innermost first.
    pub places: Vec<Place>,
}

#[derive(PartialEq)]
pub enum Kind {
    Fault(Fault),
    /// The stack is full of calls.
    Recursion,
    /// Where the program was at one moment.
    Sample,
    /// It tried to read the file of this name.
    Opened(String),
    /// The probe has started, and `main` has not.
    MainNotReached,
}

/// What a check objects to. A `String` holds its own words.
#[derive(Clone, PartialEq)]
pub enum Fault {
    PastArray(Storage),
    UseAfterFree,
    NullPointer,
    BadAddress,
    Division,
    Undefined(Undefined, String),
    /// Undefined behaviour that a check without a library has stopped, and cannot name.
    Trap,
    HugeAllocation,
    /// The stack is full, of a few large frames.
    LargeFrames,
    Abort(Option<String>),
    Other(String),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Storage {
    Global,
    Local,
    Heap,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Undefined {
    Overflow,
    Index,
    DivisionByZero,
    Shift,
    NoReturn,
    Other,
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
            Headline::Undefined(what) => Kind::Fault(undefined(what)),
            Headline::Named("sample") => Kind::Sample,
            Headline::Named("stack-overflow") if frames.len() < MANY_FRAMES => {
                Kind::Fault(Fault::LargeFrames)
            }
            Headline::Named("stack-overflow") => Kind::Recursion,
            // The address is in the first page.
            Headline::Named("SEGV") if line.contains(" address 0x000000000") => {
                Kind::Fault(Fault::NullPointer)
            }
            Headline::Named("ABRT") => Kind::Fault(abort(stderr, source)),
            Headline::Named(name) => Kind::Fault(named_fault(name)),
        };
        Some(Finding { kind, places: frames.iter().filter_map(|it| place(it, source)).collect() })
    });
    let has = |mark: &str| reports.iter().any(|line| line == mark);
    let early = (has("@start") && !has("@main"))
        .then(|| Finding { kind: Kind::MainNotReached, places: Vec::new() });
    findings.chain(early).collect()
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

/// What the first word of a report's headline means.
fn named_fault(name: &str) -> Fault {
    match name {
        "global-buffer-overflow" => Fault::PastArray(Storage::Global),
        _ if name.contains("stack-buffer") => Fault::PastArray(Storage::Local),
        "heap-buffer-overflow" => Fault::PastArray(Storage::Heap),
        "heap-use-after-free" => Fault::UseAfterFree,
        "SEGV" => Fault::BadAddress,
        "FPE" => Fault::Division,
        "trap" | "ILL" | "TRAP" => Fault::Trap,
        "requested" | "allocator" | "out" => Fault::HugeAllocation,
        _ => Fault::Other(clipped(name)),
    }
}

fn undefined(words: &str) -> Fault {
    let kinds = [
        ("signed integer overflow", Undefined::Overflow),
        ("out of bounds", Undefined::Index),
        ("division by zero", Undefined::DivisionByZero),
        ("shift", Undefined::Shift),
        ("without returning a value", Undefined::NoReturn),
    ];
    let kind = kinds
        .into_iter()
        .find(|(part, _)| words.contains(part))
        .map_or(Undefined::Other, |(_, kind)| kind);
    Fault::Undefined(kind, clipped(words))
}

/// The abort, with the library's last words on it. Those may be wrapped.
fn abort(stderr: &[u8], source: &Source) -> Fault {
    let last = last_lines(stderr).into_iter().tail(40).collect_vec();
    let words = (0..last.len()).rev().find_map(|index| {
        let start = REASONS_TO_ABORT.iter().find_map(|reason| last[index].find(reason))?;
        let more =
            last[index + 1..].iter().take_while(|it| !it.is_empty() && !it.contains("DEADLY"));
        Some([&last[index][start..]].into_iter().chain(more.map(|it| it.trim())).join(" "))
    });
    Fault::Abort(words.map(|it| clipped(&source.renamed(&it))))
}

/// The user's line that a `frame` such as "add(int) at main.cpp:7" is on, if it is on one.
fn place(frame: &str, source: &Source) -> Option<Place> {
    let (function, location) = frame.split_once(" at ")?;
    let (path, line) = location.split(" (discriminator").next()?.rsplit_once(':')?;
    let (place, function) = (source.place(path, line.parse().ok()?)?, function.split('(').next()?);
    // The compiler writes functions of its own for the initial values of globals. The outer one is
    // put on the file's last line, and the inner one on the line of the global.
    if function.contains("_GLOBAL__sub_I") {
        return None;
    }
    let is_ours = !function.starts_with("__static_init") && !function.starts_with("__cxx_global");
    Some(Place { function: is_ours.then(|| clipped(function)), ..place })
}
