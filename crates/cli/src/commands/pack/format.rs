//! The judges' configuration files. They hold only our own file names and numbers.

use clap::ValueEnum;
use itertools::Itertools;

use crate::judges::{Caps, Judge, JudgeName};
use crate::runner::Limits;

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    /// Tests alone, as online-judge-tools wants them
    Plain,
    /// Adds Luogu's config.yml
    Luogu,
    /// Adds Hydro's config.yaml
    Hydro,
    /// A contest for LemonLime
    Lemon,
}

/// A subtask and its tests' names.
pub struct Group {
    pub number: u32,
    pub points: u32,
    pub tests: Vec<String>,
}

impl Format {
    /// As `--judge` takes it.
    pub fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }

    fn judge(self) -> Option<&'static Judge> {
        match self {
            Self::Plain => None,
            Self::Luogu => Some(JudgeName::Luogu.rules()),
            Self::Hydro => Some(JudgeName::Hydro.rules()),
            Self::Lemon => Some(JudgeName::Lemon.rules()),
        }
    }

    /// Where the tests of a `problem` go, with a slash after it.
    pub fn folder(self, problem: &str) -> String {
        if let Self::Lemon = self { format!("data/{problem}/") } else { String::new() }
    }

    /// The names and texts of its own files. A name that ends in a slash is an empty folder.
    /// The line that tells the set's `origin` goes where the judge passes over it.
    pub fn files(
        self,
        problem: &str,
        groups: &[Group],
        limits: Limits,
        origin: &str,
    ) -> Vec<(String, String)> {
        let yaml =
            |name: &str, text: String| vec![(name.to_owned(), format!("# {origin}\n{text}"))];
        match self {
            Self::Plain => Vec::new(),
            Self::Luogu => yaml("config.yml", luogu(groups, limits)),
            Self::Hydro => yaml("config.yaml", hydro(groups, limits)),
            Self::Lemon => vec![
                (format!("{problem}.cdf"), lemon(problem, groups, limits)),
                (self.folder(problem) + "origin.txt", format!("{origin}\n")),
                ("source/".to_owned(), String::new()),
            ],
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
    // With the time doubled, a set would pass Hydro's cap, and each submission would be cancelled.
    let doubled = JudgeName::Hydro.rules().doubled_time;
    let rates = doubled.iter().map(|language| format!("  {language}: 1\n")).join("");
    let mut text =
        format!("time: {time}\nmemory: {mebibytes}m\ntime_limit_rate:\n{rates}subtasks:\n");
    for Group { number, points, tests } in groups {
        text += &format!("  - id: {number}\n    score: {points}\n    type: min\n    cases:\n");
        for test in tests {
            text += &format!("      - input: {test}.in\n        output: {test}.out\n");
        }
    }
    text
}

/// A case with several files scores the least of them. LemonLime demands `{` as the first byte.
fn lemon(problem: &str, groups: &[Group], Limits { time, mebibytes }: Limits) -> String {
    let (folder, milliseconds) = (format!("{problem}/"), time.as_millis());
    let cases = groups.iter().map(|Group { points, tests, .. }| {
        let [inputs, outputs] = ["in", "out"]
            .map(|kind| tests.iter().map(|test| format!(r#""{folder}{test}.{kind}""#)).join(", "));
        format!(
            r#"        {{
          "fullScore": {points},
          "timeLimit": {milliseconds},
          "memoryLimit": {mebibytes},
          "inputFiles": [{inputs}],
          "outputFiles": [{outputs}]
        }}"#
        )
    });
    let cases = cases.format(",\n");
    let judge = JudgeName::Lemon.rules();
    let compilers = judge.configurations.iter();
    let compilers = compilers.map(|(name, setting)| format!(r#""{name}": "{setting}""#)).join(", ");
    let comparison = u8::from(judge.forgives_leading_blanks);
    format!(
        r#"{{
  "version": "1.0",
  "contestTitle": "{problem}",
  "tasks": [
    {{
      "problemTitle": "{problem}",
      "sourceFileName": "{problem}",
      "inputFileName": "{problem}.in",
      "outputFileName": "{problem}.out",
      "standardInputCheck": true,
      "standardOutputCheck": true,
      "taskType": 0,
      "subFolderCheck": false,
      "comparisonMode": {comparison},
      "diffArguments": "--ignore-space-change --text --brief",
      "realPrecision": 3,
      "specialJudge": "",
      "answerFileExtension": "out",
      "compilerConfiguration": {{{compilers}}},
      "testCases": [
{cases}
      ]
    }}
  ],
  "contestants": []
}}
"#
    )
}

/// The ways in which the judge would refuse a set of so many `tests`, unless its caps were raised.
pub fn past_the_caps(format: Format, limits: Limits, tests: u32) -> Vec<String> {
    let Some(Judge { name, caps: Some(caps), .. }) = format.judge() else { return Vec::new() };
    let Caps { mebibytes: most_mebibytes, total_time, files: most_files } = *caps;
    let (Limits { time, mebibytes }, files) = (limits, 2 * tests + 1);
    let [each, total, cap] = [time, time * tests, total_time].map(|it| it.as_secs_f64());
    let mut excesses = Vec::new();
    if total > cap {
        excesses.push(format!(
            "{tests} tests of {each} s make {total} s, past {name}'s default cap of {cap} s, for \
             Java as for every language"
        ));
    }
    if mebibytes > most_mebibytes {
        excesses
            .push(format!("{mebibytes} MiB is past {name}'s default cap of {most_mebibytes} MiB"));
    }
    if files > most_files {
        excesses.push(format!("{files} files are past {name}'s default cap of {most_files}"));
    }
    excesses
}
