//! `cli contest`: all that a judge and its contestants need.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use tempfile::tempdir;
use yaml_rust2::{Yaml, YamlLoader};

use crate::pack::unzip;
use crate::support::*;

const SEED: &str = "918273645";

/// Checks a statement against the solver and the validator, and so its large samples.
fn check_handout(problem: &str, statement: &str, samples: &Path, tests: &Path) {
    assert!(!statement.contains(SEED), "with the seed, a contestant could make the tests");
    let fenced = |name: String| {
        statement.split_once(&format!("```{name}\n")).map(|it| it.1.split_once("```").unwrap().0)
    };
    let small =
        (1..).map_while(|it| fenced(format!("input{it}")).zip(fenced(format!("output{it}"))));
    assert_ne!(small.clone().count(), 0);
    for (log, answers) in small {
        cli(&format!("validate {problem}"), log).success();
        assert_eq!(cli(problem, log).success(), answers);
    }

    let tests = files(tests, "in").iter().map(|test| text_of(test)).collect_vec();
    let listed = statement.lines().filter_map(|line| line.split_once("满足子任务 ")).collect_vec();
    assert_eq!([listed.len() * 2, names(samples).len()], [8; 2]);
    let subtasks = listed.iter().map(|(files, rest)| {
        let (log, _, answers) = files.split('`').skip(1).next_tuple().unwrap();
        let (log, subtask) = (text_of(&samples.join(log)), rest.split(' ').next().unwrap());
        cli_large(&format!("validate {problem} --subtask {subtask}"), &log);
        assert!(cli_large(problem, &log) == text_of(&samples.join(answers)));
        assert!(!tests.contains(&log));
        subtask
    });
    assert_eq!(subtasks.unique().count(), 4);

    let (origin, rows): (_, &[&str]) = match problem {
        "relay" => (
            "CCF CSP 202109-5",
            &[
                r"$1 \le m \le 3 \times 10^{5}$，$2 \le p < 2^{30}$",
                r"| 1 | 10 | $T = 1$，$m \le 5000$ |",
                r"| 5 | 10 | $T = 0$，$r - l \le 10$ |",
                r"| 10 | 10 | $T = 1$ |",
            ],
        ),
        _ => (
            "洛谷 P11488",
            &[
                r"$n \le 10^{18}$",
                r"| 2 | 20 | 自始至终 $n \le 5 \times 10^{5}$ |",
                r"| 3 | 20 | 不含第 2 种操作 |",
                r"| 5 | 30 | 无 |",
            ],
        ),
    };
    for part in rows.iter().chain([&origin]) {
        assert!(statement.contains(part), "{part}\n{statement}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "Wine takes too long over more sets")]
fn hydro_gets_one_zip_with_a_folder_for_each_problem() {
    let folder = tempdir().unwrap();
    let args = format!("contest mock.zip --judge hydro --seed {SEED} --file-io --memory-limit 256");
    let ran = cli_in(folder.path(), &args, "");
    assert_eq!((ran.code, ran.err.as_str()), (Some(0), ""));
    let contest = folder.path().join("unpacked");
    unzip(&folder.path().join("mock.zip"), &contest);
    assert_eq!(names(&contest), ["banana", "relay"]);

    for (problem, seconds) in [("relay", 2), ("banana", 1)] {
        let path = |name: &str| contest.join(problem).join(name);
        let yaml =
            |name| -> Yaml { YamlLoader::load_from_str(&text_of(&path(name))).unwrap().remove(0) };
        assert_eq!(
            names(&path("")),
            ["additional_file", "problem.yaml", "problem_zh.md", "testdata"]
        );
        assert!(names(&path("testdata")).len() + names(&path("additional_file")).len() < 100);
        let (facts, configuration) = (yaml("problem.yaml"), yaml("testdata/config.yaml"));
        assert_eq!((facts["pid"].as_str(), facts["hidden"].as_bool()), (Some(problem), Some(true)));
        let settings = ["filename", "memory"].map(|key| configuration[key].as_str());
        assert_eq!(settings, [Some(problem), Some("256m")]);

        let statement = text_of(&path("problem_zh.md"));
        assert!(statement.starts_with(&format!("# {}", facts["title"].as_str().unwrap())));
        let rules = format!("时间限制 {seconds} 秒，内存限制 256 MiB。从文件 `{problem}.in` 读入");
        assert!(
            statement.contains(&rules) && statement.contains("(file://down.zip)"),
            "{statement}"
        );
        let samples = folder.path().join(problem);
        unzip(&path("additional_file/down.zip"), &samples);
        check_handout(problem, &statement, &samples, &path("testdata"));
    }
}

#[test]
#[cfg_attr(windows, ignore = "Wine takes too long over more sets")]
fn lemonlime_gets_one_contest_with_the_tests_of_pack() {
    let folder = tempdir().unwrap();
    let report =
        cli_in(folder.path(), &format!("contest mock --judge lemon --seed {SEED}"), "").success();
    let marking =
        format!(" score banana mock/source --judge lemon --seed {SEED} --out banana-marks\n");
    assert!(report.ends_with(&marking), "{report}");
    let path = |name: &str| folder.path().join("mock").join(name);
    assert_eq!(names(&path("")), ["contest.cdf", "data", "down", "source"]);
    assert_eq!(names(&path("source")), [""; 0]);

    let contest = jzon::parse(&text_of(&path("contest.cdf"))).unwrap();
    for (problem, task) in PROBLEMS.into_iter().zip_eq(contest["tasks"].members()) {
        assert!(task["sourceFileName"] == problem && task["standardInputCheck"] == true);
        let statement = text_of(&path(&format!("down/{problem}.md")));
        assert!(
            statement.contains("从标准输入读入") && statement.contains(&format!("`{problem}.cpp`"))
        );
        check_handout(
            problem,
            &statement,
            &path(&format!("down/{problem}")),
            &path(&format!("data/{problem}")),
        );
    }

    let pack = format!("pack banana alone --judge lemon --seed {SEED} --file-io");
    cli_in(folder.path(), &pack, "").success();
    let mut task =
        jzon::parse(&text_of(&folder.path().join("alone/banana.cdf"))).unwrap()["tasks"][0].take();
    for key in ["standardInputCheck", "standardOutputCheck"] {
        assert_eq!(task[key], false);
        task[key] = true.into();
    }
    assert_eq!(task, contest["tasks"][1]);
    for test in files(&folder.path().join("alone/data/banana"), "in") {
        let ours = path("data/banana").join(test.file_name().unwrap());
        assert!(fs::read(ours).unwrap() == fs::read(test).unwrap());
    }
}
