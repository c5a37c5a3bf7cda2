//! A source file in each language is built and run as on a judge.

use std::fs;
use std::io::Write;
use std::process::Command;

use tempfile::tempdir;

use crate::contestant::*;
use crate::support::*;

/// 中文 in GBK, which is not UTF-8.
const GBK: &[u8] = b"\xd6\xd0\xce\xc4";
pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
/// Prints the answers to the first relay sample.
const RUST: &str = "fn main() {\n    #[cfg(ONLINE_JUDGE)]\n    println!(\"7\\n0\");\n}\n";

/// Whether `compiler` is there. If not, the test is skipped aloud, but never in CI.
pub fn has(compiler: &str) -> bool {
    let is_there =
        Command::new(compiler).arg("--version").output().is_ok_and(|it| it.status.success());
    if !is_there {
        assert!(std::env::var_os("CI").is_none(), "{compiler} is missing");
        // The harness would swallow what `eprintln!` says.
        let notice = format!("skipped a test, as {compiler} is missing\n");
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    is_there
}

pub fn has_python() -> bool {
    has(PYTHON)
}

/// A right program passes as Notepad may save it, far from here, and nothing is left beside it.
fn check_right(name: &str, text: &str, comment: &str, compile_line: &str) {
    let gbk = [comment.as_bytes(), GBK, b"\r\n", text.replace('\n', "\r\n").as_bytes()].concat();
    for text in [gbk, format!("\u{feff}{text}").into()] {
        let folder = tempdir().unwrap();
        let home = folder.path().join("我的 题解");
        fs::create_dir(&home).unwrap();
        fs::write(home.join(name), text).unwrap();
        let mut command = Command::new(CLI);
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
    check_right("题 1.CPP", &program("relay.c"), "//", "g++ -std=c++");
    check_compile_error("main.cc", &program("relay.c"), |line| format!("  main.cc:{line}:"));
}

#[test]
fn c() {
    // `class` is a word of C++ alone, so this is not compiled as that.
    check_right("MAIN.C", &program("relay.c").replace("kind", "class"), "//", "gcc ");
    check_compile_error("main.c", &program("relay.c"), |line| format!("  main.c:{line}:"));
}

#[test]
fn java() {
    if has("javac") {
        check_right("题 1.java", &program("Relay.java"), "//", "javac ");
        check_compile_error("mine.java", &program("Relay.java"), |line| {
            format!("  mine.java:{line}:")
        });
        let misnamed = Contestant::with(
            "A.java",
            program("Relay.java").replace("public class Main", "class A"),
        );
        misnamed.once("").assert_verdict("the class must be called Main");
    }
}

#[test]
fn python() {
    if has_python() {
        check_right("题 1.py", &program("relay.py"), "#", "py");
        check_compile_error("mine.py", &program("relay.py"), |line| {
            format!("\"mine.py\", line {line}")
        });
    }
}

#[test]
fn rust() {
    if has("rustc") {
        check_right("题 1.rs", RUST, "//", "rustc --edition 2024 ");
        check_compile_error("mine.rs", RUST, |line| format!(" mine.rs:{line}:"));
        let older = Contestant::with("a.rs", format!("fn gen() {{}} {RUST}"));
        older.once("").assert_error(0, "--edition 2021");
    }
}

#[test]
fn cpp_gets_the_newest_standard_that_takes_it_and_the_headers_beside_it() {
    let newer = "#include \"mine.h\"\nauto [first, second] = Pair{1, 2};\nstatic_assert(__cplusplus > 201703);\n";
    let contestant = Contestant::with("main.cpp", format!("{newer}{}", program("relay.c")));
    contestant.write("mine.h", "struct Pair { int a, b; };");
    contestant.once("").assert_error(0, "-std=c++2");

    // From C++17 on, this name clashes with `std::size`.
    let older = format!(
        "#include <vector>\nusing namespace std;\nint size, next_size = size + 1;\n{}",
        program("relay.c")
    );
    Contestant::with("main.cpp", &older).once("").assert_error(0, "-std=c++14");
    let ran = Contestant::with("main.cpp", older + "int bad = missing;").once("");
    ran.assert_verdict("missing");
    assert!(!ran.out.contains("ambiguous"), "{ran:?}");
}

#[test]
fn deep_recursion_has_a_judges_stack() {
    let deep = format!("300000 1000003 0\n{}3 299999 1 299999\n", "1 1\n".repeat(299_999));
    let padded =
        "volatile char room[200] = {1}; long long rest = walk(ahead[runner], l, r, y) * room[0];";
    let mut contestants = vec![Contestant::with(
        "main.cpp",
        planted("relay.c", "long long rest = walk(ahead[runner], l, r, y);", padded),
    )];
    if has("javac") {
        // It also makes gigabytes of garbage, which is not memory that it holds.
        let litter = "long[][] kept = new long[99][]; for (int i = 0; i < 30000; i++) kept[i % 99] = new long[9999]; solve();\n";
        contestants
            .push(Contestant::with("Main.java", planted("Relay.java", "solve();\n", litter)));
    }
    for contestant in contestants {
        contestant.write("deep.in", &deep);
        contestant.stress("--input deep.in --memory-limit 256").success();
    }
}

#[test]
fn the_users_own_files_are_out_of_a_programs_reach() {
    let reopen = "if (!freopen(\"relay.out\", \"w\", stdout)) return 1; int days,";
    let contestant = Contestant::with("main.cpp", planted("relay.c", "int days,", reopen));
    contestant.write("relay.out", "mine");
    contestant
        .once("")
        .assert_verdict("it made a file, relay.out, but the answers must go to standard output");
    assert_eq!(contestant.read("relay.out"), "mine");
}

#[test]
fn what_keeps_a_source_from_being_tried_exits_with_2() {
    let contestant = Contestant::with("main.cpp", b"\xff\xfei\0n\0t\0");
    contestant.once("").assert_error(2, "main.cpp is saved as UTF-16");
    contestant.cli("stress relay absent.cpp").assert_error(2, "cannot read absent.cpp");
    contestant.cli("stress relay main.cpp -- other").assert_error(2, "cannot be used with");
    contestant.write("Main.class", b"\xca\xfe\xba\xbe");
    contestant.cli("score relay Main.class").assert_error(2, "Name its source, ");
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
        let (contestant, mut command) = (Contestant::with(name, ""), Command::new(CLI));
        command.args(["score", "relay", name]).current_dir(contestant.path()).env("PATH", "/none");
        run(command, "").assert_error(2, package);
    }
}

#[test]
fn java_after_the_dashes_gets_a_warning() {
    if has("javac") {
        let contestant = Contestant::with("Main.java", "");
        let stress = |file| {
            contestant.cli(&format!("stress relay --cases 1 --shrink-time 0 -- java {file}"))
        };
        stress("Main.java").assert_error(1, "java compiles it on every run");
        stress("Main.class").assert_error(1, "java takes no class file");
    }
}

#[test]
fn an_executable_needs_no_dashes_and_a_stale_one_gets_a_warning() {
    let folder = tempdir().unwrap();
    solution(folder.path(), "crates/cli/tests/cli/programs/relay.c");
    let score =
        |name: &str| cli_in(folder.path(), &format!("score relay --subtask 1 --seed 1 {name}"), "");
    for name in ["program", "./program"] {
        // Compiled without ONLINE_JUDGE, it looks for its input in a file.
        let ran = score(name);
        ran.assert_verdict("crash: exit code 1\n");
        assert!(!ran.err.contains("older"), "{ran:?}");
    }
    let source = fs::File::options().write(true).open(folder.path().join("program.cpp")).unwrap();
    source.set_modified(std::time::SystemTime::now() + std::time::Duration::from_secs(60)).unwrap();
    score("program").assert_error(1, "is older than its source");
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
fn an_untouched_array_past_the_limit_passes_with_a_warning() {
    let text = format!("char unused[800 << 20];\n{}", program("relay.c"));
    let contestant = Contestant::with("main.cpp", text);
    contestant.once("").assert_error(0, "its static arrays take 80");
    assert!(!contestant.once("--memory-limit 900").err.contains("static arrays"));
}
