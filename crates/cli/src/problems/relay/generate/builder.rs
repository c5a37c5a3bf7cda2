//! Writes a relay log that is legal by construction, knowing only each day's roster size.

use std::ops::RangeInclusive;

use relay_core::log::Event;

use super::values::{Arithmetic, Values};
use crate::contract::Log;
use crate::dice::Dice;
use crate::problems::relay::statement::{Rules, SHORT_RANGE, Special};
use crate::problems::relay::{Relay, Settings};

/// How the ranks of a range are chosen.
#[derive(Clone, Copy)]
pub enum Reach {
    Any,
    Short,
    /// Nearly the whole roster.
    Wide,
    /// The last runner alone, whose strength is the likeliest to be as it was given.
    Last,
    /// One of the others.
    Varied,
}

/// Once only the closing query has room, it ignores further events, so a plan need not count.
pub struct Builder {
    pub dice: Dice,
    pub rules: Rules,
    arithmetic: Arithmetic,
    /// Whether a strength is to have one digit.
    saves_digits: bool,
    pub length: u32,
    events: Vec<Event>,
    /// The roster's size by day, from day 0.
    sizes: Vec<u32>,
    /// The days on which it was not empty.
    manned: Vec<u32>,
}

impl Builder {
    pub fn new(values: Values, rules: Rules, length: u32, mut dice: Dice) -> Self {
        Self {
            arithmetic: Arithmetic::new(values, &mut dice),
            dice,
            saves_digits: false,
            rules,
            length,
            events: Vec::new(),
            sizes: vec![0],
            manned: Vec::new(),
        }
    }

    /// A log of one event has no closing query, since there is nobody to ask about.
    pub fn has_room(&self) -> bool {
        self.today() < self.length.max(2)
    }

    /// So many `sixtieths` of the log, less a little: at the statement's m, 10 short of a multiple
    /// of 5,000.
    pub fn just_under(&self, sixtieths: u32) -> u32 {
        let share = (u64::from(self.length) * u64::from(sixtieths) / 60) as u32;
        (share - self.length / 30_000).max(1)
    }

    /// Follows `plan` with strengths of one digit, since a judge limits the bytes of a set.
    pub fn in_few_digits(&mut self, plan: impl FnOnce(&mut Self)) {
        self.saves_digits = true;
        plan(self);
        self.saves_digits = false;
    }

    pub fn today(&self) -> u32 {
        self.sizes.len() as u32
    }

    pub fn size(&self) -> u32 {
        self.sizes[self.events.len()]
    }

    /// The roster's size at the end of `day`, which may be today.
    pub fn size_on(&self, day: u32) -> u32 {
        self.sizes[self.events.len().min(day as usize)]
    }

    /// A past day on which the roster was not empty. Somebody must have joined.
    pub fn any_day(&mut self) -> u32 {
        self.dice.pick(&self.manned)
    }

    pub fn join(&mut self, runners: u32) {
        for _ in 0..runners {
            let strength = self.strength();
            self.join_with(strength);
        }
    }

    pub fn modulus(&self) -> u32 {
        self.arithmetic.modulus
    }

    pub fn join_with(&mut self, strength: u32) {
        self.push_if_room(Event::Change { strength }, self.size() + 1);
    }

    pub fn drop(&mut self, runners: u32) {
        for _ in 0..runners.min(self.size()) {
            self.push_if_room(Event::Change { strength: 0 }, self.size() - 1);
        }
    }

    /// Multiplies or sums a range of `day`, on which the roster was not empty.
    pub fn range(&mut self, day: u32, reach: Reach) {
        if !self.has_room() {
            return;
        }
        let event = if self.may_scale() && self.dice.chance(1, 2) {
            let factor = self.arithmetic.factor(&mut self.dice);
            // Long ranges of zeros would soon leave nothing else, so a log has only a few.
            let is_zero = factor.is_multiple_of(self.arithmetic.modulus);
            let shorten = is_zero && !self.dice.chance(200, self.length.into());
            let (first, last) = self.ranks(day, if shorten { Reach::Short } else { reach });
            Event::Scale { day, first, last, factor }
        } else {
            self.sum(day, reach)
        };
        self.push(event, self.size());
    }

    /// Sums `ranks` of `day`, or multiplies them by `factor`, as far as the subtask allows either.
    pub fn range_at(&mut self, day: u32, ranks: RangeInclusive<u32>, factor: Option<u32>) {
        if !self.has_room() {
            return;
        }
        let (first, mut last) = ranks.into_inner();
        if self.rules.special == Special::ShortRanges && last - first > SHORT_RANGE {
            last = first + self.dice.between32(0, SHORT_RANGE);
        }
        let event = match factor.filter(|_| self.may_scale()) {
            Some(factor) => Event::Scale { day, first, last, factor },
            None => Event::Sum { day, first, last },
        };
        self.push(event, self.size());
    }

    /// A y for [`range_at`](Self::range_at), so many times in a hundred.
    pub fn factor(&mut self, percentage: u64) -> Option<u32> {
        self.dice.chance(percentage, 100).then(|| self.arithmetic.unit(&mut self.dice))
    }

    /// Adds the closing query to a log that has no room for more.
    pub fn finish(mut self) -> Log<Relay> {
        if self.length > 1 {
            let event = self.sum(self.manned[self.manned.len() - 1], Reach::Wide);
            self.push(event, self.size());
        }
        let encrypted = self.rules.encrypted.unwrap_or(true);
        Log {
            settings: Settings { modulus: self.arithmetic.modulus, encrypted },
            events: self.events,
        }
    }

    /// An x for a join.
    pub fn strength(&mut self) -> u32 {
        match self.rules.special {
            Special::CoinFlips => 1,
            _ if self.saves_digits => self.dice.between32(1, 9),
            _ => self.arithmetic.strength(&mut self.dice),
        }
    }

    fn may_scale(&self) -> bool {
        self.rules.special != Special::NoScaling
    }

    fn sum(&mut self, day: u32, reach: Reach) -> Event {
        let (first, last) = self.ranks(day, reach);
        Event::Sum { day, first, last }
    }

    fn ranks(&mut self, day: u32, reach: Reach) -> (u32, u32) {
        let size = self.size_on(day);
        let (a, b) = (self.dice.between32(1, size), self.dice.between32(1, size));
        let (first, last) = match reach {
            Reach::Any => (a.min(b), a.max(b)),
            Reach::Short => (a, size.min(a + self.dice.between32(0, SHORT_RANGE))),
            Reach::Wide => (1 + a / 16, size - b / 16),
            Reach::Last => (size, size),
            Reach::Varied => {
                let reach = self.dice.pick(&[Reach::Any, Reach::Short, Reach::Wide, Reach::Last]);
                return self.ranks(day, reach);
            }
        };
        if self.rules.special == Special::ShortRanges && last - first > SHORT_RANGE {
            return self.ranks(day, Reach::Short);
        }
        (first, last)
    }

    fn push_if_room(&mut self, event: Event, size: u32) {
        if self.has_room() {
            self.push(event, size);
        }
    }

    fn push(&mut self, event: Event, size: u32) {
        if size > 0 {
            self.manned.push(self.today());
        }
        self.events.push(event);
        self.sizes.push(size);
    }
}
