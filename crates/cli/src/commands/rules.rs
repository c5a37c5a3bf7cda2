//! The options for a contest's rules, which `pack`, `contest`, `stress` and `score` share.

use std::time::Duration;

use anyhow::{Result, ensure};

use crate::contest::Task;
use crate::contract::{Generate, Statement};
use crate::errors::Error;
use crate::judges::JudgeName;
use crate::languages::Conditions;
use crate::process::{Files, Limits};
use crate::report::commands::Rules;

const USUAL_MEBIBYTES: u32 = 512;

#[derive(clap::Args)]
pub struct RuleArgs {
    /// The limit on CPU time for each test [default: 2 for relay, 1 for banana]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// The limit on memory for each test [default: 512]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..=1 << 20))]
    memory_limit: Option<u32>,
    /// Programs read PROBLEM.in and write PROBLEM.out in their own folder, as in CCF's contests
    #[arg(long)]
    pub file_io: bool,
}

impl RuleArgs {
    /// Fails if the judge cannot keep to these rules.
    pub fn conditions<P: Statement>(&self, judge: JudgeName) -> Result<Conditions> {
        let judge = *judge.rules();
        ensure!(judge.has_file_io || !self.file_io, Error::NoFileIo { judge: judge.name });
        let time = self.time_limit.unwrap_or(P::TIME_LIMIT);
        let limits = Limits::new(time, self.memory_limit.unwrap_or(USUAL_MEBIBYTES));
        let files = if self.file_io { Files::named(P::NAME) } else { Files::default() };
        Ok(Conditions { judge, problem: P::NAME, limits, files })
    }

    /// The first option that was given, and that differs from what a contest's `task` says.
    pub fn contradiction<P: Generate>(&self, task: &Task<P>) -> Option<&'static str> {
        if self.time_limit.is_some_and(|time| task.limits.iter().any(|it| it.time != time)) {
            Some("--time-limit")
        } else if self
            .memory_limit
            .is_some_and(|given| task.limits.iter().any(|it| it.mebibytes != given))
        {
            Some("--memory-limit")
        } else {
            (self.file_io && task.conditions.files != Files::named(P::NAME)).then_some("--file-io")
        }
    }

    /// The options as they were given, with the `judge`.
    pub fn given(&self, judge: Option<JudgeName>) -> Rules {
        Rules {
            judge,
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            file_io: self.file_io,
        }
    }
}

/// The options that come closest to these `conditions`, and whether they give just those.
pub fn closest_to<P: Statement>(conditions: &Conditions) -> (Rules, bool) {
    let (judge, Limits { time, mebibytes, .. }) = (conditions.judge.id, conditions.limits);
    let rules = RuleArgs {
        time_limit: (time != P::TIME_LIMIT).then_some(time),
        memory_limit: (mebibytes != USUAL_MEBIBYTES).then_some(mebibytes),
        file_io: conditions.files != Files::default(),
    };
    (rules.given(Some(judge)), rules.conditions::<P>(judge).is_ok_and(|given| given == *conditions))
}

/// A time in seconds, to the millisecond.
fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    let seconds = seconds.ok_or("it must be a number of seconds from 0.001 to 86400")?;
    Ok(Duration::from_millis((seconds * 1000.0).round() as u64))
}

/// The same, or else 0.
pub fn parse_seconds_or_none(text: &str) -> Result<Duration, String> {
    if text.parse() == Ok(0.0) {
        return Ok(Duration::ZERO);
    }
    parse_seconds(text).map_err(|rule| format!("{rule}, or 0"))
}
