//! A report names the cause of a failure, and the line.

use crate::contestant::*;
use crate::sources::{has, has_python};
use crate::support::*;

const PRODUCT: &str = "strength[runner] * y % p";
const STORE: &str = "strength[today] = x % p;";
const BASE: &str = "if (place[runner] < l) return 0;";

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
        (STORE, "*none = 1;", "crash", if cfg!(windows) { "undefined" } else { "null pointer" }),
        (STORE, "few.at(today);", "crash", "out_of_range"),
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
fn a_plain_mistake_gets_no_finding_and_no_false_hint() {
    for (right, wrong) in
        [(PRODUCT, "(strength[runner] + y) % p"), ("printf(\"%lld\\n\", sum);", "")]
    {
        let ran = Contestant::with(
            "main.cpp",
            planted("relay.c", right, wrong).replace("freopen(\"relay.in\", \"r\", stdin)", "1"),
        )
        .stress("--seed 1");
        ran.assert_verdict("wrong answer: answer ");
        ["found:", "hint:", "edge:", "cause:"].iter().for_each(|label| assert_lacks(&ran, label));
    }
}

#[test]
#[cfg(unix)]
fn what_no_check_finds_the_compiler_may_have_warned_of() {
    let ran = cpp("printf(\"%lld\\n\", sum);", "printf(\"%f\\n\", sum);").once("");
    ran.assert_verdict(&format!(
        "the compiler warned\n  main.cpp:{}:",
        line_of("relay.c", "printf")
    ));
}

#[test]
#[cfg_attr(windows, ignore = "under Wine an overflow reaches no handler")]
fn endless_recursion_is_called_that() {
    let call = "long long rest = walk(ahead[runner], l, r, y);";
    let stress = |wrong| cpp(call, wrong).cli("stress relay --seed 1 --memory-limit 32 main.cpp");
    let ran = stress("long long rest = walk(runner, l, r, y); puts(\"\");");
    ran.assert_verdict(&format!(
        "\nendless or too deep recursion: the stack overflows{}",
        place(call)
    ));
    ["memory limit", "partial"].iter().for_each(|text| assert_lacks(&ran, text));
    // The optimiser may make a loop of this one, or assume that it ends.
    let ran = stress("long long rest = 0; return walk(runner, l, r, y);");
    ["endless or too deep recursion", &place(call)].iter().for_each(|it| ran.assert_verdict(it));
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
fn an_endless_loop_is_called_that() {
    let ran = cpp(BASE, "for (volatile int spin = 1; spin;) {}")
        .cli("stress relay --seed 1 --time-limit 0.5 main.cpp");
    ran.assert_verdict(&format!("an endless loop, which runs through{}walk", place(BASE)));
    ["partial", "aimed at"].iter().for_each(|text| assert_lacks(&ran, text));
}

#[test]
#[cfg(unix)]
fn a_slow_start_is_not_taken_for_the_loop() {
    let folder = tempfile::tempdir().unwrap();
    let args = "stress banana --input - --time-limit 0.5 -- MISFIT burn 250 from 23 burn 99999";
    let ran = cli_in(folder.path(), args, "23\n".to_owned() + &"3\n".repeat(23));
    ran.assert_verdict("input:\n  23\n");
    assert_lacks(&ran, "every time");
}

#[test]
fn a_slow_program_is_told_what_the_shape_is_aimed_at() {
    let folder = tempfile::tempdir().unwrap();
    for command in ["stress banana --cases 2 --shrink-time 0", "score banana --subtask 5"] {
        let args = format!("{command} --seed 1 --time-limit 0.3 -- MISFIT from 100000 burn 99999");
        let ran = cli_in(folder.path(), &args, "");
        ran.assert_verdict("shape:   borders is aimed at operands next to 2^k");
        assert_lacks(&ran, "endless");
    }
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
        assert_lacks(&ran, "freopen");
    }
    let endless =
        Contestant::with("mine.java", planted("Relay.java", "walk(ahead[runner],", "walk(runner,"))
            .once("");
    endless.assert_verdict("recursion: the stack overflows\n  Exception in thread \"main\" java.lang.StackOverflowError\n");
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
        [verdict, &format!("threw\n  {first}"), &line, "ZeroDivisionError"]
            .iter()
            .for_each(|it| ran.assert_verdict(it));
        assert!(!ran.out.contains("freopen") && ran.out.lines().count() < 40, "{ran:?}");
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
    // Wine takes much longer to start a program.
    for (right, wrong, edge) in bugs.into_iter().step_by(if cfg!(windows) { 6 } else { 1 }) {
        let contestant = Contestant::with("main.c", planted("relay.c", right, wrong));
        for seed in 1..=if cfg!(windows) { 1 } else { 2 } {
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
fn every_suggested_command_starts_alike_and_the_last_retries() {
    use crate::shell::shell;

    let contestant = cpp(PRODUCT, "0");
    let here = |script: &str| shell(contestant.path(), script);
    let report = here("ln -s $CLI tool; ./tool stress relay main.cpp").out;
    assert_eq!(report.matches(" ./tool ").count(), 4, "{report}");
    let retry = report.lines().last().unwrap().strip_prefix("retry:   ").unwrap();
    assert_eq!(retry, "./tool stress relay --input counterexample.in main.cpp");
    here(retry).assert_verdict("saved:   counterexample.in and");
    let repeat = report.lines().find_map(|line| line.strip_prefix("repeat:")).unwrap();
    assert_eq!(here(repeat).out, report.replace("counterexample", "counterexample-2"));
    contestant.write("main.cpp", program("relay.c"));
    here(retry).success();
}
