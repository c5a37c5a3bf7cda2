//! From depths and times, which are large, to small indices.
//!
//! Going down the tree, the count rises only where a bunch starts. So the fullest depth is one of
//! those, and no other depth is kept. Likewise only the queries tell times apart.

use super::Time;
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

/// Keeps the spans that some query sees. For each time up to the one at which the answers stop,
/// `asked` has the number of queries before it.
pub(super) fn of(memory: &Memory, bunches: Spans, cuts: Spans, asked: &[u32]) -> Ranges {
    let end = asked.len() - 1;
    let queries = asked[end];
    let spans = bunches.tops.len() + cuts.tops.len();
    let (ranked, depths) = rank_depths(memory, bunches, cuts);
    let mut ranges = memory.array(spans);
    for RankedSpans { froms, tos, amounts, made, falls } in ranked {
        let depths = froms.iter().zip(tos.iter());
        let times = made.iter().zip(falls.iter());
        ranges.extend_where(depths.zip(times).zip(amounts.iter()).map(
            |(((&from, &to), (&made, &falls)), &amount)| {
                let seen_by = [made, falls].map(|time| asked[end.min(time as usize)]);
                (Range { from, to, amount, seen_by }, (from < to) & (seen_by[0] < seen_by[1]))
            },
        ));
    }
    ranges.shrink_to_fit();
    Ranges { ranges, depths, queries }
}

/// Also returns the number of depths that are kept.
fn rank_depths(memory: &Memory, bunches: Spans, cuts: Spans) -> ([RankedSpans; 2], usize) {
    let kept = distinct(memory, &bunches.tops);
    let ranker = Ranker::new(memory, &kept);
    let ranked = [bunches, cuts].map(|Spans { tops, bottoms, amounts, made, falls }| {
        let [froms, tos] = [tops, bottoms].map(|depths| ranker.count_below(memory, &depths));
        RankedSpans { froms, tos, amounts, made, falls }
    });
    (ranked, kept.len())
}

/// The `depths` in rising order, each once.
fn distinct(memory: &Memory, depths: &[u64]) -> Array<u64> {
    let mut sorted = memory.collect(depths.iter().copied());
    sort(memory, &mut sorted, |&depth| depth);
    let (mut distinct, mut previous) = (memory.array(sorted.len()), u64::MAX);
    distinct.extend_where(
        sorted.iter().map(|&depth| (depth, std::mem::replace(&mut previous, depth) != depth)),
    );
    distinct.shrink_to_fit();
    distinct
}
