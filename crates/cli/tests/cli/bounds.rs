//! In each subtask, every quantity by which a program might size an array or a type comes near its
//! bound.

use std::collections::BTreeMap;
use std::fs;

use banana_core::Tree;

use crate::sets::{Packed, packed};
use crate::support::*;

/// The largest value of each quantity.
#[derive(Debug, Default)]
pub struct Peaks(pub BTreeMap<&'static str, u64>);

impl Peaks {
    pub fn note(&mut self, found: &[(&'static str, u64)]) {
        for &(name, value) in found {
            let peak = self.0.entry(name).or_default();
            *peak = value.max(*peak);
        }
    }

    /// Near means at least 85%.
    #[track_caller]
    fn assert_near(&self, subtask: usize, names: &[&str], bound: u64) {
        for name in names {
            assert!(self.0[name] >= bound / 100 * 85, "{name} in subtask {subtask}: {self:?}");
        }
    }
}

/// The peaks of each subtask, from 1. `measure` gets each input.
pub fn peaks(problem: &str, measure: fn(&str, &mut Peaks)) -> BTreeMap<usize, Peaks> {
    let (Packed { folder, listing }, mut peaks) =
        (packed(problem), BTreeMap::<usize, Peaks>::new());
    for line in listing.lines().filter(|line| line.starts_with(problem)) {
        let words: Vec<_> = line.split_whitespace().collect();
        let read = |kind| fs::read_to_string(folder.join(words[0]).with_extension(kind));
        let (input, output) = (read("in").unwrap(), read("out").unwrap());
        let (peaks, answers) =
            (peaks.entry(words[2].parse().unwrap()).or_default(), rows(&output).concat());
        peaks.note(&[("input", input.len() as u64), ("output", output.len() as u64)]);
        peaks
            .note(&[("answers", answers.len() as u64), ("answer", *answers.iter().max().unwrap())]);
        measure(&input, peaks);
    }
    peaks
}

#[test]
fn relay() {
    let peaks = peaks("relay", |input, peaks| {
        let rows = rows(&cli_large("decrypt", input));
        let (mut sizes, mut changes) = (vec![0], 0);
        for row in &rows[1..] {
            let size = sizes[sizes.len() - 1];
            sizes.push(if row[0] > 1 {
                size
            } else if row[1] == 0 {
                size - 1
            } else {
                size + 1
            });
            changes += u64::from(row[0] == 1);
            match row[..] {
                [1, x] => {
                    let refills = u64::from(size == 0 && changes > 1);
                    peaks.note(&[("x", x), ("roster", size), ("refills", refills)]);
                }
                [_, s, l, r, ref y @ ..] => {
                    let climb = sizes[s as usize] - r;
                    peaks.note(&[("s", s), ("l", l), ("r", r), ("climb", climb), ("range", r - l)]);
                    peaks.note(&[("y", y.iter().sum())]);
                }
                _ => unreachable!(),
            }
        }
        peaks.note(&[("m", rows[0][0]), ("p", rows[0][1]), ("changes", changes)]);
    });
    for (&point, peaks) in &peaks {
        let m = if point == 1 { 5000 } else { 300_000 };
        peaks.assert_near(point, &["m", "s", "changes"], m);
        peaks.assert_near(point, &["p", "answer"], 1 << 30);
        // Point 4's roster is a random walk, and its x is 0 or 1.
        if point != 4 {
            peaks.assert_near(point, &["roster", "l", "r", "climb"], m);
            peaks.assert_near(point, &["x"], 1 << 30);
            peaks.assert_near(point, &["range"], if point == 5 || point == 6 { 10 } else { m });
        }
        assert_eq!(peaks.0["refills"], u64::from(point != 2), "point {point}");
        if point != 3 {
            peaks.assert_near(point, &["y"], 1 << 30);
        }
        // These two have the restrictions of 7 and 9, and spend their days on small moduli and
        // a steeper staircase.
        if point != 8 && point != 10 {
            peaks.assert_near(point, &["answers"], m);
            peaks.assert_near(point, &["output"], 10 * m);
        }
    }
    assert!(peaks[&2].0["input"] > 1 << 23);
}

#[test]
fn banana() {
    let peaks = peaks("banana", |input, peaks| {
        let (mut tree, mut cuts) = (Tree::new(), 0);
        // The first node of each bunch, and how many bunches are above it.
        let mut bunches = vec![(1, 0)];
        for row in rows(input).iter().skip(1).filter(|row| row.len() > 1) {
            peaks.note(&[("x", row[1])]);
            if let [1, x, l, k] = row[..] {
                let nesting = bunches[bunches.partition_point(|bunch| bunch.0 <= x) - 1].1 + 1;
                peaks.note(&[
                    ("l", l),
                    ("k", k),
                    ("depth", tree.depth(x).unwrap() + l),
                    ("nesting", nesting),
                ]);
                bunches.push((*tree.grow(x, l, k).unwrap().start(), nesting));
            } else {
                cuts += 1;
                peaks.note(&[("fallen", tree.cut(row[1]).unwrap())]);
            }
        }
        peaks.note(&[("n", tree.newest()), ("bunches", bunches.len() as u64), ("cuts", cuts)]);
    });
    for (&subtask, peaks) in &peaks {
        let n = [5000, 500_000].get(subtask - 1).copied().unwrap_or(10_u64.pow(18));
        let m = 100_000;
        peaks.assert_near(subtask, &["n", "x", "k", "answer"], n);
        peaks.assert_near(subtask, &["answers"], m);
        peaks.assert_near(subtask, &["output"], m * u64::from((n - 1).ilog10() + 2));
        peaks.assert_near(subtask, &["bunches", "nesting"], m.min(n));
        if subtask != 3 {
            peaks.assert_near(subtask, &["cuts"], m.min(n));
            peaks.assert_near(subtask, &["fallen"], n);
        }
        match subtask {
            4 => peaks.assert_near(subtask, &["depth"], m),
            _ => peaks.assert_near(subtask, &["l", "depth"], n),
        }
    }
}
