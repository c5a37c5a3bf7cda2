//! Gives each growth and cut a time, and remembers its line and column for an error message.

use io_fast::Position;

use super::Time;
use super::memory::{Array, Memory};

/// Gives each growth and each cut its [`Time`], and remembers where in the log that was.
pub(super) struct Clock {
    /// For each time, the number of queries before it.
    asked: Array<u32>,
    /// The number of queries so far.
    queries: u32,
    /// In order of time. A log with one event a line, all indented alike, needs only one.
    landmarks: Vec<Landmark>,
}

/// From the time `since` until the next landmark, every event names its node in the same `column`,
/// and its line is its index among all the events plus `line_offset`, which may wrap.
#[derive(Clone, Copy)]
struct Landmark {
    since: Time,
    line_offset: u64,
    column: u64,
}

impl Clock {
    /// Takes up to so many `times`.
    pub(super) fn new(memory: &Memory, times: usize) -> Self {
        Self { asked: memory.growing(times + 1), queries: 0, landmarks: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn note_query(&mut self) {
        self.queries += 1;
    }

    /// Returns the time of the next growth or cut, whose x stands at `node_at`.
    #[inline(always)]
    pub(super) fn tick(&mut self, node_at: Position) -> Time {
        let time = self.asked.len() as Time;
        self.asked.push(self.queries);
        let line_offset = node_at.line.wrapping_sub(u64::from(time + self.queries));
        let fits = |it: &Landmark| it.line_offset == line_offset && it.column == node_at.column;
        if !self.landmarks.last().is_some_and(fits) {
            self.landmarks.push(Landmark { since: time, line_offset, column: node_at.column });
        }
        time
    }

    /// Ends the log with one more time, which comes after all the queries.
    pub(super) fn stop(&mut self) {
        self.asked.push(self.queries);
        self.asked.shrink_to_fit();
    }

    /// The number of times so far.
    pub(super) fn times(&self) -> usize {
        self.asked.len()
    }

    /// For each time up to `last`, or else up to the end of the log, the number of queries before it.
    pub(super) fn asked_up_to(&self, last: Time) -> &[u32] {
        self.asked.get(..=last as usize).unwrap_or(&self.asked)
    }

    /// Where the event of that `time` names its node.
    pub(super) fn node_position(&self, time: Time) -> Position {
        let passed = self.landmarks.partition_point(|landmark| landmark.since <= time);
        let Landmark { line_offset, column, .. } = self.landmarks[passed - 1];
        let index = u64::from(time + self.asked[time as usize]);
        Position { line: index.wrapping_add(line_offset), column }
    }
}
