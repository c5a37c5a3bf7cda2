//! The shape that the dropped runners are given. The relay's own tests check the sums.

use super::*;
use crate::simd::Portable;

fn nobody() -> Dropped {
    Dropped::new(Modulus::new(7), 0)
}

/// Drops a path of so many `runners` that hangs from `rank`.
fn drop_path(dropped: &mut Dropped, rank: u32, runners: u32) {
    let start = dropped.small_runners();
    (1..=runners).rev().for_each(|below| dropped.push(rank + below, 1, start));
}

/// The number of chains above the small runner `start`.
fn chains_above(dropped: &Dropped, start: u32) -> usize {
    let first = dropped.small.climb(Portable, start as usize, 1, 1).next_chain;
    let parent = |chain: &ChainIndex| dropped.parents.get(*chain as usize).map(|it| it.chain);
    std::iter::successors(Some(first), parent).count() - 1
}

/// Drops a spine with a branch on each of its 10 runners, and returns the chains above its bottom.
fn spine(branches_first: bool, mut drop_branch: impl FnMut(&mut Dropped, u32)) -> usize {
    let (mut dropped, mut starts) = (nobody(), Vec::new());
    for rank in 1..=10 {
        starts.push(dropped.small_runners());
        if branches_first {
            drop_branch(&mut dropped, rank);
        }
    }
    let bottom = dropped.small_runners();
    drop_path(&mut dropped, 10, 30);
    for rank in (1..=10).rev() {
        if !branches_first {
            drop_branch(&mut dropped, rank);
        }
        dropped.push(rank, 1, starts.pop().unwrap());
    }
    chains_above(&dropped, bottom)
}

#[test]
#[cfg_attr(miri, ignore = "too long for Miri")]
fn plain_branches_break_a_spine_once_at_most_however_heavy_they_are() {
    for branches_first in [true, false] {
        let long = |dropped: &mut Dropped, rank| drop_path(dropped, rank, 40 << (10 - rank));
        assert!(spine(branches_first, long) <= 2);

        let leafy = |dropped: &mut Dropped, rank: u32| {
            let start = dropped.small_runners();
            (0..40 << (10 - rank)).for_each(|_| drop_path(dropped, rank + 1, 1));
            dropped.push(rank + 1, 1, start);
        };
        assert_eq!(spine(branches_first, leafy), 2);
    }
}

#[test]
#[cfg_attr(miri, ignore = "too long for Miri")]
fn bushy_branches_that_are_lighter_than_a_spine_do_not_break_it() {
    fn drop_binary(dropped: &mut Dropped, rank: u32, height: u32) {
        let start = dropped.small_runners();
        if height > 0 {
            (0..2).for_each(|_| drop_binary(dropped, rank + 1, height - 1));
        }
        dropped.push(rank + 1, 1, start);
    }
    // The lowest branch is plain and light, and each of the others is about twice the one below.
    let branch = |dropped: &mut Dropped, rank: u32| match rank {
        10 => drop_path(dropped, rank, 20),
        _ => drop_binary(dropped, rank, 13 - rank),
    };
    assert_eq!([spine(true, branch), spine(false, branch)], [1, 1]);
}

#[test]
#[cfg_attr(miri, ignore = "too long for Miri")]
fn a_range_that_comes_back_leaves_the_tree_alone() {
    // The second range stays on one chain, so it must come back more often before it is cut out.
    for (ranks, warm_up) in [((1, 61), 1), ((12, 40), 9)] {
        let (p, mut dropped) = (Modulus::new(7), nobody());
        drop_path(&mut dropped, 1, 60);
        drop_path(&mut dropped, 1, 60);
        let start = if ranks.0 == 1 { 16 } else { 0 };
        dropped.push(1, 1, 0);
        assert_eq!(chains_above(&dropped, start), if ranks.0 == 1 { 2 } else { 1 });
        let mut scale = |(first, last)| {
            dropped.scale(Portable, start as usize, (first, last), Scaling::new(3, p));
            format!("{:?}", dropped.pool)
        };
        let trees: Vec<_> = (0..=warm_up).map(|_| scale(ranks)).collect();
        assert!(trees[warm_up - 1] == trees[warm_up]);
        assert!(trees[..warm_up].windows(2).all(|pair| pair[0] != pair[1]));
    }
}

#[test]
fn only_a_subtree_of_more_than_16_takes_a_chain_and_only_the_others_are_stored_one_by_one() {
    let mut dropped = nobody();
    drop_path(&mut dropped, 0, 16);
    assert_eq!((dropped.chains.len(), dropped.small_runners()), (0, 16));
    drop_path(&mut dropped, 0, 17);
    assert_eq!((dropped.chains.len(), dropped.small_runners()), (1, 32));
}
