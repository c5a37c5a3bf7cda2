//! In each subtask that allows it, some test makes a slow idea take very many steps. The steps are
//! counted, so this holds on any machine, whereas the ladder's times do not.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::bounds::peaks;
use crate::support::*;

#[derive(Clone, Copy, Default)]
struct Runner {
    parent: usize,
    children: usize,
    height: usize,
}

/// The runners in the order of joining, after the root, and the last runner of each range's day if
/// the range starts near the top.
fn tree_and_climbs(log: &str) -> (Vec<Runner>, Vec<usize>) {
    let (mut runners, mut last_on, mut climbs) = (vec![Runner::default()], vec![0], Vec::new());
    for row in &rows(&cli_large("decrypt", log))[1..] {
        let last = last_on[last_on.len() - 1];
        last_on.push(match row[..] {
            [1, 0] => runners[last].parent,
            [1, _] => runners.len(),
            _ => last,
        });
        match row[..] {
            [1, x] if x > 0 => runners.push(Runner { parent: last, ..Runner::default() }),
            [_, day, first, ..] if first < 10 => climbs.push(last_on[day as usize]),
            _ => {}
        }
    }
    for index in (1..runners.len()).rev() {
        let Runner { parent, height, .. } = runners[index];
        runners[parent].children += 1;
        runners[parent].height = runners[parent].height.max(height + 1);
    }
    (runners, climbs)
}

/// The chains that the `climbs` leave in all, if the first child of the highest `merit` is heavy.
fn steps(runners: &[Runner], climbs: &[usize], merit: impl Fn(usize) -> usize) -> u64 {
    let mut heavy = vec![None; runners.len()];
    for (index, runner) in runners.iter().enumerate().skip(1) {
        heavy[runner.parent] = heavy[runner.parent].max(Some((merit(index), Reverse(index))));
    }
    let mut chains_above = vec![0; runners.len()];
    for (index, runner) in runners.iter().enumerate().skip(1) {
        let is_light = heavy[runner.parent].unwrap().1 != Reverse(index);
        chains_above[index] = chains_above[runner.parent] + u64::from(is_light);
    }
    climbs.iter().map(|&last| chains_above[last]).sum()
}

#[test]
fn every_wrong_heavy_child_is_attacked() {
    let peaks = peaks("relay", |log, peaks| {
        let (runners, climbs) = tree_and_climbs(log);
        peaks.note(&[
            ("first", steps(&runners, &climbs, |_| 0)),
            ("last", steps(&runners, &climbs, |index| index)),
            ("most children", steps(&runners, &climbs, |index| runners[index].children)),
            ("tallest", steps(&runners, &climbs, |index| runners[index].height)),
        ]);
    });
    for point in [3, 5, 6, 7, 8, 9, 10] {
        let steps = &peaks[&point].0;
        // A step over a short range costs the least, and no log has so many for the tallest child.
        let (last, tallest) = if point == 5 || point == 6 { (900, 0) } else { (90, 35) };
        for (rule, millions) in
            [("first", 600), ("most children", 600), ("last", last), ("tallest", tallest)]
        {
            assert!(steps[rule] >= millions * 1_000_000, "{rule} in point {point}: {steps:?}");
        }
    }
}

#[test]
fn two_long_branches_are_asked_about_in_turn() {
    let peaks = peaks("relay", |log, peaks| {
        let (runners, climbs) = tree_and_climbs(log);
        // The ranks at which two paths both have a runner, and not the same one.
        let differing = |(mut one, mut other): (usize, usize)| {
            let mut climbed = [0, 0];
            while one != other {
                let side = usize::from(one < other);
                let later = if side == 0 { &mut one } else { &mut other };
                (*later, climbed[side]) = (runners[*later].parent, climbed[side] + 1);
            }
            climbed[0].min(climbed[1])
        };
        let turns = climbs.into_iter().tuple_windows().counts();
        let repeated = turns.into_iter().filter(|&(_, count)| count > 100);
        peaks
            .note(&[("swaps", repeated.map(|(turn, count)| differing(turn) * count as u64).sum())]);
    });
    for point in [3, 5, 6, 7, 8, 9, 10] {
        assert!(peaks[&point].0["swaps"] > 250_000_000, "{point}: {:?}", peaks[&point]);
    }
}

#[test]
fn a_pass_over_a_bunchs_children_at_each_cut_is_attacked() {
    let peaks = peaks("banana", |log, peaks| {
        // The first node of each bunch and of the next, and how many have hung from each.
        let (mut firsts, mut children, mut steps) = (vec![1, 2], vec![0], 0);
        for row in rows(log).iter().skip(1).filter(|row| row.len() > 1) {
            let bunch = firsts.partition_point(|&first| first <= row[1]) - 1;
            if let [1, _, length, count] = row[..] {
                children[bunch] += 1;
                children.push(0);
                firsts.push(firsts[firsts.len() - 1] + length * count);
            } else {
                steps += children[bunch];
            }
        }
        peaks.note(&[("steps", steps)]);
    });
    for subtask in [2, 4, 5] {
        assert!(peaks[&subtask].0["steps"] > 2_000_000_000, "{subtask}: {:?}", peaks[&subtask]);
    }
}
