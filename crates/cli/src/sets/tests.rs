//! Every shape gives a legal log in every subtask that it fits, and the solvers answer it as the
//! naive models do.

#[path = "../../tests/cli/naive.rs"]
mod naive;

use itertools::{chain, iproduct};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngAlgorithm, RngSeed};

use crate::contract::{Generate, Shape, Subtask};
use crate::logs::{LogReader, first_departure};
use crate::problems::{Banana, Relay};

/// Each subtask that the `shape` fits, and the whole problem.
fn subtasks<P: Generate>(shape: &Shape<P>) -> Vec<&'static Subtask<P>> {
    chain([P::WHOLE], P::SUBTASKS).filter(|subtask| shape.conflict(subtask).is_none()).collect()
}

/// Returns whether the naive model could check the answers.
fn check<P: Generate>(shape: &Shape<P>, subtask: &Subtask<P>, size: u32, seed: u64) -> bool {
    let (log, which) = (shape.build(subtask, size, seed), (shape.name, size, seed));
    assert!(log.events.len() == size as usize && subtask.admits(&log), "{which:?}");
    let ends_with_an_answer = P::has_answer(log.events[log.events.len() - 1]);
    assert_eq!(ends_with_an_answer, (P::NAME, size) != ("relay", 1), "{which:?}");

    let (case, mut events) = (log.to_case().unwrap(), Vec::new());
    assert_eq!(first_departure(case.input.as_bytes()), None, "{which:?}");
    LogReader::<P>::open(case.input.as_bytes())
        .unwrap()
        .finish(|event| events.push(event))
        .unwrap();
    assert_eq!((events, case.input.lines().count()), (log.events, size as usize + 1), "{which:?}");
    let Some(expected) = naive::answers(P::NAME, &case.input) else { return false };
    let mut solved = Vec::new();
    P::solve(case.input.as_bytes(), &mut solved, false).unwrap();
    assert_eq!([case.output(), String::from_utf8(solved).unwrap()], [&*expected; 2], "{which:?}");
    true
}

fn check_every_shape_and_subtask<P: Generate>() {
    for shape in P::SHAPES {
        let cases = (0..).zip(iproduct!(subtasks(shape), [1, 2, 3, 5, 13, 65, 1025]));
        let modelled = cases.filter(|&(seed, (subtask, size))| check(shape, subtask, size, seed));
        assert!(modelled.count() >= 7, "the model saw too little of {}", shape.name);
    }
}

#[test]
fn every_relay_shape_at_every_subtask() {
    check_every_shape_and_subtask::<Relay>();
}

#[test]
fn every_banana_shape_at_every_subtask() {
    check_every_shape_and_subtask::<Banana>();
}

fn check_any<P: Generate>((shape, subtask): (Index, Index), size: u32, seed: u64) {
    let shape = shape.get(P::SHAPES);
    check(shape, subtask.get::<&Subtask<P>>(&subtasks(shape)), size, seed);
}

proptest! {
    #![proptest_config(Config {
        cases: 600,
        rng_algorithm: RngAlgorithm::XorShift,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_seed_and_size(
        indices in any::<(Index, Index)>(),
        size in prop_oneof![4 => 1..40_u32, 1 => 1..=5000_u32],
        seed: u64,
    ) {
        check_any::<Relay>(indices, size, seed);
        check_any::<Banana>(indices, size, seed);
    }
}
