//! Spans played in order of time.
//!
//! The count rises only at a depth where a bunch starts, so the fullest depth is one of those.
//! They are the only depths that are kept, and each span's ends become ranks among them.

use std::io;

use super::peaks::Peaks;
use super::search::{GROUP, ranks};
use super::{NEVER, Time};

/// `amount` nodes at each depth in `from..to`, between two times.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub(super) from: u64,
    pub(super) to: u64,
    pub(super) amount: i64,
    pub(super) born: Time,
    pub(super) fell: Time,
}

pub(crate) struct Spans {
    pub(super) spans: Vec<Span>,
    /// The depth at which each bunch starts.
    pub(super) starts: Vec<u64>,
    pub(super) queries: Vec<Time>,
}

impl Spans {
    /// Calls `print` with the answer to each query.
    pub(crate) fn answer(mut self, mut print: impl FnMut(u64) -> io::Result<()>) -> io::Result<()> {
        let mut peaks = Peaks::new(self.rank_depths());
        let (changes, ends) = self.schedule();
        let mut done = 0;
        for &end in &ends[..self.queries.len()] {
            peaks.apply(changes[done..end as usize].iter().map(|&change| {
                let span = &self.spans[change as usize / 2];
                let amount = if change % 2 == 0 { span.amount } else { -span.amount };
                (span.from as usize..span.to as usize, amount)
            }));
            done = end as usize;
            print(peaks.highest() as u64)?;
        }
        Ok(())
    }

    /// Replaces each depth by the number of starts above it, and returns the number of starts.
    fn rank_depths(&mut self) -> usize {
        let mut starts = std::mem::take(&mut self.starts);
        starts.sort_unstable();
        starts.dedup();
        // Shifted by one, "at most" in the search means "above".
        starts.iter_mut().for_each(|start| *start += 1);
        for group in self.spans.chunks_mut(GROUP) {
            let froms = ranks(&starts, group.iter().map(|span| span.from));
            let tos = ranks(&starts, group.iter().map(|span| span.to));
            for (span, (from, to)) in group.iter_mut().zip(froms.into_iter().zip(tos)) {
                (span.from, span.to) = (from as u64, to as u64);
            }
        }
        starts.len()
    }

    /// Lists the changes by the query that first sees them, and where each query's list ends.
    /// Change 2i is the birth of span i, and 2i + 1 is its fall.
    fn schedule(&mut self) -> (Vec<u32>, Vec<u32>) {
        let last = self.queries.last().map_or(0, |&time| time as usize);
        let mut earlier = vec![0_u32; last + 2];
        for &time in &self.queries {
            earlier[time as usize + 1] = 1;
        }
        let mut total = 0;
        for count in &mut earlier {
            total += *count;
            *count = total;
        }
        let unseen = self.queries.len() as u32;
        let mut ends = vec![0_u32; self.queries.len() + 1];
        for span in &mut self.spans {
            span.born = earlier[(span.born as usize).min(last + 1)];
            span.fell = earlier[(span.fell as usize).min(last + 1)];
            if span.born == span.fell || span.from == span.to {
                (span.born, span.fell) = (unseen, unseen);
            }
            ends[span.born as usize] += 1;
            ends[span.fell as usize] += 1;
        }
        let mut total = 0;
        for count in &mut ends {
            total += std::mem::replace(count, total);
        }
        let mut changes = vec![0; ends[unseen as usize] as usize + 1];
        for (index, span) in self.spans.iter().enumerate() {
            for (change, query) in [(2 * index, span.born), (2 * index + 1, span.fell)] {
                changes[ends[query as usize] as usize] = change as u32;
                ends[query as usize] += u32::from(query != unseen);
            }
        }
        let _ = NEVER;
        (changes, ends)
    }
}
