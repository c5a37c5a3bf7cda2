//! A class's scores, as a table for the terminal and as a CSV for a spreadsheet.

use std::cmp::Reverse;

use csv_core::{Terminator, WriterBuilder};
use itertools::{Itertools, chain};
use unicode_width::UnicodeWidthStr;

use super::scores::{left, right};
use super::{Cause, Heading, Line, Title, lines};
use crate::diagnosis::{Answers, Diagnosis};
use crate::judging::{Difference, Excess, Verdict};
use crate::languages::Rejection;
use crate::marking::{Class, Column, Contestant, Mark, Outcome};
use crate::text::escaped;

/// So many files fit in a cell.
const MOST_FILES: usize = 20;
/// Without it, Excel reads the file in the system's code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// Excel shows a longer number rounded, as in 1.23457E+11.
const LONGEST_NUMBER: usize = 11;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// For `score`.
    OneProblem,
    /// For `mark`.
    Contest,
}

pub struct Sheet<'a> {
    pub form: Form,
    pub class: &'a Class,
    pub columns: &'a [Column],
}

/// A contestant, with a mark for each column.
type Standing<'a> = (&'a Contestant, Vec<(&'a Column, &'a Mark)>);

impl Sheet<'_> {
    pub fn table(&self) -> String {
        let (standings, is_contest) = (self.standings(), self.form == Form::Contest);
        let names = standings.iter().map(|(contestant, _)| escaped(&contestant.name)).collect_vec();
        let width = names.iter().map(|name| name.width()).fold(4, usize::max);
        let row = |name: &str, total: &str, parts: Vec<String>, remark: &str| {
            let parts =
                parts.iter().map(|part| right(part, if is_contest { 7 } else { 4 })).join("");
            format!("{}  {} {parts}  {remark}\n", left(name, width), right(total, 5))
        };

        let parts = self.columns.iter().flat_map(|column| match self.form {
            Form::Contest => vec![column.problem.to_owned()],
            Form::OneProblem => {
                column.subtasks.iter().map(|(number, _)| number.to_string()).collect()
            }
        });
        let [name, sum, verdict] = [
            Heading::Name,
            if is_contest { Heading::Total } else { Heading::Score },
            Heading::Verdict,
        ]
        .map(|it| it.to_string());
        let mut table = row(&name, &sum, parts.collect(), &verdict);
        for (name, (_, marks)) in names.iter().zip(&standings) {
            let parts = marks.iter().flat_map(|(column, mark)| {
                if is_contest { vec![cell(mark.score())] } else { subtask_cells(column, mark) }
            });
            let mut remarks =
                marks.iter().map(|(Column { problem, .. }, mark)| match &mark.outcome {
                    outcome @ Outcome::NoFile if is_contest => {
                        format!("{problem}: {}", Title::of_outcome(outcome))
                    }
                    outcome if is_contest => format!("{problem}: {}", remark(outcome, problem)),
                    outcome => remark(outcome, problem),
                });
            table += &row(name, &cell(total(marks)), parts.collect(), &remarks.join("; "));
        }
        for (name, (contestant, marks)) in names.iter().zip(&standings) {
            let standards =
                marks.iter().filter_map(|(_, mark)| mark.preface.as_ref()?.newer_standard);
            let notes = standards.map(|it| it.to_string()).chain(passed_over(
                self.class,
                contestant,
                |_| true,
            ));
            table.extend(notes.map(|note| lines([Line::NoteFor { name, note: &note }])));
        }
        table.extend(
            self.class
                .strays
                .iter()
                .map(|path| lines([Line::NoteOnStray(&self.class.shown(path))])),
        );
        table
    }

    /// Its columns are named in English, so that a script can find them.
    pub fn csv(&self) -> Vec<u8> {
        let is_contest = self.form == Form::Contest;
        let scored = if is_contest { self.columns } else { &[] };
        let mut header =
            vec!["name".to_owned(), if is_contest { "total" } else { "score" }.to_owned()];
        header.extend(scored.iter().map(|column| column.problem.to_owned()));
        for column in self.columns {
            let prefix = if is_contest { format!("{} ", column.problem) } else { String::new() };
            header.extend(
                column.subtasks.iter().map(|(number, _)| format!("{prefix}subtask {number}")),
            );
            header.extend([format!("{prefix}verdict"), format!("{prefix}cause")]);
        }
        let mut csv = [BYTE_ORDER_MARK.as_bytes(), &record(&header)].concat();
        for (contestant, marks) in self.standings() {
            let mut row = vec![as_text(&contestant.name), cell(total(&marks))];
            row.extend(marks[..scored.len()].iter().map(|(_, mark)| cell(mark.score())));
            for (column, mark) in marks {
                let cause = as_text(&self.cause(contestant, column, mark));
                row.extend(subtask_cells(column, mark));
                row.extend([Title::of_outcome(&mark.outcome).to_string(), cause]);
            }
            csv.extend(record(&row));
        }
        for path in &self.class.strays {
            let mut row = vec![as_text(&self.class.shown(path))];
            row.resize(2 + scored.len(), String::new());
            for column in self.columns {
                row.resize(row.len() + column.subtasks.len(), String::new());
                row.extend([Title::PassedOver.to_string(), Cause::Stray.to_string()]);
            }
            csv.extend(record(&row));
        }
        csv
    }

    /// The highest total first.
    fn standings(&self) -> Vec<Standing<'_>> {
        let standings =
            self.class.contestants.iter().enumerate().map(|(index, contestant)| -> Standing {
                (
                    contestant,
                    self.columns.iter().map(|column| (column, &column.marks[index])).collect(),
                )
            });
        standings.sorted_by_key(|(_, marks)| Reverse(total(marks))).collect()
    }

    fn cause(&self, contestant: &Contestant, column: &Column, mark: &Mark) -> String {
        let told = match &mark.outcome {
            Outcome::CompileError(Rejection::Errors { lines, main, lacks_a_header }) => chain(
                lines.get(*main).cloned(),
                lacks_a_header.then(|| Cause::MissingHeader.to_string()),
            )
            .collect(),
            Outcome::CompileError(rejection) => vec![rejection.to_string()],
            outcome => Vec::from_iter(reason(outcome, column.problem)),
        };
        let observed =
            mark.first_failure.iter().flat_map(|it| causes(&it.diagnosis)).map(|it| it.to_string());
        // A file that is named for another problem of the sheet belongs in that one's cell.
        let belongs_here = |file: &str| {
            let names = |problem: &str| file.to_lowercase().contains(problem);
            names(column.problem) || !self.columns.iter().any(|it| names(it.problem))
        };
        chain![told, observed, passed_over(self.class, contestant, belongs_here)].join("; ")
    }
}

/// The verdict, and after it the reason if no compiler ran.
pub(super) fn remark(outcome: &Outcome, problem: &str) -> String {
    chain([Title::of_outcome(outcome).to_string()], reason(outcome, problem)).join(": ")
}

fn reason(outcome: &Outcome, problem: &str) -> Option<String> {
    match outcome {
        Outcome::NoFile => Some(Cause::NoSource { problem }.to_string()),
        Outcome::Ambiguous(files) => Some(Cause::SeveralSources(files).to_string()),
        Outcome::Refused(reason) => Some(reason.clone()),
        Outcome::NotMarked(obstacle) => Some(obstacle.to_string()),
        Outcome::Accepted | Outcome::Failed(_) | Outcome::CompileError(_) => None,
    }
}

/// Names those of a contestant's files that were not marked and that are `wanted`, if there are any.
pub(super) fn passed_over(
    class: &Class,
    contestant: &Contestant,
    wanted: impl Fn(&str) -> bool,
) -> Option<String> {
    let files = contestant
        .passed_over
        .iter()
        .map(|path| class.shown(path))
        .filter(|it| wanted(it))
        .collect_vec();
    let (listed, more) = files.split_at(files.len().min(MOST_FILES));
    (!files.is_empty()).then(|| Cause::PassedOver { files: listed, more: more.len() }.to_string())
}

/// The most telling first. The last is always the size of the log.
fn causes(diagnosis: &Diagnosis) -> impl Iterator<Item = Cause<'_>> {
    let Diagnosis { verdict, traces, files, .. } = diagnosis;
    let output = match (traces.answers, files.output.as_deref()) {
        (Answers::Something, _) => None,
        (_, Some(name)) if traces.stdout_bytes > 0 => Some(Cause::PrintedInstead(name)),
        (Answers::NoFile, Some(name)) => Some(Cause::NoOutputFile(name)),
        _ => Some(Cause::EmptyOutput),
    };
    let line = (diagnosis.recursion.as_ref().and_then(|calls| calls.first()).map(Cause::Recursion))
        .or(diagnosis.faults.first().map(|found| Cause::Fault(&found.fault, &found.places[0])))
        .or(diagnosis.profile.as_ref().map(|it| Cause::Hottest(it.lines[0].0, &it.lines[0].1)));
    let from_the_verdict = match *verdict {
        Verdict::Crash(exit) if line.is_none() => Some(Cause::Crash(exit)),
        Verdict::MemoryLimit { excess: Excess::Static(bytes), .. } => {
            Some(Cause::StaticArrays(bytes))
        }
        Verdict::WrongAnswer(Difference::Layout { .. }) => Some(Cause::Layout),
        _ => None,
    };
    let start = match Title::of_diagnosis(diagnosis) {
        Title::InputUnread => Some(Cause::InputUnread),
        _ => diagnosis.is_before_main.then_some(Cause::BeforeMain),
    };
    let other_file = traces.made.first().map(|file| Cause::OtherFile(file));
    chain![
        start,
        output,
        other_file,
        line,
        from_the_verdict,
        [Cause::FailingLog { events: diagnosis.size.events }]
    ]
}

fn subtask_cells(column: &Column, mark: &Mark) -> Vec<String> {
    (0..column.subtasks.len()).map(|index| cell(mark.points(index))).collect()
}

/// `None` if any problem could not be marked.
fn total(marks: &[(&Column, &Mark)]) -> Option<u32> {
    marks.iter().map(|(_, mark)| mark.score()).sum()
}

fn cell(points: Option<u32>) -> String {
    points.iter().join("")
}

/// Puts an apostrophe before what a spreadsheet would take for a formula, a date or another number.
fn as_text(text: &str) -> String {
    let may_be_a_formula = text.starts_with(|first: char| !first.is_alphanumeric());
    let may_be_a_number = text.starts_with(|first: char| first.is_ascii_digit())
        && text.chars().all(|it| it.is_ascii_digit() || " .,:/+-%eE年月日".contains(it));
    let is_kept_as_it_is = text.len() <= LONGEST_NUMBER
        && text.parse::<u64>().is_ok_and(|number| number.to_string() == text);
    let needs_a_mark = may_be_a_formula || may_be_a_number && !is_kept_as_it_is;
    if needs_a_mark { format!("'{text}") } else { text.to_owned() }
}

fn record(cells: &[String]) -> Vec<u8> {
    let mut writer = WriterBuilder::new().terminator(Terminator::CRLF).build();
    // At worst each byte is doubled, and a cell has two quotes and two bytes after them.
    let mut bytes = vec![0; cells.iter().map(|cell| 2 * cell.len() + 4).sum()];
    let mut length = 0;
    for (index, cell) in cells.iter().enumerate() {
        if index > 0 {
            length += writer.delimiter(&mut bytes[length..]).1;
        }
        length += writer.field(cell.as_bytes(), &mut bytes[length..]).2;
    }
    length += writer.terminator(&mut bytes[length..]).1;
    bytes.truncate(length);
    bytes
}
