//! Turns samples of a program's stack into a list of the lines that take the most time.

use std::cmp::Reverse;

use itertools::Itertools;

use super::findings::{Finding, Kind};
use crate::languages::Place;

const SHOWN_LINES: usize = 4;
/// With fewer samples, a share would be mostly chance.
const FEWEST_SAMPLES: usize = 10;
const LEAST_PERCENT: usize = 5;

/// Time in a library counts for the line that called it.
pub struct Profile {
    pub samples: usize,
    /// At least one, each with its share in percent, the hottest first.
    pub lines: Vec<(usize, Place)>,
    /// The line that most often called the hottest one's function.
    pub caller: Option<Place>,
}

pub fn of(findings: &[Finding]) -> Option<Profile> {
    let stacks = stacks(findings);
    let hot = hot_lines(&stacks);
    let &(_, hottest) = hot.first()?;
    let shown = hot
        .iter()
        .take(SHOWN_LINES)
        .filter(|&&(percent, place)| percent >= LEAST_PERCENT || place == hottest);
    let there = stacks.iter().filter(|stack| stack.first() == Some(hottest));
    let callers = there.filter_map(|stack| stack.iter().find(|it| it.function != hottest.function));
    Some(Profile {
        samples: stacks.len(),
        lines: shown.map(|&(percent, place)| (percent, place.clone())).collect(),
        caller: by_frequency(callers.collect()).first().map(|&(_, caller)| caller.clone()),
    })
}

/// The user's lines in each sample, or none if the samples are too few.
fn stacks(findings: &[Finding]) -> Vec<&[Place]> {
    let samples = findings.iter().filter(|it| it.kind == Kind::Sample);
    let stacks = samples.map(|sample| &sample.places[..]).collect_vec();
    if stacks.len() >= FEWEST_SAMPLES { stacks } else { Vec::new() }
}

/// Each innermost line with its share in percent, the hottest first.
fn hot_lines<'a>(stacks: &[&'a [Place]]) -> Vec<(usize, &'a Place)> {
    let counts = by_frequency(stacks.iter().filter_map(|stack| stack.first()).collect());
    let percent = |count: usize| (100 * count + stacks.len() / 2) / stacks.len();
    counts.into_iter().map(|(count, place)| (percent(count), place)).collect()
}

/// Each line with its count, the commonest first.
pub fn by_frequency(places: Vec<&Place>) -> Vec<(usize, &Place)> {
    places
        .into_iter()
        .sorted()
        .dedup_with_count()
        .sorted_by_key(|&(count, _)| Reverse(count))
        .collect()
}
