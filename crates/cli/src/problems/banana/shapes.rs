//! Banana's shapes: each follows a plan, and a random mix fills whatever room that leaves.

use super::builder::{Aim, Builder};
use super::plans::{self, Mix, PROBING, USUAL};
use super::statement::Limits;
use super::{Banana, extremes};
use crate::problems::problem::Log;
use crate::problems::shape::{Generate, Shape};
use crate::support::dice::Dice;

#[derive(Clone, Copy)]
pub enum Recipe {
    Mix(Mix),
    Plan(fn(&mut Builder), Needs),
    /// A plan that starts from the root alone, with no hedge.
    Unhedged(fn(&mut Builder)),
}

/// What a shape makes no sense without.
#[derive(Clone, Copy)]
pub enum Needs {
    Nothing,
    Cuts,
    Chains,
    Both,
}

const fn shape(name: &'static str, target: &'static str, recipe: Recipe) -> Shape<Banana> {
    Shape { name, target, recipe }
}

const fn mix(name: &'static str, target: &'static str, mix: Mix) -> Shape<Banana> {
    shape(name, target, Recipe::Mix(mix))
}

impl Generate for Banana {
    type Recipe = Recipe;

    const SHAPES: &'static [Shape<Self>] = &[
        mix("random", "storing every node or every depth", USUAL),
        mix(
            "thin",
            "many distinct depths with close counts",
            Mix { grow: (60, Aim::Anywhere), cut: (10, Aim::Anywhere), most_chains: 3, ..USUAL },
        ),
        mix(
            "no-cuts",
            "memory, with the most depths at once",
            Mix { grow: (70, Aim::Anywhere), cut: (0, Aim::Anywhere), ..USUAL },
        ),
        mix(
            "leaves",
            "32-bit counts, with l = 1 and huge k",
            Mix { lengths: &[1], most_chains: 100_000_000_000, ..USUAL },
        ),
        mix("small", "off-by-one depths", Mix { lengths: &[5], most_chains: 4, ..USUAL }),
        mix(
            "deep",
            "climbing to the root for a depth",
            Mix { grow: (60, Aim::Recent(5)), cut: (10, Aim::Recent(5)), ..USUAL },
        ),
        shape(
            "avalanche",
            "recursion, as deeply nested bunches fall",
            Recipe::Plan(plans::avalanche, Needs::Cuts),
        ),
        shape(
            "shave",
            "scanning all the bunches on a chain at each cut",
            Recipe::Plan(plans::shave, Needs::Both),
        ),
        shape(
            "comb",
            "scanning all the cut chains of a bunch",
            Recipe::Plan(plans::comb, Needs::Both),
        ),
        mix("heads", "a chain cut at its head", Mix { cut: (30, Aim::Head), ..PROBING }),
        mix(
            "recut",
            "a tail subtracted twice, by a cut above an earlier cut",
            Mix { cut: (30, Aim::AboveCut), ..PROBING },
        ),
        mix("stumps", "growing on a shortened chain", Mix { grow: (35, Aim::Stump), ..PROBING }),
        mix("hubs", "one bunch kept per node", Mix { grow: (45, Aim::Hub), ..PROBING }),
        shape(
            "brim",
            "overflow, as n reaches its limit",
            Recipe::Plan(plans::brim, Needs::Nothing),
        ),
        shape(
            "tower",
            "too few depths, with nearly n of them",
            Recipe::Plan(extremes::tower, Needs::Chains),
        ),
        shape(
            "nested",
            "arrays and stacks too small for the bunches",
            Recipe::Plan(extremes::nested, Needs::Nothing),
        ),
        shape(
            "wide",
            "narrow counts and chain numbers, and the longest output",
            Recipe::Plan(|log| extremes::wide(log, 4), Needs::Nothing),
        ),
        shape(
            "pruned",
            "arrays too small for the cuts",
            Recipe::Plan(|log| extremes::wide(log, 92), Needs::Cuts),
        ),
        shape(
            "star",
            "every bunch on one node, and the longest input",
            Recipe::Plan(extremes::star, Needs::Nothing),
        ),
        shape(
            "borders",
            "operands next to 2^k, and a root left alone",
            Recipe::Unhedged(extremes::borders),
        ),
        shape(
            "recount",
            "a pass over all depths after each change",
            Recipe::Plan(|log| extremes::survey(log, 1), Needs::Nothing),
        ),
        shape(
            "survey",
            "a pass over all bunches at each query",
            Recipe::Plan(|log| extremes::survey(log, 19), Needs::Nothing),
        ),
    ];

    fn conflict(recipe: &Recipe, limits: Limits) -> Option<&'static str> {
        let needs = match *recipe {
            Recipe::Plan(_, needs) => needs,
            Recipe::Mix(
                Mix { cut: (_, Aim::AboveCut), .. } | Mix { grow: (_, Aim::Stump), .. },
            ) => Needs::Both,
            Recipe::Mix(Mix { cut: (_, Aim::Head), .. }) => Needs::Cuts,
            _ => Needs::Nothing,
        };
        match needs {
            Needs::Cuts | Needs::Both if !limits.cuts => {
                Some("it is about cuts, and the subtask has none")
            }
            Needs::Chains | Needs::Both if !limits.chains => {
                Some("it needs long chains, and the subtask has l = 1")
            }
            _ => None,
        }
    }

    fn build(recipe: &Recipe, limits: Limits, size: u32, dice: Dice) -> Log<Self> {
        let mut log = Builder::new(limits, size, dice);
        if !matches!(recipe, Recipe::Unhedged(_)) {
            log.hedge();
        }
        match *recipe {
            Recipe::Mix(mix) => plans::mixed(&mut log, mix, 0),
            Recipe::Plan(follow, _) | Recipe::Unhedged(follow) => follow(&mut log),
        }
        plans::mixed(&mut log, PROBING, 0);
        log.finish()
    }
}
