//! Where `g++` is clang, as on macOS, a program that GCC accepts never gets a score of 0.

use crate::contestant::*;
use crate::shell::shell;
use crate::sources::has;
use crate::support::*;

/// What GCC accepts and clang with libc++ refuses.
const ONLY_FOR_GCC: [&str; 4] = [
    "int bits = std::__lg(8);",
    "int divisor = std::__gcd(4, 6);",
    "long long wide = 1; int narrow[] = {wide};",
    "#include <ext/pb_ds/assoc_container.hpp>",
];

/// Makes a folder `mac/bin` to be the whole PATH, whose `g++` is clang with libc++.
const LIKE_MACOS: &str = r#"
    mkdir -p mac/bin; ln -s $(type -P cli as ld size addr2line) mac/bin
    printf '#!/bin/sh\nexec %s -stdlib=libc++ "$@"\n' $(type -P clang++) > mac/bin/g++
    chmod +x mac/bin/g++"#;

/// A right program that also has that `line`, in a folder that is set up like macOS.
fn on_macos(line: &str) -> Contestant {
    let text = format!("#include <bits/stdc++.h>\n{line}\n{}", program("relay.c"));
    let contestant = Contestant::with("class/ann.cpp", text);
    shell(contestant.path(), LIKE_MACOS).success();
    contestant
}

/// Scores the `program` on the first test point.
fn score(contestant: &Contestant, program: &str) -> Ran {
    let options = "--seed 1 --subtask 1 --time-limit 60";
    shell(contestant.path(), &format!("PATH=$PWD/mac/bin cli score relay {options} {program}"))
}

#[test]
fn what_clang_refuses_gets_no_score() {
    if !has("clang++") {
        return;
    }
    for line in ONLY_FOR_GCC {
        let ran = score(&on_macos(line), "class/ann.cpp");
        ran.assert_error(2, "g++ here is clang, which is not the judge's compiler");
        ran.assert_error(2, ": install GCC");
        ran.assert_error(2, "error: there is no verdict, because clang refuses this source");
        assert!(ran.out.is_empty() && ran.err.trim_end().contains(" error: "), "{ran:?}");
    }
}

#[test]
fn in_a_class_it_is_not_marked_and_the_others_are() {
    if !has("clang++") {
        return;
    }
    let coach = on_macos(ONLY_FOR_GCC[0]);
    coach.write("class/bob.cpp", format!("#include <bits/stdc++.h>\n{}", program("relay.c")));
    let ran = score(&coach, "class");
    assert_eq!((ran.code, ran.err.matches("here is clang").count()), (Some(2), 1), "{ran:?}");
    let row = |name| ran.out.lines().find(|line| line.starts_with(name)).unwrap();
    assert!(row("ann").contains("not marked") && !row("ann").contains(" 0 "), "{ran:?}");
    assert!(row("bob").contains(" 10 ") && row("bob").contains("accepted"), "{ran:?}");
}

#[test]
fn the_newest_real_gcc_is_preferred() {
    if !has("clang++") {
        return;
    }
    let contestant = on_macos(&ONLY_FOR_GCC.join("\n"));
    let install = "for name in g++-9 g++-mp-14; do ln -s $(type -P g++) mac/bin/$name; done";
    shell(contestant.path(), &format!("{install}; cp mac/bin/g++ mac/bin/g++-20")).success();
    let ran = score(&contestant, "class/ann.cpp");
    assert!(ran.err.contains("with: g++-mp-14 -std") && !ran.err.contains("clang"), "{ran:?}");
    assert!(ran.success().ends_with("score: 10 of 10\n"));
}
