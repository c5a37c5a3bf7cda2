//! Compares a program's output with the answers, line by line, as the judges do.
//!
//! The judges ignore a CR at the end of a line, empty lines at the end of the output, and some blanks.

use itertools::Itertools;

use crate::case::{Answer, Case};
use crate::judges::{Blanks, Judge};
use crate::text::excerpt;

const MARKS: [(&[u8], &str); 3] =
    [(b"\xef\xbb\xbf", "UTF-8"), (b"\xff\xfe", "UTF-16"), (b"\xfe\xff", "UTF-16")];

/// Quoted text is already fit to be shown.
#[derive(Clone)]
pub enum Difference {
    /// The first line that differs, blank ones aside. Either side may have ended.
    Number {
        index: usize,
        expected: Option<Answer>,
        /// The input's line that asks for that answer.
        asked: String,
        actual: Option<String>,
    },
    /// The words are right. This is the first line that is not.
    Layout {
        index: usize,
        actual: String,
    },
    ByteOrderMark {
        encoding: &'static str,
    },
    /// The answers belong in a file, and there is none.
    NoFile {
        name: String,
    },
}

impl Difference {
    pub fn find(output: &[u8], case: &Case, judge: &Judge) -> Option<Self> {
        let answers = &case.answers;
        if let Some(&(_, encoding)) = MARKS.iter().find(|(mark, _)| output.starts_with(mark)) {
            return Some(Self::ByteOrderMark { encoding });
        }
        let blanks = judge.forgiven_blanks;
        let ends: &[u8] = if blanks == Blanks::Nowhere { b"\r\n" } else { b" \t\r\n" };
        let lines = without_final(output, ends).split_inclusive(|&byte| byte == b'\n');
        let lines = lines.map(|line| without_final(line, ends));
        let lines = lines.map(|it| if blanks == Blanks::AtBothEnds { it.trim_ascii() } else { it });
        let (line_index, _, line) = first_mismatch(answers, lines.clone())?;
        let words = output.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        let filled = lines.map(<[u8]>::trim_ascii).filter(|line| !line.is_empty());
        Some(match first_mismatch(answers, words).and_then(|_| first_mismatch(answers, filled)) {
            Some((index, expected, actual)) => {
                // The header comes before the first event.
                let asked = expected.and_then(|it| case.input.lines().nth(it.event + 1));
                Self::Number {
                    index,
                    expected,
                    asked: asked.unwrap_or_default().to_owned(),
                    actual,
                }
            }
            None => Self::Layout { index: line_index, actual: line.unwrap_or_default() },
        })
    }
}

/// The index, answer and text of the first place where `texts` does not spell `answers`.
fn first_mismatch<'a>(
    answers: &[Answer],
    texts: impl Iterator<Item = &'a [u8]>,
) -> Option<(usize, Option<Answer>, Option<String>)> {
    let (index, pair) = answers.iter().zip_longest(texts).find_position(|pair| {
        pair.as_ref().both().is_none_or(|(answer, text)| {
            itoa::Buffer::new().format(answer.value).as_bytes() != *text
        })
    })?;
    let (answer, text) = pair.left_and_right();
    Some((index, answer.copied(), text.map(excerpt)))
}

fn without_final<'a>(text: &'a [u8], blanks: &[u8]) -> &'a [u8] {
    &text[..text.iter().rposition(|byte| !blanks.contains(byte)).map_or(0, |last| last + 1)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judges::JudgeName;

    #[test]
    fn each_way_of_comparing_forgives_its_own_blanks() {
        let answers = vec![Answer { value: 1, event: 0 }, Answer { value: 1, event: 1 }];
        let case = Case { input: "2\n3\n3\n".to_owned(), answers };
        for (forgiven_blanks, forgiven) in
            [(Blanks::Nowhere, 1), (Blanks::AtTheEnd, 2), (Blanks::AtBothEnds, 3)]
        {
            let judge = Judge { forgiven_blanks, ..*JudgeName::Lemon.rules() };
            for (index, output) in
                ["1\r\n1", "1 \n1\t\n", " 1\n1\n", "1 1\n"].into_iter().enumerate()
            {
                let difference = Difference::find(output.as_bytes(), &case, &judge);
                assert_eq!(difference.is_none(), index < forgiven, "{output:?}");
            }
        }
    }
}
