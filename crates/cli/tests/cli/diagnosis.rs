//! A report tells what was observed of a failure, with its line, and nothing else.

use crate::contestant::*;
use crate::sources::{has, has_python};
use crate::support::*;

const PRODUCT: &str = "strength[runner] * y % p";
const STORE: &str = "strength[today] = x % p;";

fn cpp(right: &str, wrong: &str) -> Contestant {
    Contestant::with("main.cpp", planted("relay.c", right, wrong))
}

/// How a report quotes the line of `relay.c` that has `text`.
fn place(text: &str) -> String {
    format!("\n  main.cpp:{} in ", line_of("relay.c", text))
}

#[track_caller]
fn assert_lacks(ran: &Ran, text: &str) {
    assert!(!ran.out.contains(text), "{ran:?}");
}

#[test]
fn the_checks_find_the_line_behind_a_wrong_answer_or_a_crash() {
    let prelude =
        "#include <vector>\nstd::vector<int> few(1); volatile int zero; int *volatile none;";
    for (right, wrong, verdict, found) in [
        (PRODUCT, "int(strength[runner]) * int(y) % p", "wrong answer", "signed"),
        (STORE, "strength[today - 1 + DAYS] = x;", "", "index"),
        (STORE, "few[today] = 1;", "wrong answer", "index"),
        (
            STORE,
            "strength[today] = int(x) / zero;",
            "crash",
            if cfg!(windows) { "undefined" } else { "division by zero" },
        ),
        (STORE, "*none = 1;", "crash", if cfg!(windows) { "does not own" } else { "null pointer" }),
        (STORE, "few.at(today);", "crash", "out_of_range"),
        (STORE, "{ auto it = few.end(); few.erase(--it); p += *it; few = {1}; }", "", "singular"),
    ] {
        let text = format!("{prelude}\n{}", planted("relay.c", right, wrong));
        let ran = Contestant::with("main.cpp", text).stress("--seed 1");
        ran.assert_verdict(verdict);
        let (what, lines) =
            ran.out.split_once("found:   ").expect(&ran.out).1.split_once('\n').unwrap();
        let (place, first) = (
            format!("  main.cpp:{} in ", line_of("relay.c", right) + 2),
            lines.lines().next().unwrap(),
        );
        assert!(
            what.contains(found) && first.starts_with(&place) && first.contains(wrong),
            "{ran:?}"
        );
    }
}

#[test]
fn a_plain_mistake_gets_no_finding() {
    for (right, wrong) in
        [(PRODUCT, "(strength[runner] + y) % p"), ("printf(\"%lld\\n\", sum);", "")]
    {
        let ran = Contestant::with(
            "main.cpp",
            planted("relay.c", right, wrong).replace("freopen(\"relay.in\", \"r\", stdin)", "1"),
        )
        .stress("--seed 1");
        ran.assert_verdict("wrong answer: answer ");
        ["found:", "edge:", "stdin:", "stderr:"].iter().for_each(|label| assert_lacks(&ran, label));
    }
}

#[test]
fn warnings_are_shown_as_warnings_and_only_for_a_program_that_fails() {
    let noise: String = (0..9).map(|index| format!("int unused{index}; ")).collect();
    let start = format!(
        "{noise}\nvolatile long long big = 1 << 40;\nint unset; big = unset;\n// ends in \\\n\n(void)big;"
    );
    let contestant = Contestant::with("main.cpp", with_prelude("", &start));
    let ran = contestant.once("");
    assert!(ran.code == Some(0) && !format!("{ran:?}").contains("[-W"), "{ran:?}");

    contestant.write("main.cpp", with_prelude("", &start).replace("\"7", "\"8"));
    for ran in
        [contestant.once(""), contestant.cli("score relay --subtask 1 --judge lemon main.cpp")]
    {
        ran.assert_verdict("\nwarning: main.cpp:5: left shift count >= width of type");
        ran.assert_verdict("\n  volatile long long big = 1 << 40;\n");
        ran.assert_verdict("\nwarning: main.cpp:7: multi-line comment");
        let is_unset =
            |line: &str| line.starts_with("warning: main.cpp:6: ") && line.contains("uninit");
        assert!(ran.out.lines().any(is_unset), "{ran:?}");
    }
}

#[test]
fn an_array_that_is_one_element_short_is_found_though_every_answer_is_right() {
    // The arrays are indexed by day, by runner and by answer.
    let arrays = "int joined[DAYS - 1], joins, answered[DAYS - 2], answers;\nlong long strength";
    let bugs = [
        ("int last =", "joined[today] = 0; int last ="),
        (STORE, "if (x) joined[++joins] = 0; strength[today] = x % p;"),
        ("key = sum", "answered[++answers] = 0; key = sum"),
    ];
    // Wine's pipes may be too slow for the last one's answers.
    for (right, wrong) in bugs.into_iter().take(if cfg!(windows) { 2 } else { 3 }) {
        let text = planted("relay.c", right, wrong).replace("long long strength", arrays);
        let contestant = Contestant::with("main.c", text);
        let ran = contestant.stress("--seed 1 --cases 1");
        ran.assert_verdict("but the checks fail on a full-size log of ");
        ran.assert_verdict(&format!("\n  main.c:{} in main: ", line_of("relay.c", right) + 1));
        assert_lacks(&ran, "passed");
        contestant.cli("validate relay counterexample.in").success();
    }
}

#[test]
#[cfg(unix)]
fn banana_is_checked_at_its_bounds_too_and_a_right_program_passes() {
    let text = source("scripts/baselines/banana.cpp");
    let contestant = Contestant::with("main.cpp", &text);
    let stress = |options: &str| contestant.cli(&format!("stress banana {options} main.cpp"));
    let report = stress("--cases 1 --time-limit 60").success();
    assert!(report.contains("\nchecked: no stray access to memory on 26 logs\n"), "{report}");

    // It counts the numbers that it reads, of which there can be 400,001.
    let counting = "char seen[400000]; int count_seen;\nlong long counted(long long it) { seen[count_seen++] = 0; return it; }";
    let (start, main) = text.split_once("int main() {").unwrap();
    let main = main.replace("number()", "counted(number())");
    contestant.write("main.cpp", format!("{start}{counting}\nint main() {{{main}"));
    stress("--cases 1 --time-limit 60").assert_verdict("index 400000 out of bounds");
    stress("--input counterexample.in --time-limit 60")
        .assert_verdict("index 400000 out of bounds");
}

#[test]
#[cfg(unix)]
fn an_array_that_only_some_shape_outgrows_is_found() {
    // It has room for two range updates an event, but a bunch that falls takes more of them.
    let text = source("scripts/baselines/banana.cpp");
    let (start, rest) = text.split_once("void change(").unwrap();
    let rest = rest.replacen('{', "{ seen[count_seen++] = 0; seen[count_seen++] = 0;", 1);
    let text = format!("{start}char seen[200010]; int count_seen;\nvoid change({rest}");
    let ran = Contestant::with("main.cpp", text)
        .cli("stress banana --cases 1 --seed 1 --time-limit 60 main.cpp");
    ran.assert_verdict(" --size 100000 --seed 1\nfound:   index 200010 out of bounds");
}

#[test]
fn a_program_that_reads_a_file_is_told_which() {
    for (prelude, start) in [
        ("", "freopen(\"data.in\", \"r\", stdin); while (getchar() < '0') {}"),
        ("#include <fstream>\nstd::ifstream in(\"data.in\");", "if (!in) return 0;"),
    ] {
        let contestant = Contestant::with("main.cpp", with_prelude(prelude, start));
        let ran =
            contestant.cli("stress relay --input - --shrink-time 0 --time-limit 0.3 main.cpp");
        ran.assert_verdict(
            "stdin:   it never read its standard input, and opened the file data.in\n",
        );
        assert_lacks(&ran, "endless");
    }
}

#[test]
#[cfg(unix)]
fn mapping_the_input_is_reading_it() {
    let start = "return *(char *)mmap(0, 1, PROT_READ, MAP_PRIVATE, 0, 0);";
    let ran = Contestant::with("main.c", with_prelude("#include <sys/mman.h>", start)).once("");
    ran.assert_verdict("crash: exit code 56\n");
    assert_lacks(&ran, "never read");
}

#[test]
fn no_words_that_a_program_prints_pass_for_a_finding() {
    let words = "RecursionError StackOverflowError has overflowed its stack\\n\
                 main.cpp:2:1: runtime error: made up\\n@frame main at cli-submission.cpp:2\\n";
    let start = format!("fputs(\"{words}\", stderr); puts(\"1\");");
    let ran = Contestant::with("main.cpp", with_prelude("", &start)).once("");
    ran.assert_verdict("\nwrong answer: answer 1");
    ["found:", "recursion"].iter().for_each(|text| assert_lacks(&ran, text));
}

#[test]
#[cfg_attr(windows, ignore = "under Wine an overflow reaches no handler")]
fn endless_recursion_gets_one_report_whichever_limit_it_meets() {
    let call = "long long rest = walk(ahead[runner], l, r, y);";
    let mut contestants = vec![
        (cpp(call, "volatile long long rest = walk(runner, l, r, y);"), place(call)),
        // The optimiser makes a loop of this one.
        (
            cpp(call, "volatile long long rest = 0; (void)rest; return walk(runner, l, r, y);"),
            place(call),
        ),
    ];
    if has_python() {
        let text =
            "import sys\nsys.setrecursionlimit(10**9)\ndef f(n):\n    return f(n + 1)\nf(0)\n";
        contestants.push((Contestant::with("main.py", text), "\n  main.py:4 in f: ".to_owned()));
    }
    for (contestant, place) in contestants {
        let reports = ["--time-limit 2 --memory-limit 32", "--time-limit 0.2 --memory-limit 4000"]
            .map(|limits| {
                let ran =
                    contestant.cli(&format!("stress relay --seed 1 {limits} {}", contestant.name));
                ran.assert_verdict(&format!(
                    "\nendless or too deep recursion: the stack fills with calls{place}"
                ));
                ran.out.split("saved:").next().unwrap().to_owned()
            });
        assert_eq!(reports[0], reports[1]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn endless_recursion_shrinks_even_in_a_program_that_is_all_stack() {
    let folder = tempfile::tempdir().unwrap();
    let text = "int f(volatile int n) { return f(n + 1) + n; } int main() { return f(0); }";
    std::fs::write(folder.path().join("f.cpp"), text).unwrap();
    compile(&folder.path().join("f.cpp"), &folder.path().join("f"), "-static -w -Os");
    let ran = cli_in(
        folder.path(),
        "stress relay --input - --memory-limit 32 f",
        fixture("relay/sample-1.in"),
    );
    ran.assert_verdict("shrunk from 8 events to 1\n");
}

#[test]
fn javas_exceptions_are_shown() {
    if !has("javac") {
        return;
    }
    let line = format!("(mine.java:{})", line_of("Relay.java", STORE));
    let thrown = planted("Relay.java", STORE, "strength[-today] = x;");
    for (call, verdict) in
        [("solve();\n", "crash"), ("new Thread(Main::solve).start();\n", "wrong answer")]
    {
        let ran = Contestant::with("mine.java", thrown.replace("solve();\n", call)).once("");
        [verdict, "ArrayIndexOutOfBoundsException", &line]
            .iter()
            .for_each(|it| ran.assert_verdict(it));
    }
    let endless =
        Contestant::with("mine.java", planted("Relay.java", "walk(ahead[runner],", "walk(runner,"))
            .once("");
    endless
        .assert_verdict("ends with\n  Exception in thread \"main\" java.lang.StackOverflowError\n");
}

#[test]
fn pythons_exceptions_are_shown() {
    if !has_python() {
        return;
    }
    let line = format!("File \"mine.py\", line {}", line_of("relay.py", "print(answer)"));
    let thrown = planted("relay.py", "print(answer)", "print(answer // 0)");
    for (call, verdict, first) in [
        ("\nmain()", "crash", "Traceback"),
        (
            "\nimport threading; threading.Thread(target=main).start()",
            "wrong answer",
            "Exception in thread",
        ),
        (
            "\ndef f(n): return g(n - 1) if n else main()\ndef g(n): return f(n)\nf(50)",
            "crash",
            "Traceback",
        ),
    ] {
        let ran = Contestant::with("mine.py", thrown.replace("\nmain()", call)).once("");
        [verdict, &format!("ends with\n  {first}"), &line, "ZeroDivisionError"]
            .iter()
            .for_each(|it| ran.assert_verdict(it));
        assert!(ran.out.lines().count() < 40, "{ran:?}");
    }
}

#[test]
fn an_edge_is_named_if_the_fault_needs_it_and_is_gone_if_not() {
    let yesterday = "last_on[today] = last_on[today - 1];";
    let bugs = [
        (PRODUCT, "strength[runner] * (y ? y : 1) % p", "y = 0"),
        (PRODUCT, "strength[runner] * (y % p ? y : 1) % p", "y = 0"),
        (PRODUCT, "strength[runner] * (y < p ? y : y + 1) % p", "y >= p"),
        ("x == 0 ?", "x % p == 0 && x ? last : !x ?", "x >= p and x a multiple of p"),
        ("l, r, x ^ key", "l, r, x", "T = 1"),
        ("walk(last_on[s], l, r, 1)", "walk(s < today ? last_on[s] : 0, l, r, 1)", "s = t"),
        (PRODUCT, "strength[runner] % p", ""),
        (
            yesterday,
            "last_on[today] = last_on[today - 1]; l = 1; if (today > 3) strength[1] = 0;",
            "",
        ),
    ];
    for (right, wrong, edge) in bugs {
        let contestant = Contestant::with("main.c", planted("relay.c", right, wrong));
        for seed in 1..=2 {
            let ran = contestant.stress(&format!("--seed {seed} --subtask 1 --out {seed}"));
            let named =
                ran.out.lines().find_map(|line| line.strip_prefix("edge:    it fails only with "));
            assert_eq!(named.unwrap_or_default(), edge, "{ran:?}");
            let log = rows(
                &cli("decrypt", contestant.read(&format!("{seed}/counterexample.in"))).success(),
            );
            for (today, row) in (0..).zip(&log).skip(1).filter(|(_, row)| row[0] > 1) {
                assert!(row[1] < today || edge == "s = t", "{ran:?}");
                assert!(row.get(4) != Some(&0) || edge == "y = 0", "{ran:?}");
            }
        }
    }
}

#[test]
fn a_wrong_line_is_shown_whole_and_escaped() {
    for (format, shown) in
        [("ans = %lld", "ans = 7"), ("\\xb4\\xf0 %lld", "\\xb4\\xf0 7"), ("%lld ok", "7 ok")]
    {
        let ran = cpp("printf(\"%lld", &format!("printf(\"{format}")).once("");
        ran.assert_verdict(&format!("expected: 7\n  actual:   {shown}"));
    }
}

#[test]
fn a_long_counterexample_is_explained_at_its_wrong_answer() {
    let contestant = cpp("printf(\"%lld\\n\", sum);", "printf(\"%lld\\n\", sum + (today == 42));");
    contestant.write("long.in", format!("50 7 0\n1 1\n{}", "3 1 1 1\n".repeat(49)));
    contestant
        .stress("--input long.in")
        .assert_verdict(" explain relay counterexample.in --at 42\n");
}

#[test]
#[cfg(unix)]
fn every_suggested_command_starts_alike_and_works() {
    use crate::shell::shell;

    let contestant = cpp(PRODUCT, "0");
    let here = |script: &str| shell(contestant.path(), script);
    let report = here("ln -s $CLI tool; ./tool stress relay main.cpp").out;
    assert_eq!(report.matches(" ./tool ").count(), 4, "{report}");
    let retry = report.lines().find_map(|line| line.strip_prefix("retry:   ")).unwrap();
    assert_eq!(retry, "./tool stress relay --input counterexample.in main.cpp");
    here(retry).assert_verdict("saved:   counterexample.in and");
    let repeat = report.lines().find_map(|line| line.strip_prefix("repeat:")).unwrap();
    assert_eq!(here(repeat).out, report);
    contestant.write("main.cpp", program("relay.c"));
    here(retry).success();
}
