//! Replaces depths and times, which are large numbers, by small indices.
//!
//! Going down the tree, the count rises only where a bunch starts. So the fullest depth is one of
//! those, and no other depth need be kept. In the same way, two times need different indices only if a
//! query lies between them.

use super::Time;
use super::clock::Clock;
use super::lifetimes::Spans;
use super::memory::{Array, Memory};
use super::search::Ranker;
use super::sort::sort;

/// A span that adds `amount` to the kept depths `from..to`, as the queries `seen_by[0]..seen_by[1]`
/// see it. Neither of those two ranges is empty.
#[derive(Clone, Copy)]
pub(super) struct Range {
    pub(super) from: u32,
    pub(super) to: u32,
    pub(super) amount: i64,
    pub(super) seen_by: [u32; 2],
}

/// All that the answers depend on.
pub(super) struct Ranges {
    pub(super) ranges: Array<Range>,
    /// The number of depths that are kept.
    pub(super) depths: usize,
    /// The number of queries that are to be answered.
    pub(super) queries: u32,
}

/// [`Spans`] whose depths have become indices.
struct RankedSpans {
    froms: Array<u32>,
    tos: Array<u32>,
    amounts: Array<i64>,
    made: Array<Time>,
    falls: Array<Time>,
}

/// Keeps those spans of the bunches and of the cuts that some query before the time `end` sees.
pub(super) fn of(memory: &Memory, mut spans: [Spans; 2], clock: Clock, end: Time) -> Ranges {
    let count = spans.iter().map(|it| it.tops.len()).sum();
    let queries = count_queries(memory, &mut spans, clock, end);
    let (ranked, depths) = rank_depths(memory, spans);
    let mut ranges = memory.array(count);
    for RankedSpans { froms, tos, amounts, made, falls } in ranked {
        let depths = froms.iter().zip(tos.iter());
        let times = made.iter().zip(falls.iter());
        ranges.extend_where(depths.zip(times).zip(amounts.iter()).map(
            |(((&from, &to), (&made, &falls)), &amount)| {
                (Range { from, to, amount, seen_by: [made, falls] }, (from < to) & (made < falls))
            },
        ));
    }
    ranges.shrink_to_fit();
    Ranges { ranges, depths, queries }
}

/// Replaces each time of the `spans` by the number of queries before it, of those before the `end`.
/// Returns how many those are.
fn count_queries(memory: &Memory, spans: &mut [Spans; 2], clock: Clock, end: Time) -> u32 {
    let asked = clock.asked_up_to(end);
    let end = asked.len() - 1;
    for times in spans.iter_mut().flat_map(|it| [&mut it.made, &mut it.falls]) {
        // A new array moves down into the first gap, which leaves room for the ranges above it.
        *times = memory.collect(times.iter().map(|&time| asked[end.min(time as usize)]));
    }
    asked[end]
}

/// Also returns the number of depths that are kept.
fn rank_depths(memory: &Memory, [bunches, cuts]: [Spans; 2]) -> ([RankedSpans; 2], usize) {
    let kept = distinct(memory, &bunches.tops);
    let ranker = Ranker::new(memory, &kept);
    let ranked = [bunches, cuts].map(|Spans { tops, bottoms, amounts, made, falls }| {
        let [froms, tos] = [tops, bottoms].map(|depths| ranker.count_below(memory, &depths));
        RankedSpans { froms, tos, amounts, made, falls }
    });
    (ranked, kept.len())
}

/// The `depths` in rising order, each once. If they are all small, it spares the sorting, and gives
/// every depth down to the deepest.
fn distinct(memory: &Memory, depths: &[u64]) -> Array<u64> {
    let few = depths.len() as u64 / 8;
    let shallow = |deepest: u64, &depth| (depth < few).then_some(deepest.max(depth));
    if let Some(deepest) = depths.iter().try_fold(0, shallow) {
        return memory.collect((0..deepest as usize + 1).map(|depth| depth as u64));
    }
    let mut sorted = memory.collect(depths.iter().copied());
    sort(memory, &mut sorted, |&depth| depth);
    let (mut distinct, mut previous) = (memory.array(sorted.len()), u64::MAX);
    distinct.extend_where(
        sorted.iter().map(|&depth| (depth, std::mem::replace(&mut previous, depth) != depth)),
    );
    distinct.shrink_to_fit();
    distinct
}
