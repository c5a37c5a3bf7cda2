//! From a checked run's reports to a few words and the user's own lines.

use std::fs;
use std::mem::discriminant;

use itertools::Itertools;

use super::messages::lines;
use crate::languages::Source;
use crate::text::{clipped, excerpt, shown};

const MOST_FINDINGS: usize = 3;
const MOST_PLACES: usize = 3;
/// No tiny input needs so many frames, and a stack that overflows with fewer has a huge one.
const DEEP: usize = 150;

/// By the start of a report's kind, what it means.
const MEANINGS: [(&str, &str); 9] = [
    ("global-buffer", "an index past an array"),
    ("stack-buffer", "an index past a local array"),
    ("dynamic-stack-buffer", "an index past a local array"),
    ("heap-buffer", "an index past a vector, or past an array from new or malloc"),
    ("heap-use-after", "memory used after it was freed, as by a reference into a vector that grew"),
    ("stack-overflow", "local arrays too large for the stack"),
    ("SEGV", "a bad pointer, or an index far past an array"),
    ("FPE", "a division by zero"),
    ("trap", "undefined behaviour, such as an index past an array or a signed overflow"),
];

pub struct Finding {
    pub kind: Kind,
    /// Lines of the user's, the innermost first. They are fit to be shown.
    pub places: Vec<String>,
}

#[derive(PartialEq)]
pub enum Kind {
    Recursion,
    /// It was still running there.
    Loop,
    Other(String),
}

/// The first findings in `stderr`, no two of them on the same line. Where the program was stopped
/// is one only if it `is_endless`, on a tiny input.
pub fn parse(stderr: &[u8], source: &Source, is_endless: bool) -> Vec<Finding> {
    let lines = lines(stderr).filter(|line| !line.starts_with("@address")).collect_vec();
    let findings = lines.iter().enumerate().filter_map(|(index, line)| {
        let mut kind = kind(line, &lines[..index]).filter(|it| is_endless || *it != Kind::Loop)?;
        // The report's first stack is the fault's. Any others tell where memory came from.
        let rest = lines[index + 1..].iter().map(|line| line.strip_prefix("@frame "));
        let frames = rest.skip_while(Option::is_none).map_while(|frame| frame).collect_vec();
        let mut places = frames.iter().filter_map(|frame| place(frame, source)).collect_vec();
        if (kind == Kind::Loop || line.contains("Sanitizer: stack-overflow"))
            && frames.len() >= DEEP
        {
            // The call that overflowed may be any helper's. Those that recur are the culprits.
            (kind, places) = (Kind::Recursion, places.into_iter().duplicates().collect());
        }
        Some(Finding { kind, places: places.into_iter().unique().take(MOST_PLACES).collect() })
    });
    let findings = findings.filter(|finding| !finding.places.is_empty());
    findings
        .unique_by(|it| (discriminant(&it.kind), it.places[0].clone()))
        .take(MOST_FINDINGS)
        .collect()
}

/// The kind of report that `line` starts, if it starts one.
fn kind(line: &str, earlier: &[String]) -> Option<Kind> {
    if let Some((_, message)) = line.split_once(": runtime error: ") {
        return Some(Kind::Other(clipped(message)));
    }
    let word = line.split_once("ERROR: ")?.1.split_once("Sanitizer: ")?.1.split(' ').next()?;
    let meaning = MEANINGS.iter().find(|(start, _)| word.starts_with(start));
    Some(match (word, meaning) {
        ("loop", _) => Kind::Loop,
        ("ABRT", _) => Kind::Other(why_aborted(earlier)),
        (_, Some((_, meaning))) if word.contains('-') => Kind::Other(format!("{meaning} ({word})")),
        (_, Some((_, meaning))) => Kind::Other((*meaning).to_owned()),
        (_, None) => Kind::Other(word.to_owned()),
    })
}

fn why_aborted(earlier: &[String]) -> String {
    let reason = earlier.iter().tail(6).find_map(|line| {
        Some(&line[line.find("Assertion").or_else(|| line.find("terminate called"))?..])
    });
    match reason {
        Some(reason) if reason.contains("__n < ") => {
            format!("an index past a container's size ({reason})")
        }
        Some(reason) => clipped(reason),
        None => "a call of abort".to_owned(),
    }
}

/// "main.cpp:7 in add: its text", if `frame` is in the source or in a file beside it.
fn place(frame: &str, source: &Source) -> Option<String> {
    let (function, location) = frame.split_once(" at ")?;
    let (path, number) = location.split(" (discriminator").next()?.rsplit_once(':')?;
    let number = number.parse::<usize>().ok()?;
    // A name that is not ASCII may come in any code page, and is no library's.
    let name = path.rsplit('/').next()?;
    let is_foreign = !name.is_ascii() || name.contains("\\x");
    let name =
        if is_foreign { source.name.as_os_str() } else { name.rsplit('\\').next()?.as_ref() };
    let text = fs::read(source.home.join(name)).ok()?;
    let line = text.split(|&byte| byte == b'\n').nth(number.checked_sub(1)?)?.trim_ascii();
    let function = function.split('(').next()?;
    Some(format!(
        "{}:{number} in {function}: {}",
        shown(name.as_ref()),
        excerpt(line).replace("\\t", " ")
    ))
}
