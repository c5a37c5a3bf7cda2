//! A problem as the contestants of a mock contest read it: in Chinese, as Markdown with formulas.

use super::{Generate, Subtask};

pub trait Handout: Generate {
    const TITLE: &'static str;
    /// Where the problem is from.
    const ORIGIN: &'static str;
    /// The task, the formats, and small samples with their explanations.
    const TASK: &'static str;
    /// The subtasks that have a large sample.
    const LARGE_SAMPLES: &'static [usize];

    /// What holds in every test.
    fn bounds() -> String;

    /// What a subtask demands beside that.
    fn constraints(subtask: &Subtask<Self>) -> String;
}

/// A bound as a formula writes it: `5000`, `3 \times 10^{5}` or `10^{18}`.
pub fn formula(bound: u64) -> String {
    let digits = bound.to_string();
    let factor = digits.trim_end_matches('0');
    match (factor, digits.len() - factor.len()) {
        (_, ..5) => digits,
        ("1", zeros) => format!("10^{{{zeros}}}"),
        (_, zeros) => format!(r"{factor} \times 10^{{{zeros}}}"),
    }
}
