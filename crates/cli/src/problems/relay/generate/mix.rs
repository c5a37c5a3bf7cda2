//! Shapes whose events are drawn independently, which test the rules. Other shapes use such events to
//! fill their gaps.

use super::builder::{Builder, Reach};
use crate::problems::relay::statement::Special;

/// The numbers are percentages.
#[derive(Clone, Copy)]
pub struct Mix {
    pub joins: u64,
    pub drops: u64,
    /// Of the ranges, those that have s = t.
    pub same_day: u64,
    pub reach: Reach,
}

pub const USUAL: Mix = Mix { joins: 30, drops: 10, same_day: 2, reach: Reach::Any };
pub const PROBING: Mix = Mix { same_day: 20, reach: Reach::Varied, ..USUAL };
/// As in the samples, s is never t.
pub const FAIR: Mix = Mix { same_day: 0, drops: 20, ..PROBING };

pub fn mixed(log: &mut Builder, mix: Mix) {
    log.join(1);
    while log.has_room() {
        step(log, mix);
    }
}

/// One event of a mix. Somebody must have joined.
pub fn step(log: &mut Builder, mix: Mix) {
    let changes = mix.joins + mix.drops;
    let drops = match log.rules.special {
        Special::NoDrops => 0,
        Special::CoinFlips => changes / 2,
        _ => mix.drops,
    };
    let roll = log.dice.between(1, 100);
    if roll > changes {
        let same_day = log.dice.chance(mix.same_day, 100) && log.size() > 0;
        let day = if same_day { log.today() } else { log.any_day() };
        log.range(day, mix.reach);
    } else if roll <= drops && log.size() > 0 {
        log.drop(1);
    } else {
        log.join(1);
    }
}

/// Fills the log with the ranges that `next` gives as s, l and r, of which a percentage, `products`,
/// are multiplied. Another percentage of the events, `share`, comes from `mix` instead.
pub fn question(
    log: &mut Builder,
    (share, mix): (u64, Mix),
    products: u64,
    mut next: impl FnMut(&mut Builder) -> (u32, u32, u32),
) {
    while log.has_room() {
        if log.dice.chance(share, 100) {
            step(log, mix);
        } else {
            let ((day, first, last), factor) = (next(log), log.factor(products));
            log.range_at(day, first..=last, factor);
        }
    }
}
