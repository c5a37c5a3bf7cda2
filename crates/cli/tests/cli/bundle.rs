//! Each bundle builds cleanly as a judge would build it, and passes the fixtures.

use std::fs;
use std::process::Command;

use itertools::iproduct;
use tempfile::tempdir;

use crate::shell::*;
use crate::support::*;

fn check(problem: &str) {
    let folder = tempdir().unwrap();
    let source = shell(folder.path(), &format!("$ROOT/scripts/bundle.sh {problem}")).success();
    assert!(source.len() < 50_000, "{} bytes", source.len());
    assert!(
        ["//", "cfg(test)", "[doc", "solve_interactive"]
            .iter()
            .all(|left_out| !source.contains(left_out))
    );
    fs::write(folder.path().join("main.rs"), source).unwrap();

    let compilers = std::iter::once("rustc".to_owned()).chain(std::env::var("JUDGE_RUSTC"));
    for (rustc, edition) in iproduct!(compilers, [2021, 2024]) {
        let built = shell(folder.path(), &format!("'{rustc}' -O --edition {edition} main.rs"));
        assert_eq!((built.code, built.err.as_str()), (Some(0), ""), "{rustc} {edition}");
        let solve = |input: Vec<u8>| run(Command::new(folder.path().join("main")), input);
        for input in files(&root().join("fixtures").join(problem), "in") {
            let ran = solve(fs::read(&input).unwrap());
            assert_eq!(ran.out, fs::read_to_string(input.with_extension("out")).unwrap());
            let message = fs::read_to_string(input.with_extension("err")).unwrap_or_default();
            assert_eq!(ran.code, Some((!message.is_empty()).into()), "{input:?}");
            // A bundle knows neither its input's name nor the other problem.
            let message = message.replace("<stdin>:", "");
            let message = message.split(" (this looks like").next().unwrap();
            assert_eq!(ran.err.trim_end(), message.trim_end(), "{input:?}");
        }
        let log = cli(&format!("gen {problem} --seed 1"), "").success();
        assert!(solve(log.clone().into()) == cli(problem, log));
    }
}

#[test]
fn the_relay_bundle() {
    check("relay");
}

#[test]
fn the_banana_bundle() {
    check("banana");
}

#[test]
fn another_name_is_a_usage_error() {
    shell(&root(), "scripts/bundle.sh cli").assert_error(2, "usage");
}
