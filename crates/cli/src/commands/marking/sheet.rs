//! A class's scores, as a table for the terminal and as a CSV for a spreadsheet.

use std::cmp::Reverse;

use csv_core::{Terminator, WriterBuilder};
use itertools::{Itertools, chain};
use unicode_width::UnicodeWidthStr;

use super::class::{Class, Contestant};
use super::entry::Outcome;
use super::hand_back::HandBack;
use crate::languages::first_error;
use crate::text::escaped;

const PASSED_OVER: &str = "passed over";
const NOBODYS: &str = "it is not where a contestant's source belongs";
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

/// A problem, with a mark for each contestant of the class, in its order.
pub struct Column {
    pub problem: &'static str,
    pub subtasks: Vec<usize>,
    pub marks: Vec<Mark>,
}

pub struct Mark {
    /// By subtask, or `None` if the contestant could not be marked.
    pub points: Option<Vec<u32>>,
    pub outcome: Outcome,
    pub notes: Vec<String>,
    pub back: HandBack,
}

/// A contestant, with a mark for each column.
type Line<'a> = (&'a Contestant, Vec<(&'a Column, &'a Mark)>);

impl Sheet<'_> {
    pub fn table(&self) -> String {
        let (lines, is_contest) = (self.lines(), self.form == Form::Contest);
        let names = lines.iter().map(|(contestant, _)| escaped(&contestant.name)).collect_vec();
        let width = names.iter().map(|name| name.width()).fold("name".len(), usize::max);
        let row = |name: &str, total: &str, parts: Vec<String>, remark: &str| {
            let (padding, part_width) =
                (" ".repeat(width - name.width()), if is_contest { 7 } else { 4 });
            let parts = parts.iter().map(|part| format!("{part:>part_width$}")).join("");
            format!("{name}{padding}  {total:>5} {parts}  {remark}\n")
        };

        let mut table = match self.form {
            Form::Contest => row(
                "name",
                "total",
                self.columns.iter().map(|it| it.problem.to_owned()).collect(),
                "verdict",
            ),
            Form::OneProblem => {
                let numbers = self.columns.iter().flat_map(|it| &it.subtasks).map(usize::to_string);
                row("name", "score", numbers.collect(), "verdict")
            }
        };
        for (name, (_, marks)) in names.iter().zip(&lines) {
            let parts = marks.iter().flat_map(|(column, mark)| {
                if is_contest { vec![cell(mark.score())] } else { mark.cells(column) }
            });
            let mut remarks = marks.iter().map(|(Column { problem, .. }, mark)| {
                let remark = mark.outcome.remark(problem);
                if is_contest { format!("{problem}: {remark}") } else { remark }
            });
            table += &row(name, &cell(total(marks)), parts.collect(), &remarks.join("; "));
        }
        for (name, (contestant, marks)) in names.iter().zip(&lines) {
            let notes = marks
                .iter()
                .flat_map(|(_, mark)| mark.notes.clone())
                .chain(self.passed_over(contestant, None));
            table.extend(notes.map(|note| format!("note for {name}: {note}\n")));
        }
        table.extend(self.class.strays.iter().map(|path| {
            format!("note: {PASSED_OVER}: {}, as {NOBODYS}\n", self.class.shown(path))
        }));
        table
    }

    pub fn csv(&self) -> Vec<u8> {
        let is_contest = self.form == Form::Contest;
        let scored = if is_contest { self.columns } else { &[] };
        let header = chain![
            ["name", if is_contest { "total" } else { "score" }].map(String::from),
            scored.iter().map(|column| column.problem.to_owned()),
            self.columns.iter().flat_map(|column| {
                let subtasks = column.subtasks.iter().map(|number| format!("subtask {number}"));
                let names = chain(subtasks, ["verdict", "cause"].map(String::from));
                names.map(
                    |name| if is_contest { format!("{} {name}", column.problem) } else { name },
                )
            }),
        ];
        let rows = self.lines().into_iter().map(|(contestant, marks)| {
            let scores = marks.iter().take(scored.len()).map(|(_, mark)| cell(mark.score()));
            let details = marks.iter().flat_map(|(column, mark)| {
                let cause = as_text(&self.cause(contestant, column, mark));
                chain(mark.cells(column), [mark.outcome.verdict().to_owned(), cause])
            });
            chain![[as_text(&contestant.name), cell(total(&marks))], scores, details].collect_vec()
        });
        let strays = self.class.strays.iter().map(|path| {
            let details = self.columns.iter().flat_map(|column| {
                chain(
                    vec![String::new(); column.subtasks.len()],
                    [PASSED_OVER, NOBODYS].map(String::from),
                )
            });
            chain![
                [as_text(&self.class.shown(path))],
                vec![String::new(); 1 + scored.len()],
                details
            ]
            .collect_vec()
        });
        let records = chain![[header.collect_vec()], rows, strays].flat_map(|cells| record(&cells));
        BYTE_ORDER_MARK.bytes().chain(records).collect()
    }

    /// The highest total first.
    fn lines(&self) -> Vec<Line<'_>> {
        let lines = self.class.contestants.iter().enumerate().map(|(index, contestant)| -> Line {
            (contestant, self.columns.iter().map(|column| (column, &column.marks[index])).collect())
        });
        lines.sorted_by_key(|(_, marks)| Reverse(total(marks))).collect()
    }

    fn cause(&self, contestant: &Contestant, column: &Column, mark: &Mark) -> String {
        let errors = match &mark.outcome {
            Outcome::CompileError(errors) => first_error(errors).map(str::to_owned),
            outcome => outcome.reason(column.problem),
        };
        let observed = mark.back.causes.iter().map(ToString::to_string);
        chain![errors, observed, self.passed_over(contestant, Some(column.problem))].join("; ")
    }

    /// Names a contestant's files that were not marked. In the cell of one `problem`, those that
    /// name only another problem of the sheet are left out.
    fn passed_over(&self, contestant: &Contestant, problem: Option<&str>) -> Option<String> {
        let files = contestant.passed_over.iter().map(|path| self.class.shown(path));
        let files = files.filter(|file| {
            let named = self
                .columns
                .iter()
                .map(|it| it.problem)
                .filter(|it| file.to_lowercase().contains(it));
            let named = named.collect_vec();
            problem.is_none_or(|problem| named.is_empty() || named.contains(&problem))
        });
        let files = files.collect_vec();
        let more = (files.len() > MOST_FILES).then(|| format!("{} more", files.len() - MOST_FILES));
        let listed = files.iter().take(MOST_FILES).chain(&more).join(", ");
        (!files.is_empty()).then(|| format!("{PASSED_OVER}: {listed}"))
    }
}

impl Mark {
    fn score(&self) -> Option<u32> {
        self.points.as_ref().map(|points| points.iter().sum())
    }

    /// One for each subtask.
    fn cells(&self, column: &Column) -> Vec<String> {
        (0..column.subtasks.len())
            .map(|index| cell(self.points.as_ref().map(|it| it[index])))
            .collect()
    }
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
