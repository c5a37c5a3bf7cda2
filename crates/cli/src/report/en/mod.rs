//! The words in English.

mod errors;
mod lines;
mod logs;
mod next;
mod programs;

use std::fmt::Display;

use itertools::Itertools;

/// "1 node", "2 nodes".
fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

fn amount(bytes: usize) -> String {
    match bytes {
        ..0x10_0000 => counted(bytes, "byte"),
        _ => format!("{:.1} MiB", bytes as f64 / 1048576.0),
    }
}

fn all_of(items: &[impl Display]) -> String {
    items.iter().join(" and ")
}
