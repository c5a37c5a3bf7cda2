//! Builds the `cli` commands that a report prints for the user to copy.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use itertools::{Itertools, chain};

use super::{LANGUAGES, Lang, Line};
use crate::contract::Generate;
use crate::judges::JudgeName;
use crate::sets::PlannedLog;
use crate::text::{command_line, shown, word};

/// The options for a judge and its rules. One that is `None` is left out.
#[derive(Clone, Copy, Default)]
pub struct Rules {
    pub judge: Option<JudgeName>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u32>,
    pub file_io: bool,
}

/// A program on a problem, as `stress` and `score` take it.
pub struct Trial {
    pub problem: &'static str,
    pub rules: Rules,
    /// Its path, or else `--` and its command.
    pub program: Vec<OsString>,
    /// Whether the command is for another machine, where our own path and language mean nothing.
    pub is_handed_on: bool,
}

/// What `stress` is to try. One that is `None` is left out.
#[derive(Clone, Copy, Default)]
pub struct Cases<'a> {
    pub input: Option<&'a Path>,
    pub subtask: Option<usize>,
    pub seed: Option<u64>,
    pub out: Option<&'a Path>,
}

impl Trial {
    pub fn stress(&self, Cases { input, subtask, seed, out }: Cases) -> String {
        let path = |path: &Path| word(path.as_ref());
        let options = chain![
            option("--input", input.map(path)),
            option("--subtask", subtask),
            option("--seed", seed),
            option("--out", out.map(path)),
        ];
        self.command("stress", options)
    }

    pub fn score(&self) -> String {
        self.command("score", [])
    }

    fn command(&self, subcommand: &str, options: impl IntoIterator<Item = String>) -> String {
        let (cli, language) = if self.is_handed_on {
            (format!("cli{EXE_SUFFIX}"), None)
        } else {
            (cli(), language())
        };
        let (start, program) = (
            format!("{cli} {subcommand} {}", self.problem),
            self.program.iter().map(|it| word(it)),
        );
        chain![[start], options, self.rules.spelled(None), language, program].join(" ")
    }
}

impl Rules {
    fn spelled(self, seed: Option<u64>) -> impl Iterator<Item = String> {
        chain![
            option("--judge", self.judge.map(JudgeName::word)),
            option("--seed", seed),
            option("--time-limit", self.time_limit.map(|time| time.as_secs_f64())),
            option("--memory-limit", self.memory_limit),
            self.file_io.then(|| "--file-io".to_owned()),
        ]
    }
}

pub fn explain(problem: &str, input: &Path, at: Option<usize>) -> String {
    chain![
        [format!("{} explain {problem} {}", cli(), word(input.as_ref()))],
        option("--at", at),
        language()
    ]
    .join(" ")
}

pub fn mark(contest: &Path) -> String {
    chain![[format!("{} mark {}", cli(), word(contest.as_ref()))], language()].join(" ")
}

/// The command that marks a folder of sources on the tests of that `seed`.
pub fn score_a_folder(problem: &str, rules: Rules, seed: u64) -> String {
    let (start, out) =
        (format!("{} score {problem} FOLDER", cli()), format!("--out {problem}-marks"));
    chain![[start], rules.spelled(Some(seed)), [out], language()].join(" ")
}

/// The `subcommand` that writes a set to the `target`. Without one it names no path, not even ours,
/// so that it can be kept in the set.
pub fn write_a_set(subcommand: &str, target: Option<&Path>, rules: Rules, seed: u64) -> String {
    let start = match target {
        Some(path) => format!("{} {subcommand} {}", cli(), word(path.as_ref())),
        None => format!("cli {subcommand} TARGET"),
    };
    let plain = rules.judge.is_none().then(|| "--judge plain".to_owned());
    chain![[start], plain, rules.spelled(Some(seed))].join(" ")
}

/// This command as it was typed, with a `seed` that we chose.
pub fn as_typed(seed: Option<u64>) -> String {
    let typed = std::env::args_os().skip(1).collect_vec();
    let (options, program) =
        typed.split_at(typed.iter().position(|it| it == "--").unwrap_or(typed.len()));
    let words = |words: &[OsString]| words.iter().map(|it| word(it)).collect_vec();
    chain![[cli()], words(options), option("--seed", seed), words(program)].join(" ")
}

/// The way to get a log: the command that prints it, or else its name.
pub fn origin<P: Generate>(log: &PlannedLog<P>) -> String {
    match log {
        PlannedLog::Shape { shape, subtask, size, seed } => {
            let start = format!(
                "{} gen {} --shape {} --size {size} --seed {seed}",
                cli(),
                P::NAME,
                shape.name
            );
            chain([start], option("--subtask", *subtask)).join(" ")
        }
        PlannedLog::Sample { number, .. } => Line::Sample(*number).to_string(),
        PlannedLog::File(path) => shown(path),
        PlannedLog::Fullest(extreme, _) => extreme.to_string(),
        PlannedLog::Given(name, _) => name.clone(),
    }
}

/// This program by the path that started it.
fn cli() -> String {
    // In PowerShell, plain `cli` is an alias of `Clear-Item`.
    let name = std::env::args_os().next().filter(|name| name != "cli");
    command_line([name.unwrap_or_else(|| format!("cli{EXE_SUFFIX}").into())])
}

/// The option that keeps to this run's language, if the system's is another.
fn language() -> Option<String> {
    let &(ours, _) = LANGUAGES.get().filter(|(ours, system)| ours != system)?;
    option("--lang", Some(if ours == Lang::Zh { "zh" } else { "en" }))
}

fn option(name: &str, value: Option<impl ToString>) -> Option<String> {
    value.map(|value| format!("{name} {}", value.to_string()))
}
