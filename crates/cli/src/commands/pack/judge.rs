//! The judges' configuration files. They hold only our own file names and numbers.

use std::time::Duration;

use crate::runner::Limits;

/// What Hydro allows as installed: memory for a test, and time summed over all tests.
const HYDRO_MEBIBYTES: u32 = 512;
const HYDRO_TOTAL_TIME: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Judge {
    /// Tests alone, as online-judge-tools wants them
    Plain,
    /// Adds Luogu's config.yml
    Luogu,
    /// Adds Hydro's config.yaml
    Hydro,
}

/// A subtask and its tests' names.
pub struct Group {
    pub number: u32,
    pub points: u32,
    pub tests: Vec<String>,
}

impl Judge {
    /// The name and text of its file, if it has one.
    pub fn configuration(self, groups: &[Group], limits: Limits) -> Option<(String, String)> {
        match self {
            Self::Plain => None,
            Self::Luogu => Some(("config.yml".to_owned(), luogu(groups, limits))),
            Self::Hydro => Some(("config.yaml".to_owned(), hydro(groups, limits))),
        }
    }
}

/// Each test carries its subtask's full score, for the rule that takes the minimum.
fn luogu(groups: &[Group], Limits { time, mebibytes }: Limits) -> String {
    let (milliseconds, kibibytes) = (time.as_millis(), mebibytes * 1024);
    let mut text = String::new();
    for Group { number, points, tests } in groups {
        for test in tests {
            text +=
                &format!("{test}.in:\n  timeLimit: {milliseconds}\n  memoryLimit: {kibibytes}\n");
            text += &format!("  score: {points}\n  subtaskId: {number}\n");
        }
    }
    text
}

fn hydro(groups: &[Group], Limits { time, mebibytes }: Limits) -> String {
    let time = match time.subsec_millis() {
        0 => format!("{}s", time.as_secs()),
        _ => format!("{}ms", time.as_millis()),
    };
    let mut text = format!("time: {time}\nmemory: {mebibytes}m\nsubtasks:\n");
    for Group { number, points, tests } in groups {
        text += &format!("  - id: {number}\n    score: {points}\n    type: min\n    cases:\n");
        for test in tests {
            text += &format!("      - input: {test}.in\n        output: {test}.out\n");
        }
    }
    text
}

/// The ways in which Hydro would refuse a set of so many `tests`, unless its caps were raised.
pub fn past_hydros_caps(
    Limits { time, mebibytes }: Limits,
    tests: u32,
) -> impl Iterator<Item = String> {
    let time = (time * tests > HYDRO_TOTAL_TIME).then(|| {
        let [each, total, cap] = [time, time * tests, HYDRO_TOTAL_TIME].map(|it| it.as_secs_f64());
        format!("{tests} tests of {each} s make {total} s, past Hydro's default cap of {cap} s")
    });
    let memory = (mebibytes > HYDRO_MEBIBYTES)
        .then(|| format!("{mebibytes} MiB is past Hydro's default cap of {HYDRO_MEBIBYTES} MiB"));
    time.into_iter().chain(memory)
}
