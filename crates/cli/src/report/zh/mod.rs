//! The words in Chinese, with the terms of Luogu and OI Wiki.

mod errors;
mod lines;
mod logs;
mod next;
mod programs;

use std::fmt::Display;

use itertools::Itertools;

fn amount(bytes: usize) -> String {
    match bytes {
        ..0x10_0000 => format!("{bytes} 字节"),
        _ => format!("{:.1} MiB", bytes as f64 / 1048576.0),
    }
}

fn all_of(items: &[impl Display]) -> String {
    items.iter().join("、")
}
