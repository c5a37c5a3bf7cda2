//! A test case: text to give a program, and what it must answer.

use crate::text::push_row;

/// A log in the strict format, with its answers.
#[derive(Clone, Debug)]
pub struct Case {
    pub input: String,
    pub answers: Vec<Answer>,
}

#[derive(Clone, Copy, Debug)]
pub struct Answer {
    pub value: u64,
    /// The index of the event that asked for it.
    pub event: usize,
}

impl Case {
    /// Whether a report shows all of its input.
    pub fn is_short(&self) -> bool {
        const SHOWN_LINES: usize = 30;
        self.input.lines().nth(SHOWN_LINES).is_none()
    }

    /// What a correct program prints.
    pub fn output(&self) -> String {
        let mut output = String::new();
        self.answers.iter().for_each(|answer| push_row(&mut output, &[answer.value]));
        output
    }
}
