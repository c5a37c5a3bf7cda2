//! A test case: the input text to give a program, and the answers that it must print.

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

/// How much work a log is.
#[derive(Clone, Copy)]
pub struct Size {
    pub events: usize,
    /// About how many steps the slowest method takes, beside one for each pair of events.
    pub bulk: u64,
}

impl Size {
    /// Whether the slowest method answers it at once.
    pub fn is_tiny(self) -> bool {
        self.events <= 100 && self.bulk <= 1000
    }
}

impl Case {
    /// Whether a report shows all of its input.
    pub fn is_short(&self) -> bool {
        const SHOWN_LINES: usize = 30;
        self.input.lines().nth(SHOWN_LINES).is_none()
    }

    /// The number that its header starts with.
    pub fn events(&self) -> usize {
        self.input
            .split_ascii_whitespace()
            .next()
            .and_then(|it| it.parse().ok())
            .unwrap_or_default()
    }

    /// Whether it is far too long for anybody to read.
    pub fn is_large(&self) -> bool {
        self.events() > 5000
    }

    /// Whether a number of its input is so large that its square does not fit an `int`.
    pub fn has_a_large_number(&self) -> bool {
        let mut numbers = self.input.split_ascii_whitespace().flat_map(str::parse::<u64>);
        numbers.any(|number| number > i32::MAX.isqrt() as u64)
    }

    /// What a correct program prints.
    pub fn output(&self) -> String {
        let mut output = String::new();
        self.answers.iter().for_each(|answer| push_row(&mut output, &[answer.value]));
        output
    }
}
