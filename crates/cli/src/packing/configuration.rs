//! Writes each judge's configuration file. An `origin` is the line that says how to make the same set
//! again.

use anyhow::Result;
use itertools::Itertools;
use jzon::{JsonValue, object};
use yaml_rust2::{YamlEmitter, YamlLoader};

use crate::contract::{Generate, Handout};
use crate::judges::Blanks;
use crate::languages::Conditions;
use crate::process::Limits;
use crate::sets::{Group, Test};

/// Luogu's `config.yml`. Each test carries its subtask's full score, for the rule that takes the
/// minimum.
pub fn luogu<P: Generate>(set: &[Group<P>], limits: Limits, origin: &str) -> Result<String> {
    let mut configuration = JsonValue::new_object();
    for Group { number, points, tests, .. } in set {
        for test in tests {
            configuration[format!("{}.in", test.name)] = object! {
                timeLimit: milliseconds(limits),
                memoryLimit: limits.mebibytes * 1024,
                score: *points,
                subtaskId: *number,
            };
        }
    }
    Ok(format!("# {origin}\n{}", yaml(&configuration)?))
}

/// Hydro's `config.yaml`.
pub fn hydro<P: Generate>(
    set: &[Group<P>],
    conditions: &Conditions,
    origin: &str,
) -> Result<String> {
    let Conditions { judge, limits: Limits { time, mebibytes, .. }, files, problem } = conditions;
    let time = match time.subsec_millis() {
        0 => format!("{}s", time.as_secs()),
        _ => format!("{}ms", time.as_millis()),
    };
    let mut configuration = object! { time: time, memory: format!("{mebibytes}m") };
    if files.input.is_some() {
        configuration["filename"] = (*problem).into();
    }
    // With the time doubled, a set would pass Hydro's cap, and each submission would be cancelled.
    for &language in judge.doubled_time {
        configuration["time_limit_rate"][language] = 1.into();
    }
    let case = |Test { name, .. }: &Test<P>| {
        object! { input: format!("{name}.in"), output: format!("{name}.out") }
    };
    let subtasks = set.iter().map(|Group { number, points, tests, .. }| {
        let cases = tests.iter().map(case).collect_vec();
        object! { id: *number, score: *points, "type": "min", cases: cases }
    });
    configuration["subtasks"] = subtasks.collect_vec().into();
    Ok(format!("# {origin}\n{}", yaml(&configuration)?))
}

/// Hydro's `problem.yaml`. The problem is hidden, so that nobody reads it before the contest.
pub fn hydro_problem<P: Handout>() -> Result<String> {
    yaml(&object! { title: P::TITLE, pid: P::NAME, tag: [], hidden: true })
}

/// A problem in a LemonLime contest. A case with several files scores the least of them.
pub fn lemon_task<P: Generate>(set: &[Group<P>], conditions: &Conditions) -> JsonValue {
    let &Conditions { judge, problem, limits, ref files } = conditions;
    let cases = set.iter().map(|Group { points, tests, .. }| {
        let paths = |kind: &str| {
            tests.iter().map(|test| format!("{problem}/{}.{kind}", test.name)).collect_vec()
        };
        object! {
            fullScore: *points,
            timeLimit: milliseconds(limits),
            memoryLimit: limits.mebibytes,
            inputFiles: paths("in"),
            outputFiles: paths("out"),
        }
    });
    let mut compilers = JsonValue::new_object();
    for &(compiler, configuration) in judge.configurations {
        compilers[compiler] = configuration.into();
    }
    object! {
        problemTitle: problem,
        sourceFileName: problem,
        inputFileName: format!("{problem}.in"),
        outputFileName: format!("{problem}.out"),
        standardInputCheck: files.input.is_none(),
        standardOutputCheck: files.output.is_none(),
        taskType: 0,
        subFolderCheck: false,
        comparisonMode: u8::from(judge.forgiven_blanks == Blanks::AtBothEnds),
        diffArguments: "--ignore-space-change --text --brief",
        realPrecision: 3,
        specialJudge: "",
        answerFileExtension: "out",
        compilerConfiguration: compilers,
        testCases: cases.collect_vec(),
    }
}

/// LemonLime's `.cdf`. It demands `{` as the first byte, so the origin needs a file of its own.
pub fn lemon(title: &str, tasks: Vec<JsonValue>) -> String {
    object! { version: "1.0", contestTitle: title, tasks: tasks, contestants: [] }.pretty(2) + "\n"
}

fn milliseconds(limits: Limits) -> u64 {
    limits.time.as_millis() as u64
}

/// JSON is YAML too, but a coach who edits the file expects the indented form.
fn yaml(json: &JsonValue) -> Result<String> {
    let mut text = String::new();
    YamlEmitter::new(&mut text).dump(&YamlLoader::load_from_str(&json.dump())?[0])?;
    Ok(format!("{}\n", text.trim_start_matches("---\n")))
}
