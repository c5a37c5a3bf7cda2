//! The options for a judge's limits, which `pack`, `stress` and `score` share.

use std::time::Duration;

use crate::contract::Statement;
use crate::runner::Limits;
use crate::text::parse_seconds;

const USUAL_MEBIBYTES: u32 = 512;

#[derive(clap::Args)]
pub struct LimitArgs {
    /// CPU time for each test [default: relay 2, banana 1]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// Memory for each test
    #[arg(long, value_name = "MIB", default_value_t = USUAL_MEBIBYTES)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1 << 20))]
    memory_limit: u32,
}

impl LimitArgs {
    pub fn of<P: Statement>(&self) -> Limits {
        Limits { time: self.time_limit.unwrap_or(P::TIME_LIMIT), mebibytes: self.memory_limit }
    }

    /// The options that give another command the same limits, each after a space.
    pub fn spelled(&self) -> String {
        let time = self.time_limit.map(|time| format!(" --time-limit {}", time.as_secs_f64()));
        let memory = (self.memory_limit != USUAL_MEBIBYTES)
            .then(|| format!(" --memory-limit {}", self.memory_limit));
        time.into_iter().chain(memory).collect()
    }
}
