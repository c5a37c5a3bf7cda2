//! The judges' configuration files. They hold only our own file names and numbers.

use std::time::Duration;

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

#[derive(Clone, Copy)]
pub struct Resources {
    pub time: Duration,
    pub mebibytes: u32,
}

impl Judge {
    /// The name and text of its file, if it has one.
    pub fn configuration(self, groups: &[Group], resources: Resources) -> Option<(String, String)> {
        match self {
            Self::Plain => None,
            Self::Luogu => Some(("config.yml".to_owned(), luogu(groups, resources))),
            Self::Hydro => Some(("config.yaml".to_owned(), hydro(groups, resources))),
        }
    }
}

/// Each test carries its subtask's full score, for the rule that takes the minimum.
fn luogu(groups: &[Group], Resources { time, mebibytes }: Resources) -> String {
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

fn hydro(groups: &[Group], Resources { time, mebibytes }: Resources) -> String {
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
