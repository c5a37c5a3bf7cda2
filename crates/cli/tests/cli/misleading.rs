//! A report's first line names what happened, and its last is the one thing to do next. These are
//! the bugs whose verdict alone would send the user the wrong way.

use crate::contestant::*;
use crate::sources::GBK;
use crate::support::*;

#[track_caller]
fn assert_ends(ran: &Ran, first: &str, next: &str) {
    let last = ran.out.lines().last().unwrap_or_default();
    assert!(ran.code == Some(1) && ran.out.starts_with(first), "{ran:?}");
    assert!(last.starts_with("next:    ") && last.contains(next), "{ran:?}");
}

#[test]
#[cfg(unix)]
fn a_right_brute_force_is_told_its_subtask() {
    let slow = source("fixtures/solutions/banana/every_node.cpp");
    // On a few events with long chains, these run out of time, run out of memory, and give up.
    for prelude in [
        "while (n > 5000 && zero == 0) {}",
        "while (n > 5000) std::memset(new char[1 << 20], 1, 1 << 20);",
        "if (n > 5000 + zero) return 0;",
    ] {
        let start = format!(
            "long long n = 1, kind, x, l, k; int m; volatile int zero = 0; std::cin >> m;
             while (m-- && std::cin >> kind) {{
                 if (kind < 3) std::cin >> x;
                 if (kind == 1) std::cin >> l >> k, n += l * k;
             }}
             {prelude} std::rewind(stdin);"
        );
        let text = slow.replace("int main() {", &format!("int main() {{ {start}"));
        let contestant = Contestant::with(
            "main.cpp",
            format!("#include <cstring>\n#include <iostream>\n{text}"),
        );
        let ran = contestant.cli(
            "stress banana --seed 1 --time-limit 2 --memory-limit 64 --shrink-time 1 main.cpp",
        );
        assert_ends(
            &ran,
            "",
            " stress banana --subtask 1 --time-limit 2 --memory-limit 64 main.cpp",
        );
        ran.assert_verdict("on the tests of subtask 1 (n <= 5000)\n");
        assert!(!ran.out.contains("growth:") && !ran.out.contains("narrow:"), "{ran:?}");
    }
}

#[test]
#[cfg(unix)]
fn a_slow_program_that_is_also_wrong_is_told_no_subtask() {
    let args = "stress banana --seed 1 --cases 2 --time-limit 0.5 -- SCRIPTED from 50000 burn 9999";
    let ran = cli_in(tempfile::tempdir().unwrap().path(), args, "");
    assert_ends(&ran, "time limit on case 2", "use a faster method");
    ran.assert_verdict("\nright:   every answer was right on the 1 case before this, of up to ");
    assert!(!ran.out.contains("subtask 1"), "{ran:?}");
}

#[test]
fn a_leftover_freopen_is_named_whatever_comes_of_it() {
    let open = "freopen(\"relay.in\", \"r\", stdin);";
    for rest in ["while (getchar() < '0') {}", "return 0;", "return 3;"] {
        let contestant = Contestant::with("main.c", with_prelude("", &format!("{open} {rest}")));
        let ran = contestant.cli("stress relay --input - --shrink-time 0 --time-limit 0.3 main.c");
        assert_ends(&ran, "never read its input on case 1", "--file-io");
    }
    let output_alone = "getchar(); freopen(\"relay.out\", \"w\", stdout);";
    assert_ends(
        &Contestant::with("main.c", with_prelude("", output_alone)).once(""),
        "wrong answer",
        "--file-io",
    );
}

#[test]
fn a_failure_before_main_is_on_the_users_line() {
    for global in [
        "struct Tree { Tree() { none->at(1); } } tree;",
        "int share = 7 / zero;",
        "std::vector<int> all(zero - 1);",
    ] {
        let prelude = format!(
            "#include <vector>\nstd::vector<int> *volatile none; volatile int zero;\n{global}"
        );
        let ran = Contestant::with("main.cpp", with_prelude(&prelude, "")).once("");
        assert_ends(&ran, "ended before main on case 1", "mend main.cpp:3,");
        ran.assert_verdict(&format!("\n  main.cpp:3: {global}\n"));
        for noise in ["_GLOBAL_", "__static", "cli-submission", "never read"] {
            assert!(!ran.out.contains(noise), "{ran:?}");
        }
    }
    let in_main =
        Contestant::with("main.cpp", with_prelude("volatile int zero;", "return 7 / zero;"));
    assert_ends(&in_main.once(""), "crash on case 1", "main.cpp:4");
}

#[test]
fn endless_recursion_that_fills_an_array_shows_the_call_that_repeats() {
    for (length, first) in [(30, ""), (5000, "endless or too deep recursion")] {
        // Under Wine, a program that is left to run on never ends.
        let last = if cfg!(windows) { length } else { -1 };
        let prelude = format!(
            "int path[{length}];\nint climb(int at) {{\npath[at] = at;\n\
             return at == {last} ? (__builtin_exit(3), 0) : climb(at + 1) + path[at]; }}"
        );
        let contestant = Contestant::with("main.c", with_prelude(&prelude, "getchar(); climb(1);"));
        let ran = contestant.once("");
        assert_ends(
            &ran,
            first,
            if first.is_empty() { "main.c:3" } else { "the recursion at main.c:4" },
        );
        ran.assert_verdict("\nrepeats: the same call is on the stack at least ");
        ran.assert_verdict(" times: main.c:4 in climb: ");
    }
}

#[test]
fn the_quoted_line_is_the_users_however_the_source_was_saved() {
    let (top, bottom) =
        ("int few[4];\nint main(void) {\nvolatile int at = 4;\n", "\nreturn 3; }\n");
    let bug = "few[at] = 1; // ";
    let saved = |start: &str, comment: &[u8], line_end: &str| {
        let [top, bottom] =
            [&format!("{start}\n{top}"), bottom].map(|it| it.replace('\n', line_end));
        [top.as_bytes(), bug.as_bytes(), comment, bottom.as_bytes()].concat()
    };
    for text in [
        saved("", GBK, "\r\n"),
        saved("", "中文".as_bytes(), "\r"),
        saved("#line 1 \"library/tree.h\"", GBK, "\n"),
        saved("# 2", "中文".as_bytes(), "\n"),
    ] {
        Contestant::with("main.c", text)
            .once("")
            .assert_verdict("\n  main.c:5 in main: few[at] = 1; // 中文\n");
    }
}

#[test]
fn a_64_bit_value_in_an_int_gets_its_line_and_a_plain_mistake_gets_none() {
    let right = "strength[runner] = strength[runner] * y % p;";
    let narrowed = "{ int product = strength[runner] * y;\nstrength[runner] = product % p; }";
    let ran = Contestant::with("main.c", planted("relay.c", right, narrowed)).stress("--seed 1");
    assert_ends(&ran, "wrong answer", "long long");
    let line = line_of("relay.c", right);
    ran.assert_verdict(&format!("store a 64-bit value in 32 bits\n  main.c:{line}: "));

    let mistaken = narrowed.replace("* y", "+ y");
    let ran = Contestant::with("main.c", planted("relay.c", right, &mistaken)).stress("--seed 1");
    assert_ends(&ran, "wrong answer", "explain");
    assert!(!ran.out.contains("narrow"), "{ran:?}");
}
