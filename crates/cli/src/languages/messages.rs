//! Picks the errors and warnings that are worth showing from a compiler's output.

use itertools::Itertools;

use super::{Language, Place, Source};
use crate::text::{clipped, lines, source_text};

const SHOWN_LINES: usize = 20;
/// GCC gives these for most right programs too, so they are the first to make room for others.
const COMMON_WARNINGS: [&str; 4] =
    ["[-Wunused", "[-Wsign-compare", "[-Wmisleading-indentation", "[-Wparentheses"];

/// Why a judge would not run a source.
#[derive(Clone)]
pub enum Rejection {
    /// The compiler's own lines from its first error on, and the index of the one that says most.
    Errors {
        lines: Vec<String>,
        main: usize,
        lacks_a_header: bool,
    },
    TooLong {
        judge: &'static str,
        bytes: usize,
        most: usize,
    },
    Optimize {
        judge: &'static str,
        file: String,
        line: usize,
    },
    /// With the name that Java's class must have.
    ClassName(&'static str),
    CompilerTime {
        seconds: u64,
    },
    CompilerMemory {
        mebibytes: u32,
    },
    /// The compiler waits, or writes without end.
    CompilerStuck,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Warning {
    pub place: Place,
    /// In the compiler's words.
    pub text: String,
}

/// A line of the form "main.cpp:7:3: warning: text". javac and older GCCs give no column.
struct Message<'a> {
    file: &'a str,
    line: usize,
    severity: Severity,
    text: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
enum Severity {
    Error,
    Warning,
    Note,
}

impl<'a> Message<'a> {
    fn parse(whole: &'a str) -> Option<Self> {
        let (place, rest) = whole.split_once(": ").filter(|_| !whole.starts_with(' '))?;
        let (severity, text) = rest.split_once(": ")?;
        let severity = match severity {
            "error" | "fatal error" => Severity::Error,
            "warning" => Severity::Warning,
            "note" => Severity::Note,
            _ => return None,
        };
        let file = place.trim_end_matches(|it: char| it == ':' || it.is_ascii_digit());
        let line = place[file.len()..].split(':').nth(1)?.parse().ok()?;
        Some(Self { file, line, severity, text })
    }
}

/// A line that quotes the source has the source's encoding, and the others have the compiler's.
fn decoded(messages: &[u8]) -> Vec<String> {
    let text: String = messages.split_inclusive(|&byte| byte == b'\n').map(source_text).collect();
    lines(text.as_bytes()).collect()
}

fn is_error(line: &str) -> bool {
    Message::parse(line).is_some_and(|message| message.severity == Severity::Error)
}

pub fn count_errors(messages: &[u8]) -> usize {
    lines(messages).filter(|line| is_error(line)).count()
}

pub fn first_error(messages: &[u8], source: &Source) -> Option<String> {
    decoded(messages).iter().find(|line| is_error(line)).map(|line| clipped(&source.renamed(line)))
}

/// What the messages of a compiler that failed amount to. `class` is the one that Java must have.
pub fn rejection(messages: &[u8], source: &Source, class: &'static str) -> Rejection {
    let lines = decoded(messages);
    let errors = || lines.iter().filter_map(|line| Message::parse(line));
    // javac would have the file renamed, but the judge chooses its name.
    if source.language == Language::Java
        && errors().any(|it| it.text.contains(" is public, should be"))
    {
        return Rejection::ClassName(class);
    }
    let lacks_a_header = errors().any(|Message { file, line, text, .. }| {
        text.ends_with("No such file or directory")
            && source.place(file, line).is_some_and(|it| it.text.contains('"'))
    });

    let first_error = lines.iter().position(|line| {
        is_error(line) || line.ends_with("required from here") || line.starts_with("error")
    });
    // If the compiler found no error then the linker did, and it speaks after the last warning.
    let start = first_error.unwrap_or_else(|| {
        let Some(warning) = lines.iter().rposition(|it| Message::parse(it).is_some()) else {
            return 0;
        };
        warning + 1 + lines[warning + 1..].iter().take_while(|it| it.starts_with(' ')).count()
    });
    let lines = lines[start..]
        .iter()
        .take(SHOWN_LINES)
        .map(|line| clipped(&source.renamed(line)))
        .collect_vec();
    let says_why = |line: &String| {
        is_error(line) || line.contains("Error: ") || line.contains("undefined reference")
    };
    let main = lines.iter().position(says_why).unwrap_or_default();
    Rejection::Errors { lines, main, lacks_a_header }
}

/// Each warning on one of the user's lines, the commonest kinds last.
pub fn warnings(messages: &[u8], source: &Source) -> Vec<Warning> {
    let lines = decoded(messages);
    let warnings = lines.iter().filter_map(|line| Message::parse(line));
    let warnings = warnings.filter(|message| message.severity == Severity::Warning);
    let placed = warnings.filter_map(|it| {
        Some(Warning { place: source.place(it.file, it.line)?, text: it.text.to_owned() })
    });
    let is_common = |text: &str| COMMON_WARNINGS.iter().any(|option| text.contains(option));
    let (common, rare): (Vec<_>, Vec<_>) = placed.unique().partition(|it| is_common(&it.text));
    [rare, common].concat()
}
