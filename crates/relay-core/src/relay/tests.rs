//! The relay against the model, on every back end.

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, RngSeed};

use super::model::Model;
use super::*;

fn on_each_back_end(modulus: u32) -> [Relay; 2] {
    [BackEnd::Portable(crate::simd::Portable), BackEnd::detect()]
        .map(|back_end| Relay { back_end, ..Relay::new(modulus).unwrap() })
}

#[derive(Clone, Debug)]
enum Step {
    /// Joins or drops until the roster has this size.
    Resize(u32, u32),
    Nudge(i32, u32),
    /// Grows and drops a random subtree with so many runners, in stretches of up to 24.
    Bush(u32, u32),
    Scale(Pick, u32),
    Sum(Pick),
}

/// Becomes a day and two ranks, modulo what exists.
type Pick = (Option<u32>, u32, u32, bool);

fn steps(sizes: &'static [u32], count: usize) -> impl Strategy<Value = Vec<Step>> {
    let pick =
        || (prop::option::weighted(0.8, any::<u32>()), any::<u32>(), any::<u32>(), any::<bool>());
    let factor = prop_oneof![1 => 0..3_u32, 40 => any::<u32>()];
    let step = prop_oneof![
        1 => (prop::sample::select(sizes), any::<u32>()).prop_map(|(to, x)| Step::Resize(to, x)),
        1 => (0..*sizes.last().unwrap(), any::<u32>()).prop_map(|(size, x)| Step::Bush(size, x)),
        4 => (-3..=3, any::<u32>()).prop_map(|(by, x)| Step::Nudge(by, x)),
        4 => (pick(), factor).prop_map(|(pick, y)| Step::Scale(pick, y)),
        4 => pick().prop_map(Step::Sum),
    ];
    prop::collection::vec(step, 0..count)
}

fn moduli() -> impl Strategy<Value = u32> {
    prop_oneof![2..12_u32, Just(1 << 29), Just(1_073_741_789), Just(MAX_VALUE), 2..=MAX_VALUE]
}

fn resolve(model: &Model, (day, a, b, short): Pick) -> Option<(u32, u32, u32)> {
    let day = day.map_or(model.today(), |day| day % model.today() + 1);
    let size = model.roster(day).len() as u32;
    let (a, b) = (a.checked_rem(size)? + 1, b % size + 1);
    Some(if short { (day, a, size.min(a + b % 20)) } else { (day, a.min(b), a.max(b)) })
}

fn resize(model: &mut Model, relays: &mut [Relay], size: u32, mut strength: u32) {
    while model.roster(model.today()).len() < size as usize {
        strength = strength.wrapping_mul(2_654_435_761).wrapping_add(1).max(1);
        model.change(strength);
        relays.iter_mut().for_each(|relay| relay.join(strength).unwrap());
    }
    while let Some(&joined) = model.roster(model.today())[size as usize..].last() {
        let expected = Runner { joined, strength: model.strength(joined) };
        model.change(0);
        relays.iter_mut().for_each(|relay| assert_eq!(relay.drop_last(), Ok(Some(expected))));
    }
}

fn check(modulus: u32, steps: Vec<Step>) {
    let (mut model, mut relays) = (Model::new(modulus), on_each_back_end(modulus));
    for step in steps {
        let size = model.roster(model.today()).len() as u32;
        match step {
            Step::Resize(to, x) => resize(&mut model, &mut relays, to, x),
            Step::Nudge(by, x) => {
                resize(&mut model, &mut relays, size.saturating_add_signed(by), x)
            }
            Step::Bush(runners, mut x) => {
                let (mut left, mut height) = (runners, 0);
                while left > 0 {
                    x = x.wrapping_mul(747_796_405).wrapping_add(1);
                    let joins = left.min((x >> 16) % 25);
                    resize(&mut model, &mut relays, size + height + joins, x);
                    (left, height) = (left - joins, (height + joins).saturating_sub(x >> 27));
                    resize(&mut model, &mut relays, size + height, x);
                }
                resize(&mut model, &mut relays, size, x);
            }
            Step::Scale(pick, y) => {
                let Some((s, l, r)) = resolve(&model, pick) else { continue };
                // A range that comes back makes cuts, and then finds them.
                for _ in 0..[1, 2, 3, 11][y as usize % 4] {
                    model.scale(s, l, r, y);
                    relays.iter_mut().for_each(|relay| relay.scale(s, l..=r, y).unwrap());
                }
            }
            Step::Sum(pick) => {
                let Some((s, l, r)) = resolve(&model, pick) else { continue };
                let expected = model.sum(s, l, r);
                assert_eq!(relays[0].peek_sum(s, l..=r), Ok(expected));
                assert_eq!(relays[0].runner(s, l).unwrap().joined, model.roster(s)[l as usize - 1]);
                relays.iter_mut().for_each(|relay| assert_eq!(relay.sum(s, l..=r), Ok(expected)));
            }
        }
    }
    assert_eq!(relays[0].modulus(), modulus);
    for day in [1, model.today().div_ceil(2), model.today()] {
        let runner = |&joined| Runner { joined, strength: model.strength(joined) };
        assert!(relays[0].roster(day).unwrap().eq(model.roster(day).iter().map(runner)));
    }
    assert!(relays[0].roster(model.today() + 1).is_err());
    // Every runner is last on the day of joining, so this sees them all.
    for (day, relay) in (1..=model.today()).flat_map(|day| relays.iter().map(move |r| (day, r))) {
        let size = model.roster(day).len() as u32;
        assert_eq!(relay.roster_size(day), Ok(size));
        if let Some(&joined) = model.roster(day).last() {
            assert_eq!(
                relay.runner(day, size),
                Ok(Runner { joined, strength: model.strength(joined) })
            );
        }
        assert_eq!(
            relay.runner(day, size + 1),
            Err(Error::NoSuchRank { rank: size + 1, day, size })
        );
    }
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_algorithm: RngAlgorithm::XorShift,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(seeded(if cfg!(miri) { 1 } else { 2000 }))]

    #[test]
    fn small_rosters(modulus in moduli(), steps in steps(&[0, 1, 2, 4, 8, 15, 16, 17, 32], 150)) {
        check(modulus, steps);
    }

    #[test]
    #[cfg_attr(miri, ignore = "too long for Miri")]
    fn refusals_change_nothing(day in 0..9_u32, first in 0..5_u32, last in 0..5_u32, far: bool) {
        let last = if far { u32::MAX - last } else { last };
        let mut relay = Relay::new(10).unwrap();
        resize(&mut Model::new(10), std::slice::from_mut(&mut relay), 3, 1);
        relay.drop_last().unwrap();
        let before = format!("{relay:?}");
        let size = [0, 1, 2, 3, 2, 2].get(day as usize).copied().unwrap_or(0);
        let legal = 1 <= first && first <= last && last <= size;
        prop_assert_eq!(relay.clone().sum(day, first..=last).is_ok(), legal);
        prop_assert_eq!(relay.scale(day, first..=last, 3).is_ok(), legal);
        prop_assert_eq!(format!("{relay:?}") == before, !legal);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    #[cfg_attr(miri, ignore = "too long for Miri")]
    fn three_levels(modulus in moduli(), steps in steps(&[0, 16, 64, 255, 256, 257, 512], 400)) {
        check(modulus, steps);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    #[cfg_attr(miri, ignore = "too long for Miri")]
    fn four_levels(modulus in moduli(), steps in steps(&[0, 256, 4095, 4096, 4097], 150)) {
        check(modulus, steps);
    }
}

/// More chains hang from one than it has cuts for, and its stack has three levels.
#[test]
#[cfg_attr(miri, ignore = "too long for Miri")]
fn paths_that_enter_a_long_chain_at_many_places() {
    const P: u32 = 1_073_741_789;
    let (mut model, mut relays) = (Model::new(P), on_each_back_end(P));
    let mut leaves = Vec::new();
    for size in [6000].into_iter().chain((0..12).map(|branch| 40 + 50 * branch)) {
        resize(&mut model, &mut relays, size + 40, size);
        leaves.push((model.today() - 1, size + 40));
        resize(&mut model, &mut relays, if size == 6000 { 10 } else { size }, size);
    }
    for size in [4800, 0] {
        resize(&mut model, &mut relays, size, 1);
    }
    for round in 0..3000_u32 {
        let x = round.wrapping_mul(2_654_435_761);
        let (day, size) = leaves[(x >> 8) as usize % leaves.len().min(2 + round as usize / 100)];
        let (first, last) = (1 + (x >> 27), size - (x >> 20) % 48);
        let expected = model.sum(day, first, last);
        model.scale(day, 1 + round % 20, last, x);
        for relay in &mut relays {
            assert_eq!(relay.sum(day, first..=last), Ok(expected));
            relay.scale(day, 1 + round % 20..=last, x).unwrap();
        }
    }
}

/// A chain is cut into segments while it may still grow, and then does. It is small enough for Miri.
#[test]
fn a_chain_that_grows_after_it_was_cut() {
    const P: u32 = 1_073_741_789;
    let (mut model, mut relays) = (Model::new(P), on_each_back_end(P));
    resize(&mut model, &mut relays, 300, 1);
    for (size, first, last) in [(250, 255, 290), (200, 1, 300), (10, 20, 270), (0, 9, 40)] {
        resize(&mut model, &mut relays, size, 1);
        for factor in 2..14 {
            model.scale(300, first, last, factor);
            relays.iter_mut().for_each(|relay| relay.scale(300, first..=last, factor).unwrap());
        }
        for (first, last) in [(1, 300), (first, last), (first + 1, last - 1), (260, 275)] {
            let expected = Ok(model.sum(300, first, last));
            relays.iter_mut().for_each(|relay| assert_eq!(relay.sum(300, first..=last), expected));
        }
    }
}

#[test]
fn any_day_may_be_prefetched() {
    let (mut model, mut relays) = (Model::new(1000), on_each_back_end(1000));
    for size in [3, 1, 2] {
        resize(&mut model, &mut relays, size, 1);
    }
    for relay in &mut relays {
        for day in [0, 1, 5, 6, 7, 8, 64, u32::MAX] {
            with_simd!(relay.back_end, |simd| relay.prefetch(simd, day));
        }
        assert_eq!(relay.sum(3, 1..=3), Ok(model.sum(3, 1, 3)));
    }
}

/// Too deep for the model's copies of rosters, but one path is just an array.
#[test]
#[cfg_attr(miri, ignore = "too long for Miri")]
fn one_path_through_the_highest_levels() {
    const P: u64 = 1_073_741_789;
    let size = (1 << 20) + 3;
    for mut relay in on_each_back_end(P as u32) {
        let mut strengths: Vec<u64> = (1..=u64::from(size)).collect();
        (1..=size).for_each(|strength| relay.join(strength).unwrap());
        for keep in [size, 1 << 20, (1 << 20) - 1, 1 << 16, (1 << 16) - 1, 0] {
            while relay.roster_size(relay.today()).unwrap() > keep {
                relay.drop_last().unwrap();
            }
            for (first, last) in [(1, size), (2, 1 << 20), (65_537, size), (999, 777_777)] {
                let expected = &mut strengths[first as usize - 1..last as usize];
                let total = expected.iter().sum::<u64>() % P;
                assert_eq!(relay.sum(size, first..=last), Ok(total as u32));
                expected.iter_mut().for_each(|strength| *strength = *strength * 12_345 % P);
                relay.scale(size, first..=last, 12_345).unwrap();
            }
        }
    }
}

#[test]
#[cfg_attr(miri, ignore = "too long for Miri")]
fn the_modulus_and_the_days_are_bounded() {
    for modulus in [0, 1, MAX_VALUE + 1, u32::MAX] {
        assert_eq!(Relay::new(modulus).err(), Some(Error::BadModulus { modulus }));
    }
    let mut relay = Relay::new(7).unwrap();
    assert_eq!(relay.drop_last(), Ok(None));
    (2..MAX_DAYS).for_each(|_| relay.join(1).unwrap());
    assert_eq!(relay.sum(MAX_DAYS, 1..=MAX_DAYS - 2), Ok((MAX_DAYS - 2) % 7));
    assert_eq!(relay.join(1), Err(Error::OutOfDays));
    assert_eq!(relay.drop_last(), Err(Error::OutOfDays));
    assert_eq!(relay.scale(2, 1..=1, 2), Err(Error::OutOfDays));
    assert_eq!(relay.sum(2, 1..=1), Err(Error::OutOfDays));
}
