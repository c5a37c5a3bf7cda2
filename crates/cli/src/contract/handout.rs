//! The trait for a problem's statement in a mock contest, which is Markdown in Chinese.
//!
//! Its formulas are written in plain characters, so that a web page can show them without a script.

use super::{Generate, Subtask};

pub trait Handout: Generate {
    const TITLE: &'static str;
    /// Where the problem is from. Only the coach is told.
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

/// A bound as a formula writes it: `5000`, `3 × 10⁵` or `10¹⁸`.
pub fn formula(bound: u64) -> String {
    let digits = bound.to_string();
    let factor = digits.trim_end_matches('0');
    match (factor, digits.len() - factor.len()) {
        (_, ..5) => digits,
        ("1", zeros) => power(10, zeros as u32),
        (_, zeros) => format!("{factor} × {}", power(10, zeros as u32)),
    }
}

/// As in `2³⁰`.
pub fn power(base: u32, exponent: u32) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let raised: String =
        exponent.to_string().bytes().map(|it| RAISED[usize::from(it - b'0')]).collect();
    format!("{base}{raised}")
}
