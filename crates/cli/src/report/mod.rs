//! Turns facts into text. No other module words anything about a program or a log.
//!
//! [`en`] and [`zh`] have the words, in a file for each kind of fact. The other files here lay out
//! the reports, and choose which [`Line`]s they have. To add a line, add its variant to [`Line`],
//! and use it in one of those files. The compiler then asks for its words in both languages.

pub mod commands;
mod en;
pub mod failure;
mod lines;
mod next;
pub mod scores;
pub mod sheet;
mod zh;

use std::fmt::{self, Display, Formatter};
use std::process::ExitCode;
use std::sync::OnceLock;

pub use self::lines::{Cause, Heading, Line, Title};
pub use self::next::{Next, Step};
use crate::streams::interrupt::{self, Interrupted};
use crate::streams::{InputFault, eprint, is_closed_pipe};
use crate::{contract, diagnosis, errors, judging, languages, logs, marking, problems, process};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Lang {
    Zh,
    En,
}

/// The language of the reports, and then the system's.
static LANGUAGES: OnceLock<(Lang, Lang)> = OnceLock::new();

/// From now on facts are worded in the `chosen` language, or else in the system's. Until then they
/// are in English.
pub fn speak(chosen: Option<Lang>) {
    let is_chinese = sys_locale::get_locale().is_some_and(|locale| locale.starts_with("zh"));
    let system = if is_chinese { Lang::Zh } else { Lang::En };
    let _ = LANGUAGES.set((chosen.unwrap_or(system), system));
}

trait English {
    fn english(&self) -> String;
}

trait Chinese {
    fn chinese(&self) -> String;
}

/// Makes each of these facts print in the user's language.
macro_rules! worded {
    ($($fact:ty),* $(,)?) => {$(
        impl Display for $fact {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                f.write_str(&match LANGUAGES.get() {
                    Some((Lang::Zh, _)) => self.chinese(),
                    Some((Lang::En, _)) | None => self.english(),
                })
            }
        }
    )*};
}

worded![
    Cause<'_>,
    Heading,
    Line<'_>,
    Next<'_>,
    Title,
    Interrupted,
    contract::EdgeName,
    diagnosis::Fault,
    errors::ContestPlace,
    errors::Counted,
    errors::Error,
    errors::Notice,
    judging::Verdict,
    languages::NewerStandard,
    languages::Place,
    languages::Rejection,
    logs::OtherProblem,
    logs::Untidiness,
    marking::Obstacle,
    problems::banana::Extreme,
    problems::banana::Fact,
    problems::banana::Objection,
    problems::banana::Restriction,
    problems::relay::Extreme,
    problems::relay::Fact,
    problems::relay::Objection,
    problems::relay::Restriction,
    process::Exit,
];

/// Tells of the `error` that ended a command, and returns the exit code for it.
pub fn exit_with(error: &anyhow::Error) -> ExitCode {
    if is_closed_pipe(error) {
        return ExitCode::SUCCESS;
    }
    if error.is::<Interrupted>() {
        eprint(error);
        return ExitCode::from(interrupt::EXIT_CODE);
    }
    eprint(Line::Error(error));
    ExitCode::from(if error.is::<InputFault>() { 1 } else { 2 })
}

/// Each of them, with a line end.
pub fn lines(lines: impl IntoIterator<Item = impl Display>) -> String {
    lines.into_iter().map(|line| format!("{line}\n")).collect()
}
