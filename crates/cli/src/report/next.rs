//! Chooses a report's last line, which says what to do next, from what was observed.

use super::Title;
use super::failure::shown_narrowings;
use crate::case::Case;
use crate::diagnosis::{Answers, Diagnosis};
use crate::failures::Shrinking;
use crate::judging::{Difference, Excess, Verdict};
use crate::languages::{Language, Place, Rejection};
use crate::process::{Exit, Files, WindowsFault};

pub struct Next<'a> {
    pub step: Step<'a>,
    /// If the program may be a brute force: a subtask that it passes, and the command for that.
    pub hold_to: Option<(usize, &'a str)>,
}

pub enum Step<'a> {
    MendFirstError,
    PasteHeader,
    /// With the command.
    Score(&'a str),
    /// With the command.
    TryAllCases(&'a str),
    RemoveFreopen,
    ReadStandardInput,
    UseFiles(&'a Files),
    MendInitialValue(Option<&'a Place>),
    EndRecursion {
        call: Option<&'a Place>,
        is_python: bool,
    },
    Mend(&'a Place),
    EndLoop(Option<&'a Place>),
    SpeedUp(Option<&'a Place>),
    DropEndl(&'a Place),
    SpeedUpJava,
    StopWaiting,
    UseLessMemory,
    RemoveOtherOutput,
    MendLayout,
    ReadStandardError {
        is_java: bool,
    },
    ReturnZero,
    SetStack,
    LinkStatically,
    PassTheSource,
    Initialise,
    Widen,
    HandleEdge,
    /// Nothing points to a line, so the user has to follow the input.
    Compare,
}

impl<'a> From<Step<'a>> for Next<'a> {
    fn from(step: Step<'a>) -> Self {
        Self { step, hold_to: None }
    }
}

impl<'a> Step<'a> {
    /// The other rejections say themselves what to do.
    pub fn after_rejection(rejection: &Rejection) -> Option<Self> {
        match rejection {
            Rejection::Errors { lacks_a_header: true, .. } => Some(Self::PasteHeader),
            Rejection::Errors { .. } => Some(Self::MendFirstError),
            _ => None,
        }
    }

    pub fn after_failure(
        diagnosis: &'a Diagnosis,
        case: &Case,
        shrinking: Option<&Shrinking>,
    ) -> Self {
        let Diagnosis { traces, files, language, .. } = diagnosis;
        let (title, uses_files) = (Title::of_diagnosis(diagnosis), *files != Files::default());
        let fault = diagnosis.faults.first().map(|found| &found.places[0]);
        let hottest = diagnosis.profile.as_ref().map(|profile| &profile.lines[0].1);
        let has_ended = matches!(diagnosis.verdict, Verdict::WrongAnswer(_));
        let lost_its_answers = has_ended && traces.answers != Answers::Something;

        if title == Title::InputUnread
            || lost_its_answers
                && (traces.stdout_bytes > 0
                    || traces.answers == Answers::NoFile
                    || !traces.made.is_empty())
        {
            return match uses_files {
                true => Self::UseFiles(files),
                false if diagnosis.opened.is_empty() && traces.made.is_empty() => {
                    Self::ReadStandardInput
                }
                false => Self::RemoveFreopen,
            };
        }
        if let Some(calls) = &diagnosis.recursion {
            return Self::EndRecursion {
                call: calls.first(),
                is_python: *language == Some(Language::Python),
            };
        }
        if title == Title::BeforeMain {
            return Self::MendInitialValue(fault.or(hottest));
        }
        if let Some(place) = fault {
            return Self::Mend(place);
        }
        if shrinking.is_some_and(|it| !it.is_steady) && !diagnosis.verdict.is_late() {
            return Self::Initialise;
        }
        let has_a_trace = traces.stderr.as_ref().is_some_and(|it| !it.quoted.is_empty());
        match &diagnosis.verdict {
            Verdict::TimeLimit { .. } if diagnosis.size.is_tiny() => Self::EndLoop(hottest),
            Verdict::TimeLimit { .. } if *language == Some(Language::Java) => Self::SpeedUpJava,
            Verdict::TimeLimit { .. } => hottest
                .filter(|it| it.text.contains("endl"))
                .map_or(Self::SpeedUp(hottest), Self::DropEndl),
            Verdict::Idle(_) => Self::StopWaiting,
            Verdict::MemoryLimit { excess: Excess::Resident(_), .. }
            | Verdict::OutputLimit { .. }
                if hottest.is_some() =>
            {
                Self::EndLoop(hottest)
            }
            Verdict::MemoryLimit { .. } => Self::UseLessMemory,
            Verdict::OutputLimit { .. } => Self::RemoveOtherOutput,
            Verdict::Crash(Exit::Exception { fault: Some(WindowsFault::Dll), .. }) => {
                Self::LinkStatically
            }
            Verdict::Crash(Exit::Exception {
                fault: Some(WindowsFault::StackOverflow), ..
            }) if language.is_none() => Self::SetStack,
            _ if has_a_trace => {
                Self::ReadStandardError { is_java: *language == Some(Language::Java) }
            }
            Verdict::Crash(Exit::Code(_)) => Self::ReturnZero,
            Verdict::Crash(_) if language.is_none() => Self::PassTheSource,
            Verdict::Crash(_) => Self::Compare,
            Verdict::WrongAnswer(Difference::Layout { .. } | Difference::ByteOrderMark { .. }) => {
                Self::MendLayout
            }
            Verdict::WrongAnswer(Difference::Number { expected, actual: Some(actual), .. })
                if expected.is_none() || actual.trim().parse::<i128>().is_err() =>
            {
                Self::RemoveOtherOutput
            }
            Verdict::WrongAnswer(_) if !shown_narrowings(diagnosis, case, shrinking).is_empty() => {
                Self::Widen
            }
            Verdict::WrongAnswer(_) if shrinking.is_some_and(|it| !it.edges.is_empty()) => {
                Self::HandleEdge
            }
            Verdict::WrongAnswer(_) => Self::Compare,
        }
    }
}
