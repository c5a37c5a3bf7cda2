//! `cli contest` writes everything that a judge and its contestants need.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use tempfile::tempdir;
use yaml_rust2::{Yaml, YamlLoader};

use crate::pack::unzip;
use crate::support::*;

const SEED: &str = "918273645";
const ORIGINS: [&str; 3] = ["202109-5", "箱根", "P11488"];

/// Checks a statement against the solver and the validator, and so its large samples.
fn check_handout(problem: &str, statement: &str, samples: &Path, tests: &Path) {
    assert!(!statement.contains(SEED), "with the seed, a contestant could make the tests");
    let fenced = |name: String| {
        statement.split_once(&format!("```{name}\n")).map(|it| it.1.split_once("```").unwrap().0)
    };
    let small =
        (1..).map_while(|it| fenced(format!("input{it}")).zip(fenced(format!("output{it}"))));
    let small_samples = small.clone().count();
    assert_ne!(small_samples, 0);
    for (number, (log, answers)) in (1..).zip(small) {
        let file = |kind| text_of(&samples.join(format!("{problem}{number}.{kind}")));
        assert_eq!([file("in"), file("ans")], [log, answers]);
        cli(&format!("validate {problem}"), log).success();
        assert_eq!(cli(problem, log).success(), answers);
    }

    let tests = files(tests, "in").iter().map(|test| text_of(test)).collect_vec();
    let listed = statement.lines().filter_map(|line| line.split_once("满足子任务 ")).collect_vec();
    assert_eq!(names(samples).len(), 2 * (small_samples + listed.len()));
    let mut subtasks = listed.iter().map(|(files, rest)| {
        let (log, _, answers) = files.split('`').skip(1).next_tuple().unwrap();
        let (log, subtask) = (text_of(&samples.join(log)), rest.split(' ').next().unwrap());
        cli_large(&format!("validate {problem} --subtask {subtask}"), &log);
        assert!(cli_large(problem, &log) == text_of(&samples.join(answers)));
        assert!(!tests.contains(&log));
        subtask
    });
    assert_eq!(subtasks.join(" "), if problem == "relay" { "1 5 7 9" } else { "1 2 3 4 5" });

    let rows: &[&str] = match problem {
        "relay" => &[
            "1 ≤ m ≤ 3 × 10⁵，2 ≤ p < 2³⁰",
            "| 1 | 10 | T = 1，m ≤ 5000 |",
            "| 5 | 10 | T = 0，r − l ≤ 10 |",
            "| 10 | 10 | T = 1 |",
        ],
        _ => &[
            "n ≤ 10¹⁸",
            "| 2 | 20 | 自始至终 n ≤ 5 × 10⁵ |",
            "| 3 | 20 | 不含第 2 种操作 |",
            "| 5 | 30 | 无 |",
        ],
    };
    for part in rows {
        assert!(statement.contains(part), "{part}\n{statement}");
    }
    for part in ["$", "\\"].iter().chain(&ORIGINS) {
        assert!(!statement.contains(part), "{part}\n{statement}");
    }
}

#[test]
fn hydro_gets_no_folder() {
    let folder = tempdir().unwrap();
    cli_in(folder.path(), "contest new/mock --judge hydro", "")
        .assert_error(2, "a name that ends in .zip");
    assert_eq!(names(folder.path()), [""; 0]);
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
            ["additional_file", "for-the-coach.txt", "problem.yaml", "problem_zh.md", "testdata"]
        );
        assert!(names(&path("testdata")).len() + names(&path("additional_file")).len() < 100);
        let (facts, configuration) = (yaml("problem.yaml"), yaml("testdata/config.yaml"));
        assert_eq!((facts["pid"].as_str(), facts["hidden"].as_bool()), (Some(problem), Some(true)));
        let settings = ["filename", "memory"].map(|key| configuration[key].as_str());
        assert_eq!(settings, [Some(problem), Some("256m")]);

        let statement = text_of(&path("problem_zh.md"));
        assert!(
            !statement
                .contains(facts["title"].as_str().map(|it| format!("# {it}")).unwrap().as_str())
        );
        assert!(statement.contains("`C++14(O2)`"), "{statement}");
        assert!(ORIGINS.iter().any(|it| text_of(&path("for-the-coach.txt")).contains(it)));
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
    assert!(report.ends_with(" mark mock\n"), "{report}");
    let path = |name: &str| folder.path().join("mock").join(name);
    assert_eq!(names(&path("")), ["contest.cdf", "data", "down", "for-the-coach.txt", "source"]);
    assert!(ORIGINS.iter().all(|it| text_of(&path("for-the-coach.txt")).contains(it)));
    assert_eq!(names(&path("source")), [""; 0]);

    let contest = jzon::parse(&text_of(&path("contest.cdf"))).unwrap();
    for (problem, task) in PROBLEMS.into_iter().zip_eq(contest["tasks"].members()) {
        assert!(task["sourceFileName"] == problem && task["standardInputCheck"] == true);
        let statement = text_of(&path(&format!("down/{problem}.md")));
        assert!(
            statement.contains("从标准输入读入") && statement.contains(&format!("`{problem}.cpp`"))
        );
        let page = text_of(&path(&format!("down/{problem}.html")));
        for part in
            ["<meta charset=\"utf-8\">", "<h1>", "<table>", "<pre><code class=\"language-input1\">"]
        {
            assert!(page.contains(part), "{page}");
        }
        for part in ["<script", "src=", "href=", "url(", "**", "`", "{body}"].iter().chain(&ORIGINS)
        {
            assert!(!page.contains(part), "{part}: {page}");
        }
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
