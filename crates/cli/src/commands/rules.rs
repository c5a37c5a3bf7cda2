//! The options for a contest's rules, which `pack`, `contest`, `stress` and `score` share.

use std::time::Duration;

use anyhow::{Result, ensure};

use crate::contract::Statement;
use crate::judges::JudgeName;
use crate::judging::Conditions;
use crate::process::Limits;
use crate::text::parse_seconds;

const USUAL_MEBIBYTES: u32 = 512;

#[derive(clap::Args)]
pub struct RuleArgs {
    /// CPU time for each test [default: relay 2, banana 1]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// Memory for each test
    #[arg(long, value_name = "MIB", default_value_t = USUAL_MEBIBYTES)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1 << 20))]
    memory_limit: u32,
    /// Programs read PROBLEM.in and write PROBLEM.out in their own folder, as in CCF's contests
    #[arg(long)]
    pub file_io: bool,
}

impl RuleArgs {
    /// Fails if the judge cannot keep to these rules.
    pub fn conditions<P: Statement>(&self, judge: JudgeName) -> Result<Conditions> {
        let judge = judge.rules();
        ensure!(
            judge.has_file_io || !self.file_io,
            "{} has no file input and output: leave out --file-io, or choose --judge hydro or lemon",
            judge.name
        );
        let time = self.time_limit.unwrap_or(P::TIME_LIMIT);
        let limits = Limits { time, mebibytes: self.memory_limit };
        Ok(Conditions { judge, limits, file_stem: self.file_io.then_some(P::NAME) })
    }

    /// The options that give another command the same rules, each after a space.
    pub fn spelled(&self) -> String {
        let time = self.time_limit.map(|time| format!(" --time-limit {}", time.as_secs_f64()));
        let memory = (self.memory_limit != USUAL_MEBIBYTES)
            .then(|| format!(" --memory-limit {}", self.memory_limit));
        let files = self.file_io.then(|| " --file-io".to_owned());
        [time, memory, files].into_iter().flatten().collect()
    }
}
