//! Proposes smaller banana logs, by editing a [`Sketch`] of the log.

mod sketch;

use banana_core::log::Event;
use itertools::Itertools;

use self::sketch::{Sketch, Step};
use super::Banana;
use crate::contract::{Log, Shrink};

impl Shrink for Banana {
    fn without(log: &Log<Self>, removed: &dyn Fn(usize) -> bool) -> Log<Self> {
        Sketch::of(log).to_log(removed)
    }

    fn rewrites(log: &Log<Self>) -> impl Iterator<Item = Log<Self>> {
        let sketch = Sketch::of(log);
        let shallow = with_depths_ranked(&sketch);
        let narrow = [u64::MAX, 1 << 20, 1 << 5, 2, 1].into_iter();
        let narrow = narrow.map(move |divisor| with_fewer_chains(&sketch, divisor));
        std::iter::once(shallow).chain(narrow).map(|sketch| sketch.to_log(&|_| false))
    }

    fn bulk(event: Event) -> u64 {
        if let Event::Grow { length, count, .. } = event { length * count } else { 0 }
    }

    fn operands(event: Event) -> Vec<u64> {
        match event {
            Event::Grow { node, length, count } => vec![node, length, count],
            Event::Cut { node } => vec![node],
            Event::Query => Vec::new(),
        }
    }

    fn with_operands(log: &Log<Self>, index: usize, operands: &[u64]) -> Log<Self> {
        let mut start = Log { settings: (), events: log.events[..index].to_vec() };
        start.events.push(match *operands {
            _ if operands.contains(&0) => return log.clone(),
            [node, length, count] => Event::Grow { node, length, count },
            [node] => Event::Cut { node },
            _ => return log.clone(),
        });
        let mut sketch = Sketch::of(log);
        sketch.0[index + 1] = Sketch::of(&start).0[index + 1];
        sketch.to_log(&|_| false)
    }
}

/// Replaces each depth at which a count can change by its rank, which keeps every answer.
fn with_depths_ranked(sketch: &Sketch) -> Sketch {
    // For each step, the depth of a bunch's heads or of a cut node, and the depth past a bunch.
    let mut spans = vec![[0, 1]];
    for &step in &sketch.0[1..] {
        spans.push(match step {
            Step::Grow { at, length, .. } => {
                [1, 1 + length].map(|it| spans[at.bunch][0] + at.place + it)
            }
            Step::Cut { at } => [spans[at.bunch][0] + at.place; 2],
            Step::Query => [0; 2],
        });
    }
    let depths = spans.iter().flatten().copied().sorted_unstable().dedup().collect_vec();
    let ranks =
        |step: usize| spans[step].map(|depth| depths.partition_point(|&it| it < depth) as u64);
    let mut sketch = sketch.clone();
    for (index, step) in sketch.0.iter_mut().enumerate().skip(1) {
        let [start, end] = ranks(index);
        match step {
            Step::Grow { at, length, .. } => {
                (at.place, *length) = (start - 1 - ranks(at.bunch)[0], end - start);
            }
            Step::Cut { at } => at.place = start - ranks(at.bunch)[0],
            Step::Query => {}
        }
    }
    sketch
}

/// Moves the chains that are named to the front of their bunches, and divides the rest in number.
fn with_fewer_chains(sketch: &Sketch, divisor: u64) -> Sketch {
    let mut sketch = sketch.clone();
    let mut named = vec![std::collections::HashMap::new(); sketch.0.len()];
    for step in &mut sketch.0[1..] {
        if let Step::Grow { at, .. } | Step::Cut { at } = step {
            let next = named[at.bunch].len() as u64;
            at.chain = *named[at.bunch].entry(at.chain).or_insert(next);
        }
    }
    for (step, named) in sketch.0.iter_mut().zip(named) {
        if let Step::Grow { count, .. } = step {
            *count = count.div_ceil(divisor).max(named.len() as u64);
        }
    }
    sketch
}
