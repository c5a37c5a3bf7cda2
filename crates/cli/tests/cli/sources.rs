//! A source file in each language is built and run as on a judge.

use std::fs;
use std::process::Command;

use tempfile::tempdir;

use crate::contestant::*;
use crate::support::*;

/// 中文 in GBK, which is not UTF-8.
pub const GBK: &[u8] = b"\xd6\xd0\xce\xc4";
pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
/// Prints the answers to the first relay sample.
const RUST: &str = "fn main() {\n    println!(\"7\\n0\");\n}\n";

/// Whether `compiler` is there. If not, the test is skipped aloud, but never in CI.
pub fn has(compiler: &str) -> bool {
    let is_there =
        Command::new(compiler).arg("--version").output().is_ok_and(|it| it.status.success());
    if !is_there {
        assert!(std::env::var_os("CI").is_none(), "{compiler} is missing");
        skip(compiler);
    }
    is_there
}

pub fn has_python() -> bool {
    has(PYTHON)
}

/// A right program passes as Notepad may save it, far from here, and nothing is left beside it.
/// If its language takes GBK, `comment` starts a comment.
fn check_right(name: &str, text: &str, comment: Option<&str>, compile_line: &str) {
    let gbk = [
        comment.unwrap_or_default().as_bytes(),
        GBK,
        b"\r\n",
        text.replace('\n', "\r\n").as_bytes(),
    ]
    .concat();
    let gbk = comment.is_some().then_some(gbk);
    for text in gbk.into_iter().chain([format!("\u{feff}{text}").into()]) {
        let folder = tempdir().unwrap();
        let home = folder.path().join("我的 题解");
        fs::create_dir(&home).unwrap();
        fs::write(home.join(name), text).unwrap();
        let mut command = in_english();
        command.args(["stress", "relay", "--time-limit", "60", "--input", "-"]);
        command.arg(format!("我的 题解/{name}")).current_dir(folder.path());
        let temporary = tempdir().unwrap();
        command.env("TMPDIR", temporary.path());
        let ran = run(command, fixture("relay/sample-1.in"));
        ran.assert_error(0, &format!("compiled with: {compile_line}"));
        assert_eq!([folder.path(), &home, temporary.path()].map(|it| names(it).len()), [1, 1, 0]);
    }
}

/// A syntax error at the end is the program's fault, and is shown under the user's name for it.
fn check_compile_error(name: &str, text: &str, place: impl Fn(usize) -> String) {
    let contestant = Contestant::with(name, format!("{text})\n"));
    let place = place(text.lines().count() + 1);
    for command in ["stress", "score"] {
        let ran = contestant.cli(&format!("{command} relay {name}"));
        ran.assert_verdict("compile error:\n");
        ran.assert_verdict(&place);
        assert_eq!(ran.out.ends_with("\nscore: 0 of 100\n"), command == "score");
    }
}

#[test]
fn cpp() {
    check_right("题 1.CPP", &program("relay.c"), Some("//"), "g++ -std=c++14 ");
    check_compile_error("main.cc", &program("relay.c"), |line| format!("  main.cc:{line}:"));
}

#[test]
fn c() {
    // `class` is a word of C++ alone, so this is not compiled as that.
    check_right("MAIN.C", &program("relay.c").replace("kind", "class"), Some("//"), "gcc ");
    check_compile_error("main.c", &program("relay.c"), |line| format!("  main.c:{line}:"));
}

#[test]
fn java() {
    if has("javac") {
        check_right("题 1.java", &program("Relay.java"), Some("//"), "javac ");
        check_compile_error("mine.java", &program("Relay.java"), |line| {
            format!("  mine.java:{line}:")
        });
        for class in ["class A", "public class A", "public class Other {} class Main"] {
            let text = program("Relay.java").replace("public class Main", class);
            let ran = Contestant::with("A.java", text).once("");
            ran.assert_verdict("the class must be called Main");
            assert!(!ran.out.contains("should be declared"), "{ran:?}");
        }
    }
}

#[test]
fn python() {
    if has_python() {
        check_right("题 1.py", &program("relay.py"), Some("# coding: gbk "), "py");
        check_compile_error("mine.py", &program("relay.py"), |line| {
            format!("\"mine.py\", line {line}")
        });
    }
}

#[test]
fn rust() {
    if has("rustc") {
        check_right("题 1.rs", RUST, None, "rustc --edition 2024 ");
        check_compile_error("mine.rs", RUST, |line| format!(" mine.rs:{line}:"));
    }
}

#[test]
fn a_failure_to_link_is_told_in_the_linkers_words() {
    let mut cases = vec![("int missing();", "missing();", "undefined reference to `missing()'")];
    if cfg!(all(target_os = "linux", target_arch = "x86_64")) {
        let arrays = "volatile int a[1 << 29], b[1 << 29], c[1 << 29];";
        cases.push((arrays, "a[0] = b[0] + c[0];", "relocation"));
    }
    for (prelude, start, words) in cases {
        let text = with_prelude(prelude, &format!("int unused; {start}"));
        let ran = Contestant::with("main.cpp", text).once("");
        ran.assert_verdict(words);
        assert!(!ran.out.contains("unused"), "{ran:?}");
    }
}

#[test]
fn no_words_in_a_source_blame_the_temporary_folder() {
    let text = "#error File too large: No space left on device";
    Contestant::with("main.c", text).once("").assert_verdict("compile error:\n  main.c:1:");
}

#[test]
fn deep_recursion_has_a_judges_stack() {
    let padded =
        "volatile char room[200] = {1}; long long rest = walk(ahead[runner], l, r, y) * room[0];";
    let text = planted("relay.c", "long long rest = walk(ahead[runner], l, r, y);", padded);
    let contestant = Contestant::with("main.cpp", text);
    contestant.write("deep.in", deep_log());
    contestant.stress("--input deep.in --memory-limit 256").success();
}

#[test]
fn what_keeps_a_source_from_being_tried_exits_with_2() {
    let contestant = Contestant::with("main.cpp", b"\xff\xfei\0n\0t\0");
    contestant.once("").assert_error(2, "main.cpp is saved as UTF-16");
    contestant.cli("stress relay absent.cpp").assert_error(2, "cannot read absent.cpp");
    contestant.cli("stress relay main.cpp -- other").assert_error(2, "cannot be used with");
    contestant.write("Main.class", b"\xca\xfe\xba\xbe\0");
    contestant.cli("score relay Main.class").assert_error(2, "cannot start Main.class: ");
}

#[test]
#[cfg(unix)]
fn a_missing_compiler_is_named() {
    for (name, package) in [
        ("a.cpp", "g++"),
        ("a.c", "gcc"),
        ("a.java", "a JDK"),
        ("a.py", "Python 3"),
        ("a.rs", "rustup"),
    ] {
        let (contestant, mut command) = (Contestant::with(name, ""), in_english());
        command.args(["score", "relay", name]).current_dir(contestant.path()).env("PATH", "/none");
        run(command, "").assert_error(2, package);
    }
}

#[test]
fn score_takes_one_subtask() {
    let contestant = Contestant::with("main.cpp", program("relay.c"));
    let report =
        contestant.cli("score relay --subtask 1 --seed 1 --time-limit 60 main.cpp").success();
    assert!(
        report.lines().count() == 3 && report.ends_with("10/10\nscore: 10 of 10\n"),
        "{report}"
    );
    contestant.cli("score relay --subtask 11 main.cpp").assert_error(2, "relay has 1 to 10");
}

#[test]
fn the_ladders_programs_with_bits_stdcpp_pass_their_subtask() {
    for (problem, name) in [("relay", "walk_parents"), ("banana", "every_node")] {
        let text = fixture(&format!("solutions/{problem}/{name}.cpp"));
        assert!(text.contains("#include <bits/stdc++.h>"));
        let args = format!("score {problem} --seed 1 --subtask 1 --time-limit 60 main.cpp");
        let report = Contestant::with("main.cpp", text).cli(&args).success();
        assert!(report.ends_with("score: 10 of 10\n"), "{report}");
    }
}
