use banana_core::log::Event;
use banana_core::{Error, MAX_NODES, Tree};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::model::Model;
use crate::{batch, seeded};

fn assert_same_nodes(tree: &Tree, model: &Model) {
    for (node, entry) in (0..).zip(&model.nodes) {
        assert_eq!(tree.contains(node), entry.is_some());
        if let Some((parent, depth)) = *entry {
            assert_eq!(tree.depth(node), Ok(depth as u64));
            assert_eq!(tree.parent(node), Ok((parent > 0).then_some(parent as u64)));
        }
    }
}

/// Also checks the batch engine, on the log that the steps spell.
fn check(steps: Vec<(u8, Index, u64, u64)>) {
    let (mut tree, mut unasked, mut model) = (Tree::new(), Tree::new(), Model::new());
    let (mut text, mut answers) = (format!("{}\n", steps.len()), String::new());
    for (kind, pick, length, count) in steps {
        let living: Vec<u64> = (0..).zip(&model.nodes).filter_map(|(i, n)| n.map(|_| i)).collect();
        assert!(tree.nodes().eq(living.iter().copied()));
        let node = *pick.get(&living);
        let event = if kind < 4 {
            let first = model.nodes.len() as u64;
            model.grow(node, length, count);
            assert_eq!(tree.grow(node, length, count), Ok(first..=model.nodes.len() as u64 - 1));
            Event::Grow { node, length, count }
        } else if kind < 7 && node > 1 {
            model.cut(node);
            assert_eq!(
                tree.cut(node),
                Ok(living.len() as u64 - model.counts().iter().sum::<u64>())
            );
            Event::Cut { node }
        } else {
            answers += &format!("{}\n", model.counts().iter().max().unwrap());
            Event::Query
        };
        text += &format!("{event}\n");
        if event != Event::Query {
            event.apply(&mut unasked).unwrap();
        }

        let counts = model.counts();
        assert_eq!(tree.size(), counts.iter().sum::<u64>());
        let most = *counts.iter().max().unwrap();
        let depth = counts.iter().position(|&count| count == most).unwrap() as u64;
        assert_eq!((tree.fullest().count, tree.fullest().depth), (most, depth));
        let runs = tree.runs().map(|run| vec![run.count; run.depths.count()]);
        assert!(runs.eq(counts.chunk_by(|a, b| a == b)));
    }
    assert_same_nodes(&tree, &model);
    assert!(unasked.runs().eq(tree.runs()));
    assert_eq!(batch(&text), (answers, None));
}

fn steps(size: u64, count: usize) -> impl Strategy<Value = Vec<(u8, Index, u64, u64)>> {
    prop::collection::vec((0..10_u8, any::<Index>(), 1..=size, 1..=3_u64), 0..count)
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn short_logs_agree_with_the_model(steps in steps(4, 40)) {
        check(steps);
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn long_logs_agree_with_the_model(steps in steps(40, 1500)) {
        check(steps);
    }
}

#[test]
fn refusals_say_why_and_change_nothing() {
    let mut tree = Tree::new();
    tree.grow(1, 3, 2).unwrap();
    tree.grow(4, 1, 1).unwrap();
    tree.cut(3).unwrap();
    let before = format!("{tree:?}");
    for node in [0, 9, u64::MAX] {
        assert_eq!(tree.cut(node), Err(Error::NeverExisted { node, newest: 8 }));
        assert_eq!(tree.grow(node, 1, 1), Err(Error::NeverExisted { node, newest: 8 }));
    }
    for node in [3, 4, 8] {
        assert_eq!(tree.cut(node), Err(Error::WasCut { node }));
        assert_eq!(tree.grow(node, 1, 1), Err(Error::WasCut { node }));
    }
    assert_eq!(tree.cut(1), Err(Error::CutRoot));
    assert_eq!(tree.grow(1, 0, 1), Err(Error::ZeroLength));
    assert_eq!(tree.grow(1, 1, 0), Err(Error::ZeroCount));
    for (length, count) in [(MAX_NODES - 7, 1), (1 << 32, 1 << 32), (u64::MAX, u64::MAX)] {
        let error = tree.grow(1, length, count).unwrap_err();
        assert_eq!(error, Error::TooManyNodes { newest: 8, length, count });
        assert!(error.to_string().contains("10^18"));
    }
    assert_eq!(format!("{tree:?}"), before);
    assert_eq!(tree.grow(1, MAX_NODES - 8, 1), Ok(9..=MAX_NODES));
}
