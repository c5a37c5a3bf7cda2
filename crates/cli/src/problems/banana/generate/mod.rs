//! Banana's shapes. Each follows a plan, and random events fill any room that the plan leaves. The
//! plans are grouped into files by the weakness that they attack.

mod buffers;
mod builder;
mod fullest;
mod mix;
mod numbers;
mod scans;
mod set;

use banana_core::log::Event;

use self::Needs::{Both, Chains, Cuts, Nothing};
use self::builder::{Aim, Builder};
pub use self::fullest::Extreme;
use self::mix::{Mix, PROBING, USUAL, mixed};
use super::Banana;
use super::statement::Rules;
use crate::contract::{Generate, Log, Shape, Subtask};
use crate::dice::Dice;

type Plan = fn(&mut Builder);

#[derive(Clone, Copy)]
pub enum Recipe {
    Mix(Mix),
    Plan(Plan, Needs),
    /// A plan that starts from the root alone, with no lasting bunch.
    FromTheRoot(Plan),
    /// The logs of these shapes, one after the other, as far as they fit the subtask.
    Medley(&'static [&'static str]),
}

/// What a shape makes no sense without.
#[derive(Clone, Copy)]
pub enum Needs {
    Nothing,
    Cuts,
    Chains,
    Both,
}

const fn plan(name: &'static str, target: &'static str, plan: Plan, needs: Needs) -> Shape<Banana> {
    Shape { name, target, recipe: Recipe::Plan(plan, needs) }
}

const fn mix(name: &'static str, target: &'static str, mix: Mix) -> Shape<Banana> {
    Shape { name, target, recipe: Recipe::Mix(mix) }
}

impl Generate for Banana {
    type Recipe = Recipe;
    type Extreme = Extreme;

    const TESTS: &'static [&'static [&'static str]] = set::TESTS;
    const SAMPLES: &'static [(usize, &'static str)] = set::SAMPLES;
    const SHAPES: &'static [Shape<Self>] = &[
        mix("random", "storing every node or every depth", USUAL),
        mix("small", "off-by-one depths", Mix { lengths: &[5], most_chains: 4, ..USUAL }),
        mix("head-cuts", "a chain cut at its head", Mix { cut: (30, Aim::Head), ..PROBING }),
        mix(
            "cuts-above-cuts",
            "a tail subtracted twice, by a cut above an earlier cut",
            Mix { cut: (30, Aim::AboveCut), ..PROBING },
        ),
        mix(
            "growth-on-stumps",
            "growing on a shortened chain",
            Mix { grow: (35, Aim::Stump), ..PROBING },
        ),
        mix("shared-parents", "one bunch kept per node", Mix { grow: (45, Aim::Hub), ..PROBING }),
        Shape {
            name: "all-rules",
            target: "the rules of cutting and growing, and then n at its limit",
            recipe: Recipe::Medley(&[
                "small",
                "head-cuts",
                "cuts-above-cuts",
                "growth-on-stumps",
                "shared-parents",
                "nested",
                "node-limit",
            ]),
        },
        Shape {
            name: "powers-of-two",
            target: "operands next to 2^k, and a root left alone",
            recipe: Recipe::FromTheRoot(numbers::powers_of_two),
        },
        plan("node-limit", "overflow, as n reaches its limit", numbers::node_limit, Nothing),
        plan("long-chain", "too few depths, with nearly n of them", buffers::long_chain, Chains),
        plan(
            "nested",
            "arrays and stacks too small for the bunches, and climbing for a depth",
            buffers::nested,
            Nothing,
        ),
        plan(
            "most-answers",
            "narrow counts and chain numbers, and the longest output",
            |log| buffers::wide(log, 5),
            Nothing,
        ),
        plan("most-cuts", "arrays too small for the cuts", |log| buffers::wide(log, 92), Cuts),
        plan("star", "every bunch on one node, and the longest input", buffers::star, Nothing),
        plan(
            "scattered-chains",
            "a node pool too small for a tree over all depths",
            buffers::scattered_chains,
            Chains,
        ),
        plan(
            "chain-cut-back",
            "a pass over the bunches on a chain at each cut",
            scans::chain_cut_back,
            Both,
        ),
        plan(
            "siblings-cut",
            "a pass over a bunch's children or cut chains at each cut",
            scans::siblings_cut,
            Cuts,
        ),
        plan("many-depths", "a pass over all bunches at each query", scans::many_depths, Nothing),
        plan(
            "changing-answer",
            "a pass over a range's depths, or over all after a change",
            scans::changing_answer,
            Nothing,
        ),
    ];

    fn conflict(recipe: &Recipe, rules: Rules) -> Option<&'static str> {
        let needs = match *recipe {
            Recipe::Plan(_, needs) => needs,
            Recipe::Mix(
                Mix { cut: (_, Aim::AboveCut), .. } | Mix { grow: (_, Aim::Stump), .. },
            ) => Both,
            Recipe::Mix(Mix { cut: (_, Aim::Head), .. }) => Cuts,
            Recipe::Medley(_) => Cuts,
            _ => Nothing,
        };
        match needs {
            Cuts | Both if !rules.cuts => Some("it is about cuts, and the subtask has none"),
            Chains | Both if !rules.chains => {
                Some("it needs long chains, and the subtask has l = 1")
            }
            _ => None,
        }
    }

    fn build(recipe: &Recipe, rules: Rules, size: u32, dice: Dice) -> Log<Self> {
        let mut log = Builder::new(rules, size, dice);
        if let Recipe::Mix(_) | Recipe::Plan(..) = recipe {
            log.grow_a_lasting_bunch();
        }
        match *recipe {
            Recipe::Mix(mix) => mixed(&mut log, mix, 0),
            Recipe::Plan(follow, _) | Recipe::FromTheRoot(follow) => follow(&mut log),
            Recipe::Medley(names) => medley(&mut log, names),
        }
        mixed(&mut log, PROBING, 0);
        log.finish()
    }

    fn fullest_logs(subtask: &Subtask<Self>) -> Vec<(Extreme, Log<Self>)> {
        fullest::logs(subtask)
    }
}

/// Each part hangs from a node of its own, which is then cut, so that it hides nothing of the next.
fn medley(log: &mut Builder, names: &[&str]) {
    let rules = log.rules;
    let named = names.iter().filter_map(|&name| Banana::SHAPES.iter().find(|it| it.name == name));
    let parts = Vec::from_iter(named.filter(|it| Banana::conflict(&it.recipe, rules).is_none()));
    for (left, shape) in (1..=parts.len() as u64).rev().zip(parts) {
        let Some(size @ 1..) = (log.room() / left).checked_sub(2) else { continue };
        let rules = Rules { most_nodes: log.budget() / left, ..rules };
        let part = Banana::build(&shape.recipe, rules, size as u32, Dice::new(log.dice.seed()));
        let root = log.grow(1, 1, 1);
        for event in part.events {
            match event {
                Event::Grow { node, length, count } => {
                    log.grow(root + node - 1, length, count);
                }
                Event::Cut { node } => log.cut(root + node - 1),
                Event::Query => log.query(),
            }
        }
        log.cut(root);
    }
}
