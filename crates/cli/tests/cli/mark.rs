//! `cli mark`, and `score` on a contest. The contest is one that version 0.2.0 wrote, with one
//! tiny test left in each subtask.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use jzon::JsonValue;

use crate::class::scores;
use crate::contestant::*;
use crate::support::*;

/// A coach's folder that holds the contest `mock`, with these files in its `source`.
pub fn coach_with(files: &[(&str, &str)]) -> Contestant {
    fn copy(from: &Path, to: &Path) {
        fs::create_dir_all(to).unwrap();
        for name in names(from) {
            let (from, to) = (from.join(&name), to.join(&name));
            if from.is_dir() {
                copy(&from, &to)
            } else {
                fs::write(to, fs::read(from).unwrap()).unwrap()
            }
        }
    }
    let coach = Contestant::with("notes.txt", "mine");
    copy(&root().join("fixtures/contests/0.2.0"), &coach.path().join("mock"));
    fs::create_dir(coach.path().join("mock/source")).unwrap();
    files.iter().for_each(|(name, text)| coach.write(&format!("mock/source/{name}"), text));
    coach
}

/// Saves the contest again as LemonLime does, after a `change` to its banana task.
pub fn save_again(coach: &Contestant, change: impl FnOnce(&mut JsonValue)) {
    let mut contest = jzon::parse(&coach.read("mock/contest.cdf")).unwrap();
    change(&mut contest["tasks"][1]);
    contest["contestants"] = jzon::array![{ contestantName: "gone", score: [] }];
    coach.write("mock/contest.cdf", contest.dump());
}

/// A right program for banana, which first does what `start` says.
pub fn banana_after(start: &str) -> String {
    let text = source("fixtures/solutions/banana/every_node.cpp");
    let text = text.replace("int main() {", &format!("int main() {{ {start}"));
    format!("#include <cstdio>\n#include <cstdlib>\n{text}")
}

pub const OPEN: &str =
    r#"if (!freopen("banana.in", "r", stdin) || !freopen("banana.out", "w", stdout)) return 9;"#;

pub fn right() -> String {
    banana_after(OPEN)
}

/// The cell of `marks/scores.csv` in that row and column.
#[track_caller]
pub fn cell(coach: &Contestant, name: &str, column: &str) -> String {
    let rows = scores(&coach.path().join("marks"));
    let column = rows[0].iter().position(|it| it == column).unwrap();
    rows.iter().find(|row| row[0] == name).unwrap()[column].replace('\\', "/")
}

#[test]
fn a_released_contest_is_marked_on_both_problems_with_no_option() {
    let relay = source("fixtures/solutions/relay/walk_parents.cpp")
        .replace("int main() {", &format!("int main() {{ {}", OPEN.replace("banana", "relay")));
    let coach = coach_with(&[
        ("甲/banana.cpp", &right()),
        ("甲/relay.cpp", &relay),
        ("乙/relay.cpp", &relay),
    ]);
    let expected = "\
        name  total   relay banana  verdict\n\
        甲      200     100    100  relay: accepted; banana: accepted\n\
        乙      100     100      0  relay: accepted; banana: no file\n\
        wrote scores.csv and the reports to marks\n";
    assert_eq!(coach.cli("mark mock").success(), expected);

    let rows = scores(&coach.path().join("marks"));
    assert_eq!(rows[0][..5], ["name", "total", "relay", "banana", "relay subtask 1"]);
    assert_eq!(rows[0][14..17], ["relay verdict", "relay cause", "banana subtask 1"]);
    assert_eq!(
        rows[1].join(","),
        format!("甲,200,100,100,{}accepted,,10,20,20,20,30,accepted,", "10,".repeat(10))
    );
    assert_eq!(names(&coach.path().join("marks/reports")), ["乙"]);
    assert!(
        coach
            .read("marks/reports/乙/banana/report.txt")
            .starts_with("contestant: 乙, problem: banana\n")
    );
    assert_eq!(names(&coach.path().join("mock")), ["contest.cdf", "data", "source"]);

    fs::remove_dir_all(coach.path().join("mock/source/甲")).unwrap();
    assert!(coach.cli("mark mock/contest.cdf").success().ends_with(" to marks-2\n"));
    assert_eq!(scores(&coach.path().join("marks")), rows);
}

#[test]
fn a_contest_that_was_saved_again_is_marked_by_its_new_settings() {
    let open = r#"if (!freopen("tree.txt", "r", stdin)) return 9;"#;
    let large =
        banana_after(&format!("{open} static volatile char room[99 << 20]; room[0] = room[1];"));
    let newer = format!("#include <optional>\nstd::optional<int> maybe;\n{}", banana_after(open));
    let coach = coach_with(&[
        ("large/banana/banana.cpp", &large),
        ("newer/banana/banana.cpp", &newer),
        ("blank/banana/banana.cpp", &banana_after(&format!("{open} putchar(' ');"))),
        ("flat/banana.cpp", &newer),
    ]);
    save_again(&coach, |task| {
        task["subFolderCheck"] = true.into();
        task["inputFileName"] = "tree.txt".into();
        task["standardOutputCheck"] = true.into();
        task["comparisonMode"] = 0.into();
        task["compilerConfiguration"]["g++"] = "C++17 O2".into();
        task["testCases"][1]["memoryLimit"] = 64.into();
        task["testCases"][4]["fullScore"] = 35.into();
    });
    coach.cli("mark mock").success();
    let marks = ["newer", "large", "blank", "flat"].map(|name| cell(&coach, name, "banana"));
    assert_eq!(marks, ["105", "85", "0", "0"]);
    let report = coach.read("marks/reports/large/banana/report.txt");
    assert!(report.contains(" --memory-limit 64 ") && report.contains("cannot follow"), "{report}");
}

#[test]
#[cfg(unix)]
fn each_subtask_has_its_own_time() {
    let start = format!(
        "{OPEN} while (clock() < CLOCKS_PER_SEC / 4) for (volatile int i = 0; i < 99999; i++) {{}}"
    );
    let coach =
        coach_with(&[("ann/banana.cpp", &format!("#include <ctime>\n{}", banana_after(&start)))]);
    save_again(&coach, |task| task["testCases"][2]["timeLimit"] = 100.into());
    let table = coach.cli("score banana mock").success();
    assert!(table.ends_with("ann      80   10  20   0  20  30  time limit\n"), "{table}");
}

#[test]
fn a_spoiled_contest_is_an_error_before_anything_runs() {
    let check = |spoil: &dyn Fn(&Contestant), message: &str| {
        let coach = coach_with(&[("ann/relay.cpp", "?")]);
        spoil(&coach);
        let mut ran = coach.cli("mark mock");
        ran.err = ran.err.replace('\\', "/");
        ran.assert_error(2, message);
        assert!(ran.out.is_empty() && !ran.err.contains("judge:"), "{ran:?}");
        assert_eq!(names(coach.path()), ["mock", "notes.txt"]);
    };
    for (file, text, message) in [
        ("contest.cdf", "{\"tasks\": [", "mock/contest.cdf is not the JSON"),
        ("contest.cdf", "{}", "mock/contest.cdf: tasks must be a list"),
        ("data/banana/banana001.in", "20\n3\n", "mock/data/banana/banana001.in:"),
        (
            "data/banana/banana001.out",
            "",
            "mock/data/banana/banana001.out does not hold the answers",
        ),
        ("data/relay/relay001.out", "\0", "mock/data/relay/relay001.out does not hold the answers"),
    ] {
        check(&|coach| coach.write(&format!("mock/{file}"), text), message);
    }
    for (file, message) in [
        ("contest.cdf", "mock holds no .cdf"),
        ("data/banana/banana001.out", "cannot read mock/data/banana/banana001.out"),
    ] {
        check(&|coach| fs::remove_file(coach.path().join("mock").join(file)).unwrap(), message);
    }
    for (key, value, message) in [
        (
            "sourceFileName",
            JsonValue::from("apple"),
            "task 2: \"banana\", with the source name \"apple\", is not ours",
        ),
        ("sourceFileName", "relay".into(), "relay is set twice"),
        ("taskType", 1.into(), "task 2: taskType must be 0"),
        ("comparisonMode", 4.into(), "task 2: comparisonMode must be 0 or 1"),
        ("outputFileName", "../a".into(), "task 2: outputFileName must be a file's name"),
        ("subFolderCheck", JsonValue::Null, "task 2: subFolderCheck must be true or false"),
        ("compilerConfiguration", jzon::object! {}, "must name a configuration of g++"),
    ] {
        check(&|coach| save_again(coach, |task| task[key] = value.clone()), message);
    }
    let no_time =
        |coach: &Contestant| save_again(coach, |task| task["testCases"][2]["timeLimit"] = 0.into());
    check(&no_time, "task 2, subtask 3: timeLimit must be a whole number from 1");
}

#[test]
fn a_contest_that_windows_has_saved_gives_the_same_marks() {
    let coach = coach_with(&[("ann/banana.cpp", &right())]);
    for file in ["contest.cdf", "data/banana/banana001.in", "data/banana/banana001.out"] {
        let (path, mark) =
            (format!("mock/{file}"), if file == "contest.cdf" { "\u{feff}" } else { "" });
        coach.write(&path, format!("{mark}{}", coach.read(&path).replace('\n', "\r\n")));
    }
    coach.cli("mark mock").success();
    assert_eq!(cell(&coach, "ann", "banana"), "100");
}

#[test]
fn score_takes_a_contests_settings_and_refuses_others() {
    let coach = coach_with(&[("ann/banana.cpp", &right()), ("ann/relay.cpp", "?")]);
    for class in
        ["mock", "mock/source --judge lemon --file-io --seed 7 --time-limit 1 --memory-limit 512"]
    {
        let ran = coach.cli(&format!("score banana {class} --subtask 5"));
        assert!(!ran.err.contains("relay.cpp"), "{ran:?}");
        assert_eq!(ran.success(), "name  score    5  verdict\nann      30   30  accepted\n");
    }
    save_again(&coach, |task| task["standardInputCheck"] = true.into());
    for option in ["--judge luogu", "--seed 8", "--time-limit 2", "--memory-limit 256", "--file-io"]
    {
        let name = option.split(' ').next().unwrap();
        coach
            .cli(&format!("score banana mock/source {option}"))
            .assert_error(2, &format!("{name} contradicts"));
    }
    coach.cli("score banana mock --subtask 6").assert_error(2, "has 1 to 5");
    for out in ["mock/source/marks", "mock/data/marks"] {
        coach.cli(&format!("mark mock --out {out}")).assert_error(2, "is within");
    }
    fs::remove_file(coach.path().join("mock/contest.cdf")).unwrap();
    coach.cli("score banana mock").assert_error(2, "holds no .cdf");
}

#[test]
fn a_source_is_found_where_lemonlime_finds_it_and_every_other_is_named() {
    let listed = [
        "U3_P2_R1.cc.cc14o2",
        "archive/all.zip",
        "copy/banana(1).cpp",
        "named/甲-relay.cpp",
        "nested/banana/banana.cpp",
        "pascal/banana.pas",
        "rust/banana.rs",
        "spare/banana.py",
        "spare/old/banana.cpp",
        "text/banana.cpp.txt",
        "twice/twice/banana.cpp",
        "乙.cpp",
    ];
    let coach = coach_with(&listed.map(|name| (name, "?")));
    coach.write("mock/source/spare/Banana.cpp", right());
    for (name, text) in
        [("Banana.exe", "MZ"), ("banana2.in", "1\r\n3\r\n"), (".vscode/a.json", "{}")]
    {
        coach.write(&format!("mock/source/spare/{name}"), text);
    }
    let ran = coach.cli("mark mock");
    ran.assert_error(2, "some contestants were not marked");
    let before = ran.err.split_once("judge:").unwrap().0.replace('\\', "/");
    assert_eq!(before.lines().filter_map(|line| line.strip_prefix("  ")).collect_vec(), listed);

    let sheet = coach.read("marks/scores.csv").replace('\\', "/");
    listed.iter().for_each(|name| assert!(sheet.contains(name), "{name}: {sheet}"));
    let marks =
        ["spare", "nested", "rust", "pascal", "乙.cpp"].map(|name| cell(&coach, name, "total"));
    assert_eq!(marks, ["100", "0", "0", "", ""]);
    assert_eq!(cell(&coach, "pascal", "banana verdict"), "not marked");
    assert!(!cell(&coach, "named", "banana cause").contains("甲-relay.cpp"));
}

#[test]
fn the_cause_is_what_was_observed() {
    let (input, output) =
        (r#"freopen("banana.in", "r", stdin);"#, r#"freopen("banana.out", "w", stdout);"#);
    let misnamed = format!("{input} {}", output.replace(".out", ".ans"));
    let cases = [
        ("printed", input.to_owned(), "it wrote to standard output, and not to banana.out; the "),
        ("misnamed", misnamed, "it wrote no file banana.out; it made the file banana.ans; the "),
        ("empty", format!("{OPEN} getchar(); return 0;"), "it left its output empty; the "),
        (
            "forgot",
            String::new(),
            if cfg!(windows) { "it wrote no" } else { "it never read its input; it wrote no" },
        ),
        ("status", format!("{OPEN} getchar(); return 3;"), "it ended with exit code 3; the "),
        ("wrong", format!("{OPEN} puts(\"0\");"), "the smallest failing input found has 1 event"),
    ];
    let coach = coach_with(&[("thief/banana.cpp", "#include \"../wrong/banana.cpp\"\n")]);
    for (name, start, _) in &cases {
        coach.write(&format!("mock/source/{name}/banana.cpp"), banana_after(start));
    }
    coach.cli("mark mock").success();
    for (name, _, cause) in cases {
        let found = cell(&coach, name, "banana cause");
        assert!(found.starts_with(cause), "{name}: {found}");
    }
    assert!(cell(&coach, "thief", "banana cause").ends_with("without its headers"));

    let (folder, report) =
        ("marks/reports/wrong/banana", coach.read("marks/reports/wrong/banana/report.txt"));
    let retry = report.lines().find_map(|line| line.strip_prefix("retry:   ")).unwrap();
    let retry = || cli_in(&coach.path().join(folder), retry.split_once(' ').unwrap().1, "");
    retry().assert_verdict("wrong answer");
    coach.write(&format!("{folder}/banana.cpp"), right());
    retry().success();
}
