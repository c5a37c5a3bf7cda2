//! Stores what a range needs to know about a past day, in about five bits for each day.
//!
//! It needs two numbers: the roster's *size* at the end of the day, and the *start*, which is the
//! dropped runner from whom a path leads up through that day's roster. Each changes by at most 1 a
//! day. So a page of 64 days holds their values before it, and a bit for each day on which they
//! changed.

use std::mem::replace;

const DAYS_PER_PAGE: u32 = u64::BITS;

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct Page {
    size_before: u32,
    start_before: u32,
    /// A bit for each day on which the size rose, the size fell, and the start rose.
    joins: u64,
    drops: u64,
    new_starts: u64,
}

/// What is known of a full page, for the search for the latest day on which the roster was short.
#[derive(Clone, Copy, Debug)]
struct Minimum {
    /// The smallest size on this page, the size before it included.
    on_page: u32,
    /// An earlier page. Jumps have the lengths of skew binary digits, so any page is O(log m) away.
    jump: u32,
    /// The smallest size on the pages after that one, up to this one.
    since_jump: u32,
}

/// Invariant: the last page is the one that holds today.
#[derive(Clone, Debug)]
pub(crate) struct History {
    pages: Vec<Page>,
    /// For each page but the last.
    minima: Vec<Minimum>,
    /// The smallest size on the last page so far.
    smallest: u32,
    /// The start as it stands.
    start: u32,
    today: u32,
}

impl History {
    pub(crate) fn new(expected_days: usize) -> Self {
        let mut pages = Vec::with_capacity(expected_days / DAYS_PER_PAGE as usize + 2);
        pages.push(Page::default());
        Self { pages, minima: Vec::new(), smallest: 0, start: 0, today: 1 }
    }

    /// The day whose event comes next.
    #[inline(always)]
    pub(crate) fn today(&self) -> u32 {
        self.today
    }

    /// Notes that a runner joined today. The `start` is the same as yesterday's, or 1 more.
    #[inline(always)]
    pub(crate) fn note_join(&mut self, start: u32) {
        self.note_start(start).joins |= 1 << (self.today % DAYS_PER_PAGE);
    }

    /// Notes that a runner was dropped today, which left the roster at `size`.
    #[inline(always)]
    pub(crate) fn note_drop(&mut self, start: u32, size: u32) {
        self.smallest = self.smallest.min(size);
        self.note_start(start).drops |= 1 << (self.today % DAYS_PER_PAGE);
    }

    /// Returns today's page.
    #[inline(always)]
    fn note_start(&mut self, start: u32) -> &mut Page {
        let page = &mut self.pages[(self.today / DAYS_PER_PAGE) as usize];
        let rise = start - replace(&mut self.start, start);
        page.new_starts |= u64::from(rise) << (self.today % DAYS_PER_PAGE);
        page
    }

    #[inline(always)]
    pub(crate) fn end_day(&mut self) {
        self.today += 1;
        if self.today.is_multiple_of(DAYS_PER_PAGE) {
            self.turn_page();
        }
    }

    /// The roster's size at the end of a `day` no later than today.
    #[inline(always)]
    pub(crate) fn size(&self, day: u32) -> u32 {
        let page = &self.pages[(day / DAYS_PER_PAGE) as usize];
        page.size_before + count_through(page.joins, day) - count_through(page.drops, day)
    }

    /// The start at the end of a `day` no later than today.
    #[inline(always)]
    pub(crate) fn start(&self, day: u32) -> u32 {
        let page = &self.pages[(day / DAYS_PER_PAGE) as usize];
        page.start_before + count_through(page.new_starts, day)
    }

    /// The day on which the runner joined who held `rank` at the end of `day`, in O(log m) time.
    /// That is the day after the roster was last shorter than `rank`.
    pub(crate) fn join_day(&self, mut day: u32, rank: u32) -> u32 {
        while self.size(day - 1) >= rank {
            day -= 1;
            if (day + 1).is_multiple_of(DAYS_PER_PAGE) {
                let page = self.latest_page_below(rank, day / DAYS_PER_PAGE);
                day = (page + 1) * DAYS_PER_PAGE - 1;
            }
        }
        day
    }

    /// The latest page up to `page` on which the roster was shorter than `size`. The first page
    /// starts with an empty roster, so there is one for any size from 1.
    fn latest_page_below(&self, size: u32, mut page: u32) -> u32 {
        loop {
            match self.minima[page as usize] {
                Minimum { on_page, .. } if on_page < size => return page,
                Minimum { since_jump, jump, .. } if since_jump >= size => page = jump,
                _ => page -= 1,
            }
        }
    }

    #[cold]
    fn turn_page(&mut self) {
        let size = self.size(self.today - 1);
        self.pages.push(Page { size_before: size, start_before: self.start, ..Page::default() });

        let on_page = replace(&mut self.smallest, size);
        let previous = self.minima.len().saturating_sub(1) as u32;
        let mut minimum = Minimum { on_page, jump: previous, since_jump: on_page };
        if let Some(&near) = self.minima.last() {
            // Two jumps of equal length merge into one.
            let far = self.minima[near.jump as usize];
            if previous - near.jump == near.jump - far.jump {
                minimum.jump = far.jump;
                minimum.since_jump = on_page.min(near.since_jump).min(far.since_jump);
            }
        }
        self.minima.push(minimum);
    }
}

/// How many of a page's `days` are no later than `day`.
#[inline(always)]
fn count_through(days: u64, day: u32) -> u32 {
    (days << (DAYS_PER_PAGE - 1 - day % DAYS_PER_PAGE)).count_ones()
}
