//! A quadratic banana solution with one common bug, named by its argument. Without one it is
//! correct. It is there to try `cli stress` and the test data on, and assumes legal input.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};
use std::ops::Range;

struct Bunch {
    parent: i64,
    nodes: Range<i64>,
    length: i64,
    depth: i64,
    /// What it has added to ranges of depths, to be taken back when it falls.
    additions: Vec<(Range<i64>, i64)>,
}

fn add(steps: &mut BTreeMap<i64, i64>, depths: &Range<i64>, amount: i64) {
    *steps.entry(depths.start).or_default() += amount;
    *steps.entry(depths.end).or_default() -= amount;
}

fn main() -> io::Result<()> {
    let bug = std::env::args().nth(1).unwrap_or_default();
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input.split_whitespace().map_while(|word| word.parse::<i64>().ok());
    let mut next = || numbers.next().expect("the input is legal");
    let mut output = BufWriter::new(io::stdout());

    let mut bunches =
        vec![Bunch { parent: 0, nodes: 1..2, length: 1, depth: 0, additions: Vec::new() }];
    let mut steps = BTreeMap::from([(0, 1), (1, -1)]);
    // By the head of a chain that was cut, the nodes it has left.
    let mut stumps = BTreeMap::new();
    for _ in 0..next() {
        let kind = next();
        if kind == 3 {
            let counts = steps.values().scan(0, |count, step| {
                *count += step;
                Some(*count)
            });
            writeln!(output, "{}", counts.max().unwrap_or(0))?;
            continue;
        }
        let node = next();
        let index = bunches.partition_point(|bunch| bunch.nodes.end <= node);
        let Bunch { length, depth, .. } = bunches[index];
        let place = (node - bunches[index].nodes.start) % length;
        if kind == 1 {
            let (length, count, depth) = (next(), next(), depth + place + 1);
            let first = bunches[bunches.len() - 1].nodes.end;
            add(&mut steps, &(depth..depth + length), count);
            let (nodes, additions) =
                (first..first + length * count, vec![(depth..depth + length, count)]);
            bunches.push(Bunch { parent: node, nodes, length, depth, additions });
            continue;
        }
        let earlier = stumps.insert(node - place, place).filter(|_| bug != "tail-twice");
        let left = earlier.unwrap_or(length);
        add(&mut steps, &(depth + place..depth + left), -1);
        bunches[index].additions.push((depth + place..depth + left, -1));
        if bug == "left-standing" {
            continue;
        }
        let mut fallen = Vec::new();
        fallen.push(node..node - place + left);
        for bunch in &mut bunches {
            if fallen.iter().any(|nodes| nodes.contains(&bunch.parent)) {
                bunch
                    .additions
                    .drain(..)
                    .for_each(|(depths, amount)| add(&mut steps, &depths, -amount));
                fallen.push(bunch.nodes.clone());
            }
        }
    }
    output.flush()
}
