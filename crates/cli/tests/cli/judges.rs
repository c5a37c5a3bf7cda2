//! A source gets the verdict that the named judge would give it.

use crate::contestant::*;
use crate::sources::{GBK, has, has_python};

const JUDGES: [&str; 3] = ["luogu", "hydro", "lemon"];

#[test]
fn the_first_line_names_the_judge_and_the_compile_line() {
    let contestant = Contestant::with("main.cpp", "int main() {}");
    for (option, name) in
        [("", "Luogu"), ("--judge hydro", "Hydro"), ("--judge lemon", "LemonLime")]
    {
        let ran = contestant.cli(&format!("score relay --subtask 1 {option} main.cpp"));
        let first = ran.err.lines().next().unwrap();
        assert!(first.starts_with(&format!("judge: {name}, compiled with: g++ -std=c++14 -O2 ")));
        assert_eq!(first.contains("-DONLINE_JUDGE"), name == "Luogu", "{first}");
        // The command that it suggests keeps to the same judge.
        ran.assert_verdict(&format!("{option} main.cpp\n"));
    }
}

#[test]
fn cpp_is_evaluated_in_the_order_of_cpp14() {
    // From C++17 on, the right side comes first, and the element is found in the grown vector.
    let prelude = "#include <vector>
        struct Node { int left; };
        std::vector<Node> tree(1);
        int add() { tree.resize(100000); return 7; }
        volatile int root;
        int grow() { tree[root].left = add(); return tree[root].left; }";
    let text = with_prelude(prelude, "if (grow() != 7) return 0;");
    Contestant::with("main.cpp", text).once("").assert_verdict("\nfound:   ");
}

#[test]
fn cpp_that_needs_another_standard_gets_cpp17_or_else_the_newest() {
    for (prelude, standard) in [
        ("", None),
        ("#include <optional>\nstd::optional<int> maybe;", Some(17)),
        ("template <typename T> concept Any = true;", Some(23)),
    ] {
        let ran = Contestant::with("main.cpp", with_prelude(prelude, "")).once("");
        ran.assert_error(0, &format!("g++ -std=c++{} ", standard.unwrap_or(14)));
        let note = ran.err.lines().find(|line| line.starts_with("note: choose"));
        let expected = standard.map(|it| {
            format!("note: choose C++{it} when you submit it: it does not compile as C++14")
        });
        assert_eq!(note, expected.as_deref());
    }
}

#[test]
fn no_judge_goes_back_to_an_older_standard_and_hydro_ends_at_cpp20() {
    let ranks = "#include <algorithm>\nusing namespace std; int rank[9], first = rank[0];";
    for judge in JUDGES {
        let ran =
            Contestant::with("main.cpp", with_prelude(ranks, "")).once(&format!("--judge {judge}"));
        ran.assert_verdict("is ambiguous");
    }
    let newest =
        Contestant::with("main.cpp", with_prelude("static_assert(__cplusplus > 202002);", ""));
    newest.once("").assert_error(0, "note: choose C++23");
    newest.once("--judge hydro").assert_verdict("compile error");
}

#[test]
fn lemonlime_lets_nobody_choose_a_standard() {
    let text = with_prelude("#include <optional>\nstd::optional<int> maybe;", "");
    let ran = Contestant::with("main.cpp", text).once("--judge lemon");
    ran.assert_verdict("compile error:\n  main.cpp:2:");
}

#[test]
fn an_error_in_every_standard_is_shown_without_those_of_the_wrong_one() {
    // From C++17 on, the first name clashes with `std::size`. Before it, there is no `optional`.
    for prelude in [
        "#include <vector>\nusing namespace std; int size, next_size = size + 1;",
        "#include <optional>\nstd::optional<int> maybe;",
    ] {
        let ran = Contestant::with("main.cpp", with_prelude(prelude, "missing();")).once("");
        ran.assert_verdict("missing");
        assert_eq!(ran.out.matches("error: ").count(), 1, "{ran:?}");
        assert!(
            ran.err.starts_with(
                "it does not compile as C++14, so newer standards are tried:\n  main.cpp:"
            ),
            "{ran:?}"
        );
    }
}

#[test]
fn luogu_alone_refuses_optimize_however_it_is_written() {
    for (prelude, place) in [
        ("\n#  pragma  GCC \\\n optimize(\"O3\")", "main.cpp:2: "),
        ("\n\n_Pragma(\"GCC optimize(2)\")", "main.cpp:3: "),
        ("#define FAST __attribute__((hot, __optimize__(3)))\nFAST void f() {}", "main.cpp:2: "),
        ("#line 70 \"fast.h\"\n\n[[gnu::optimize(3)]] void f() {}", "main.cpp:3: "),
    ] {
        let contestant = Contestant::with("main.cpp", format!("{prelude}\n{ANSWERS}"));
        let ran = contestant.cli("score relay main.cpp");
        ran.assert_verdict(&format!("compile error:\n  {place}error: Luogu's compiler refuses"));
        ran.assert_verdict("\nscore: 0 of 100\n");
    }
    let contestant = Contestant::with("main.c", format!("#pragma GCC optimize(3)\n{ANSWERS}"));
    contestant.once("").assert_verdict("main.c:1: error: Luogu");
    contestant.once("--judge hydro").success();
    contestant.once("--judge lemon").success();
}

#[test]
fn the_word_optimize_is_no_error_where_it_is_neither_pragma_nor_attribute() {
    let prelude = r##"// #pragma GCC optimize(3)
        /* __attribute__((optimize("O3"))) */
        #if 0
        #pragma GCC optimize(3)
        #endif
        #define UNUSED __attribute__((optimize(3)))
        #pragma G++ optimize(2)
        const char *one = "__attribute__((optimize(3)))", *two = "#pragma GCC optimize(3)";
        namespace gnu { __attribute__((noinline)) void optimize(int *) {} }
        using gnu::optimize;"##;
    let text =
        with_prelude(prelude, "int a __attribute__((cleanup(optimize))); gnu::optimize(&a);");
    Contestant::with("main.cpp", text).once("").success();
}

#[test]
fn only_luogu_says_that_it_is_an_online_judge() {
    let mut contestants = vec![Contestant::with("main.cpp", program("relay.c"))];
    if has_python() {
        contestants.push(Contestant::with("main.py", program("relay.py")));
    }
    if has("javac") {
        let asks = "if (System.getProperty(\"ONLINE_JUDGE\") != null) solve();\n";
        let text = planted("Relay.java", "solve();\n", asks);
        contestants.push(Contestant::with("Main.java", text));
    }
    for contestant in contestants {
        let codes = JUDGES.map(|judge| contestant.once(&format!("--judge {judge}")).code);
        assert_eq!(codes, [Some(0), Some(1), Some(1)]);
    }
}

#[test]
fn untouched_static_arrays_count_on_hydro_and_lemon() {
    let contestant = Contestant::with("main.cpp", format!("char unused[800 << 20];\n{ANSWERS}"));
    let ran = contestant.once("");
    assert!(ran.code == Some(0) && !ran.err.contains("arrays"), "{ran:?}");
    for judge in ["hydro", "lemon"] {
        let ran = contestant.once(&format!("--judge {judge}"));
        ran.assert_verdict("memory limit: its static arrays take 801 MiB");
    }
    contestant.once("--judge hydro --memory-limit 900").success();
    let in_c = Contestant::with("main.c", contestant.read("main.cpp"));
    in_c.once("--judge hydro").success();
    in_c.once("--judge lemon").assert_verdict("memory limit");
}

#[test]
#[cfg(target_os = "linux")]
fn so_does_untouched_memory_from_the_heap_or_in_an_executable() {
    let text = with_prelude("char *volatile pool;", "pool = new char[800 << 20];");
    let contestant = Contestant::with("main.cpp", text);
    contestant.once("").success();
    contestant
        .once("--judge hydro")
        .assert_verdict("memory limit: it crashes in 512 MiB of address");
    // A crash that has another cause keeps its name, and a thread is no excess.
    contestant.write("main.cpp", with_prelude("", "return 3;"));
    contestant.once("--judge hydro").assert_verdict("crash: exit code 3");
    contestant.write("main.cpp", with_prelude("#include <thread>", "std::thread([] {}).join();"));
    contestant.once("--judge hydro").success();

    for program in ["SCRIPTED", "-- SCRIPTED"] {
        let ran = contestant.cli(&format!("score banana --subtask 1 --judge lemon {program}"));
        ran.assert_verdict("memory limit: its static arrays take ");
    }
}

#[test]
fn c_is_compiled_with_each_judges_own_line() {
    let contestant = Contestant::with("main.c", ANSWERS);
    let lines =
        ["gcc -std=c99 -O2 -DONLINE_JUDGE -Wall -fno-asm ", "gcc -std=c99 -Wall ", "gcc -Wall "];
    for (judge, line) in JUDGES.into_iter().zip(lines) {
        contestant
            .once(&format!("--judge {judge}"))
            .assert_error(0, &format!("compiled with: {line}"));
    }
}

#[test]
fn lemonlime_runs_the_class_that_is_named_as_the_problem_and_checks_no_memory_there() {
    if !has("javac") {
        return;
    }
    let contestant = Contestant::with("Main.java", program("Relay.java"));
    contestant.once("--judge lemon").assert_verdict("the class must be called relay,");
    let large = planted("Relay.java", "solve();\n", "byte[] all = new byte[99 << 20]; solve();\n");
    contestant.write("Main.java", large.replace("class Main", "class relay"));
    contestant.once("--judge lemon --memory-limit 64").success();
    contestant.write("Main.java", &large);
    contestant.once("--judge hydro --memory-limit 64").assert_verdict("OutOfMemoryError");
}

#[test]
#[cfg(unix)]
fn lemonlime_gives_java_and_python_more() {
    let limited = |name: &str, text: &str, options: &str| {
        let args = format!("stress relay --input - --shrink-time 0 --judge lemon {options} {name}");
        Contestant::with(name, text).cli(&args)
    };
    if has("javac") {
        let endless = "class relay { public static void main(String[] a) { for (;;) {} } }";
        limited("a.java", endless, "--time-limit 0.1").assert_verdict("after 0.50 s of CPU time");
    }
    if has_python() {
        limited("a.py", "while True: pass", "--time-limit 0.05").assert_verdict("after 0.50 s of");
        let ran = limited("a.py", "a = b'1' * (200 << 20)", "--time-limit 6 --memory-limit 20");
        ran.assert_verdict("and the limit is 100 MiB");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn lemonlime_alone_leaves_out_the_systems_time() {
    let start = "static char page[1 << 20]; FILE *zeros = fopen(\"/dev/zero\", \"r\");
        while (clock() < 0.6 * CLOCKS_PER_SEC) if (!fread(page, 1, sizeof page, zeros)) return 1;";
    let contestant = Contestant::with("main.c", with_prelude("#include <time.h>", start));
    let codes = JUDGES.map(|judge| {
        let args = format!(
            "stress relay --input - --shrink-time 0 --time-limit 0.4 --judge {judge} main.c"
        );
        contestant.cli(&args).code.unwrap()
    });
    assert_eq!(codes, [1, 1, 0]);
}

#[test]
#[cfg(target_os = "linux")]
fn the_compiler_has_the_judges_time_and_memory() {
    // This g++ first does what its variable says, unless it is only being tried out.
    let script = format!(
        r#"printf '#!/bin/sh\ncase "$*" in *cli-submission*) %s $FIRST exit 0;; esac\nexec %s "$@"\n' '{}' $(type -P g++) > g++
        chmod +x g++; PATH=$PWD:$PATH"#,
        crate::support::scripted()
    );
    let contestant = Contestant::with("main.cpp", ANSWERS);
    for (first, judge, error) in
        [("fill 600 sleep 200", "hydro", "512 MiB"), ("burn 99999", "lemon", "10 s")]
    {
        let score = format!("{script}; FIRST='{first}' cli score relay --judge {judge} main.cpp");
        let ran = crate::shell::shell(contestant.path(), &score);
        ran.assert_verdict(&format!(
            "compile error:\n  error: the compiler needs more than {error}\n"
        ));
    }
}

#[test]
fn java_has_a_large_stack_only_if_it_asks_for_one() {
    if !has("javac") {
        return;
    }
    let contestant = Contestant::with("Main.java", program("Relay.java"));
    contestant.write("deep.in", deep_log());
    contestant.stress("--input deep.in --shrink-time 0").assert_verdict("StackOverflowError");
    // It also makes gigabytes of garbage, which is not memory that it holds.
    let threaded = "long[][] kept = new long[99][];
        for (int i = 0; i < 30000; i++) kept[i % 99] = new long[9999];
        new Thread(null, Main::solve, \"\", 1 << 27).start();\n";
    contestant.write("Main.java", planted("Relay.java", "solve();\n", threaded));
    contestant.stress("--input deep.in --memory-limit 256").success();
}

#[test]
fn rust_has_the_judges_edition_and_no_cfg() {
    if !has("rustc") {
        return;
    }
    let main = "fn main() { if !cfg!(any(ONLINE_JUDGE, online_judge)) { println!(\"7\\n0\") } }";
    for (word, codes) in [("other", [0, 0]), ("gen", [1, 0])] {
        let contestant = Contestant::with("a.rs", format!("fn {word}() {{}} {main}"));
        let found = ["luogu", "hydro"].map(|it| contestant.once(&format!("--judge {it}")).code);
        assert_eq!(found, codes.map(Some), "{word}");
    }
    // Edition 2015 has no `TryFrom` in its prelude.
    let newer = Contestant::with("a.rs", format!("fn f() {{ u8::try_from(1).ok(); }} {main}"));
    newer.once("--judge hydro").assert_verdict("compile error");
}

#[test]
fn the_compiler_gets_the_bytes_that_the_user_saved() {
    if has("rustc") {
        let text = [b"fn main() { println!(\"7\\n0\") } // ", GBK].concat();
        Contestant::with("a.rs", text).once("").assert_verdict("compile error");
    }
    if has_python() {
        let code = [b"assert ord('", GBK, b"'[0]) == 0x4e2d\nprint('7\\n0')\n"].concat();
        Contestant::with("a.py", [b"# coding: gbk\n", &code[..]].concat()).once("").success();
        Contestant::with("a.py", code).once("").assert_verdict("SyntaxError");
    }
}

#[test]
fn lemon_alone_forgives_blanks_before_an_answer_and_luogu_alone_takes_any_source() {
    let codes = |text: String| {
        let contestant = Contestant::with("main.c", text);
        JUDGES.map(|judge| contestant.once(&format!("--judge {judge}")).code.unwrap())
    };
    assert_eq!(codes(ANSWERS.replace("\"7", "\" 7")), [1, 1, 0]);
    for (bytes, expected) in
        [(50 << 10, [0, 0, 0]), ((50 << 10) + 1, [0, 0, 1]), ((128 << 10) + 1, [0, 1, 1])]
    {
        assert_eq!(codes(format!("{ANSWERS}{}", "\n".repeat(bytes - ANSWERS.len()))), expected);
    }
}

#[test]
fn what_a_judges_library_has_is_there_on_every_system() {
    let uses = "char rest[9]; getchar_unlocked(); fread_unlocked(rest, 1, 9, stdin);
        putchar_unlocked('7'); fwrite_unlocked(\"\\n0\\n\", 1, 3, stdout); return 0;";
    let own = "#ifdef _WIN32\ninline char getchar_unlocked() { return getchar(); }\n#endif";
    let text = with_prelude(
        &format!("#include <cstdio>\n#include <cmath>\ndouble pi = M_PI;\n{own}"),
        uses,
    );
    Contestant::with("main.cpp", text).once("").success();
    Contestant::with("main.c", with_prelude("#define _GNU_SOURCE", uses)).once("").success();
}

#[test]
#[cfg(target_os = "linux")]
fn a_compiler_without_bits_stdcpp_is_given_one() {
    // This g++ has all its usual headers but that one, as on macOS.
    let script = r#"
        for folder in $(g++ -E -v -x c++ /dev/null 2>&1 | grep '^ /[^ ]*$'); do
            if [ -e $folder/bits/stdc++.h ]; then cp -r $folder own; folder=$PWD/own; fi
            options+=" -isystem $folder"
        done
        rm own/bits/stdc++.h || exit 9
        printf '#!/bin/sh\nexec %s -nostdinc %s "$@"\n' $(type -P g++) "$options" > g++; chmod +x g++
        ./g++ -E main.cpp >/dev/null && exit 9
        PATH=$PWD:$PATH cli score relay --subtask 1 main.cpp"#;
    let prelude = "#include <bits/stdc++.h>\nstd::unordered_map<int, std::mt19937> dice;\n";
    let contestant = Contestant::with("main.cpp", prelude.to_owned() + &program("relay.c"));
    crate::shell::shell(contestant.path(), script).success();
}
