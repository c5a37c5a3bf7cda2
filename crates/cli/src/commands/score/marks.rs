//! A class's scores, as a table for the terminal and as a CSV for a spreadsheet.

use csv_core::{Terminator, WriterBuilder};
use itertools::{Itertools, chain};
use unicode_width::UnicodeWidthStr;

use super::contestant::Contestant;
use crate::contract::Generate;
use crate::logs::Group;
use crate::text::escaped;

/// Without it, Excel reads the file in the system's code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// Excel shows a longer number rounded, as in 1.23457E+11.
const LONGEST_NUMBER: usize = 11;

pub fn table<P: Generate>(class: &[Contestant<P>], set: &[Group<P>]) -> String {
    let names = class.iter().map(|contestant| escaped(&contestant.name)).collect_vec();
    let width = names.iter().map(|name| name.width()).fold("name".len(), usize::max);
    let line = |name: &str, score: &str, points: &[String], verdict: &str| {
        let padding = " ".repeat(width - name.width());
        let points = points.iter().map(|points| format!("{points:>4}")).join("");
        format!("{name}{padding}  {score:>5} {points}  {verdict}\n")
    };

    let numbers = set.iter().map(|group| group.number.to_string()).collect_vec();
    let mut table = line("name", "score", &numbers, "verdict");
    for (name, contestant) in names.iter().zip(class) {
        let (score, points) = (cell(contestant.score()), points(contestant, set));
        table += &line(name, &score, &points, &contestant.standing.remark());
    }
    for (name, contestant) in names.iter().zip(class) {
        table.extend(contestant.notes.iter().map(|note| format!("note for {name}: {note}\n")));
    }
    table
}

/// Each contestant comes with the cause of the first failure, which may be empty.
pub fn csv<'a, P: Generate>(
    class: impl Iterator<Item = (&'a Contestant<'a, P>, &'a str)>,
    set: &[Group<P>],
) -> Vec<u8> {
    let subtasks = set.iter().map(|group| format!("subtask {}", group.number));
    let header = chain![
        ["name", "score"].map(String::from),
        subtasks,
        ["verdict", "cause"].map(String::from)
    ];
    let rows = class.map(|(contestant, cause)| {
        let start = [as_text(&contestant.name), cell(contestant.score())];
        let end = [contestant.standing.verdict().to_owned(), as_text(cause)];
        chain![start, points(contestant, set), end].collect_vec()
    });
    let records = chain![[header.collect_vec()], rows].flat_map(|cells| record(&cells));
    BYTE_ORDER_MARK.bytes().chain(records).collect()
}

fn points<P: Generate>(contestant: &Contestant<P>, set: &[Group<P>]) -> Vec<String> {
    (0..set.len()).map(|index| cell(contestant.points(index))).collect()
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
