//! `cli score` on a folder: the table, the CSV and the reports.

use std::fs;
use std::path::Path;

use itertools::Itertools;

use crate::contestant::Contestant;
use crate::support::*;

const MARK: &str = "score banana class --seed 1 --subtask 1 --time-limit 60";
/// It compiles fast, and is wrong on every test.
const SILENT: &str = "int main(void) { return 0; }\n";

fn class_of(files: &[(&str, &str)]) -> Contestant {
    let coach = Contestant::with("notes.txt", "");
    files.iter().for_each(|(name, text)| coach.write(&format!("class/{name}"), text));
    coach
}

fn right() -> String {
    source("fixtures/solutions/banana/every_node.cpp")
}

/// The rows of `scores.csv`, as another's reader sees them.
pub fn scores(out: &Path) -> Vec<Vec<String>> {
    let text = text_of(&out.join("scores.csv"));
    let text = text.strip_prefix('\u{feff}').expect("Excel needs a byte-order mark");
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    reader.records().map(|row| row.unwrap().iter().map(String::from).collect()).collect()
}

#[test]
fn each_layout_is_found_and_each_fault_costs_its_own_row() {
    let flood = "#include <stdio.h>\nint main(void) { for (;;) printf(\"%9999d\", 1); }\n";
    let coach = class_of(&[
        ("张三.cpp", &right()),
        ("张三.exe", "\0"),
        ("nested/banana/banana.cpp", &right()),
        ("nested/banana/banana.in", "1\n3\n"),
        ("nested/relay/relay.cpp", "?"),
        ("plain/Banana.c", SILENT),
        ("plain/._banana.cpp", "\0"),
        ("plain/brute.cpp", "?"),
        ("pascal.pas", "?"),
        ("U3_P2_R1.cc.cc14o2", "?"),
        ("absent/relay.cpp", "?"),
        ("twice/banana.cpp", "?"),
        ("twice/banana/banana.py", "?"),
        ("both.c", "?"),
        ("both/banana.c", "?"),
        ("broken.c", "int main(void) {\nreturn x; }\n"),
        ("crash.c", "int main(void) { return 3; }\n"),
        ("flood.c", flood),
        (".DS_Store", "\0"),
        ("__MACOSX/._张三.cpp", "\0"),
    ]);
    coach.write("class/wide.cpp", b"\xff\xfe?\0");
    let before = names(&coach.path().join("class"));

    let ran = coach.cli(MARK);
    ran.assert_error(2, "some contestants were not marked");
    let table = ran.out.replace('\\', "/");
    let expected = "\
        name    score    1  verdict\n\
        nested     10   10  accepted\n\
        张三       10   10  accepted\n\
        absent      0    0  no file: there is no banana.cpp, or the like in another language\n\
        both        0    0  ambiguous: both/banana.c and both.c\n\
        broken      0    0  compile error\n\
        crash       0    0  crash\n\
        flood       0    0  output limit\n\
        plain       0    0  wrong answer\n\
        twice       0    0  ambiguous: twice/banana.cpp and twice/banana/banana.py\n\
        wide        0    0  compile error: class/wide.cpp is saved as UTF-16, which no judge \
        compiles: save it as UTF-8\n\
        pascal              not marked: pascal.pas is Pascal, which cli does not build\n\
        note for plain: passed over: plain/brute.cpp\n\
        note: passed over: U3_P2_R1.cc.cc14o2, as it is not where a contestant's source belongs\n";
    assert_eq!(table, expected);
    assert_eq!(names(&coach.path().join("class")), before);
    assert_eq!(names(coach.path()), ["class", "notes.txt"]);
}

#[test]
fn who_lost_points_gets_a_report_and_a_small_log() {
    let overrun = "#include <stdio.h>\nint a[2];\nint main(void) {\n\
                   int m = 0; if (scanf(\"%d\", &m)) a[m % 2 + 2] = 1;\nreturn 0; }\n";
    let coach = class_of(&[
        ("right.cpp", &right()),
        ("wrong.c", SILENT),
        ("overrun.c", overrun),
        ("broken.c", "int main(void) {\nreturn x; }\n"),
        ("absent/relay.c", "?"),
    ]);
    coach.cli(&format!("{MARK} --out marks")).success();

    let (out, rows) = (coach.path().join("marks"), scores(&coach.path().join("marks")));
    assert_eq!(rows[0], ["name", "score", "subtask 1", "verdict", "cause"]);
    assert_eq!(rows[1], ["right", "10", "10", "accepted", ""]);
    assert_eq!(
        rows[2],
        ["absent", "0", "0", "no file", "there is no banana.cpp, or the like in another language"]
    );
    assert!(rows[3][4].starts_with("broken.c:2:8: error: "), "{rows:?}");
    assert!(rows[4][4].contains(", at overrun.c:4 in main: int m = 0;"), "{rows:?}");
    assert_eq!(rows[5][..4], ["wrong", "0", "0", "wrong answer"]);
    assert!(
        rows[5][4]
            .ends_with("it left its output empty; the smallest failing input found has 1 event"),
        "{rows:?}"
    );

    assert_eq!(names(&out.join("reports")), ["absent", "broken", "overrun", "wrong"]);
    let read = |name: &str| text_of(&out.join("reports").join(name));
    assert!(read("broken/report.txt").contains("compile error:\n  broken.c:2:8: error: "));
    assert_eq!(
        [read("wrong/counterexample.in"), read("wrong/counterexample.out")],
        ["1\n3\n", "1\n"]
    );
    let report = read("wrong/report.txt");
    for part in [
        "judge: Luogu, compiled with: gcc ",
        "\nsubtask 1, banana001: wrong answer: ",
        "input:\n  1\n  3\n",
    ] {
        assert!(report.contains(part), "{report}");
    }
    assert!(report.ends_with("\nscore: 0 of 10\n"), "{report}");
}

#[test]
fn a_name_stays_text_in_a_spreadsheet() {
    let kept = ["2023001", "a,b", "01张三", "张\u{3000}三"]
        .into_iter()
        .chain(cfg!(unix).then_some("a,\"b\"\n"));
    let marked = ["=1+1", "@a", "+1", "-a", "＝1", "007", "3-2", "1E5", "202301010001"];
    let coach = class_of(&[]);
    for name in kept.clone().chain(marked) {
        fs::create_dir_all(coach.path().join("class").join(name)).unwrap();
    }
    coach.cli("score relay class --out marks").success();

    let rows = scores(&coach.path().join("marks"));
    assert_eq!(rows[0].len(), 14);
    let expected = kept.map(String::from).chain(marked.map(|name| format!("'{name}")));
    let found = rows[1..].iter().map(|row| row[0].clone());
    assert_eq!(found.sorted().collect_vec(), expected.sorted().collect_vec());
}

#[test]
fn nothing_is_written_into_the_class_or_over_earlier_marks() {
    let coach = class_of(&[("ann/relay.c", SILENT)]);
    coach.write("marks/scores.csv", "mine");
    fs::create_dir(coach.path().join("empty")).unwrap();
    for (args, message) in [
        ("class --out class/new/marks", "is within class,"),
        ("class --out class/ann/marks", "is within class,"),
        ("class --out new/../class/marks", "is within class,"),
        ("class --out new/../marks", "is in use"),
        ("class --out marks", "marks is in use"),
        ("class --out notes.txt", "notes.txt is in use"),
        ("class/ann/relay.c --out new", "--out is for a class"),
        ("empty --out new", "empty holds no contestant"),
    ] {
        coach.cli(&format!("score relay {args}")).assert_error(2, message);
        assert_eq!(names(coach.path()), ["class", "empty", "marks", "notes.txt"]);
        assert_eq!(names(&coach.path().join("class")), ["ann"]);
        assert_eq!(coach.read("marks/scores.csv"), "mine");
    }
}

#[test]
#[cfg(unix)]
fn a_missing_compiler_is_nobodys_zero() {
    let coach = class_of(&[("ann.java", "?"), ("bob/banana.c", "?")]);
    let ran = crate::shell::shell(coach.path(), "PATH=none $CLI score relay class --out marks");
    ran.assert_error(2, "some contestants were not marked");
    assert!(ran.out.contains("not marked: ann.java is Java, but there is no working javac"));
    let rows = scores(&coach.path().join("marks"));
    assert_eq!([&rows[1][..2], &rows[2][..2]], [["bob", "0"], ["ann", ""]]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_failure_counts_only_if_it_happens_again_with_nothing_beside_it() {
    // Each fails in its own way on its first run alone, as if a neighbour had been to blame. They
    // note that run in the coach's folder, so they must not be confined.
    let coach = class_of(&[("endless.c", "int main(void) { for (;;) {} }")]);
    for (name, failure) in [
        ("crash", "exit(3)"),
        ("slow", "for (volatile int on = 1; on;) {}"),
        ("wrong", "puts(\"?\")"),
    ] {
        let seen = coach.path().join(name);
        let first = format!(
            "#include <stdio.h>\n#include <stdlib.h>\n\
             int first = [] {{ if (fopen({seen:?}, \"wx\")) {{ {failure}; }} return 0; }}();\n"
        );
        coach.write(&format!("class/{name}.cpp"), first + &right());
    }
    let script =
        format!("{} cli score banana class --seed 1 --subtask 1", crate::confinement::UNCONFINED);
    let table = crate::shell::shell(coach.path(), &script).success();
    assert_eq!(table.matches(" 10   10  accepted\n").count(), 3, "{table}");
    assert!(table.ends_with("\nendless      0    0  time limit\n"), "{table}");
}
