//! Each bundle builds cleanly as a judge would build it, and passes the fixtures.

use std::fs;
use std::process::Command;

use itertools::Itertools;
use tempfile::tempdir;

use crate::shell::*;
use crate::support::*;

fn assert_bundle_solves(problem: &str) {
    let folder = tempdir().unwrap();
    let source = shell(folder.path(), &format!("$ROOT/scripts/bundle.sh {problem}")).success();
    assert!(source.len() < 50_000, "{} bytes", source.len());
    for left_out in ["//", "test]", "test)", "[doc", "solve_interactive"] {
        assert!(!source.contains(left_out), "the bundle has {left_out}");
    }
    fs::write(folder.path().join("main.rs"), source).unwrap();

    let judges = std::env::var("JUDGE_RUSTC").unwrap_or("rustc".to_owned());
    // Luogu builds it as edition 2024, and the manual tells Hydro's users to choose 2021.
    let builds = [("rustc", "2021"), (&judges, "2021"), (&judges, "2024 -O")];
    for (rustc, edition) in builds.into_iter().unique() {
        let built = shell(folder.path(), &format!("'{rustc}' --edition {edition} main.rs"));
        assert_eq!((built.code, built.err.as_str()), (Some(0), ""), "{rustc} {edition}");
        let solve = |input: Vec<u8>| run(Command::new(folder.path().join("main")), input);
        for input in files(&root().join("fixtures").join(problem), "in") {
            let log = fs::read(&input).unwrap();
            let is_utf_16 = matches!(log[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
            let ran = solve(log);
            if is_utf_16 {
                ran.assert_error(1, "save the input as UTF-8");
                continue;
            }
            assert_eq!(ran.out, fs::read_to_string(input.with_extension("out")).unwrap());
            let message = fs::read_to_string(input.with_extension("err")).unwrap_or_default();
            assert_eq!(ran.code, Some((!message.is_empty()).into()), "{input:?}");
            // A bundle knows neither its input's name nor the other problem.
            let message = message.replace("<stdin>:", "");
            let message = message.split(" (this looks like").next().unwrap();
            assert_eq!(ran.err.trim_end(), message.trim_end(), "{input:?}");
        }
        let size = if edition.ends_with("-O") { "" } else { "--size 5000" };
        let log = cli(&format!("gen {problem} --seed 1 {size}"), "").success();
        assert!(solve(log.clone().into()).success() == cli(problem, log).success());
    }
}

#[test]
fn the_relay_bundle() {
    assert_bundle_solves("relay");
}

#[test]
fn the_banana_bundle() {
    assert_bundle_solves("banana");
}

/// Bundles banana from a copy of the sources whose `file` has `old` replaced by `new`.
fn bundle_with(file: &str, old: &str, new: &str) -> Ran {
    let folder = tempdir().unwrap();
    let copy = "mkdir crates scripts && ln -s $ROOT/fixtures . && ln -s $ROOT/scripts/* scripts
        cp -r $ROOT/crates/{io-fast,banana-core} crates";
    shell(folder.path(), copy).success();
    let path = folder.path().join("crates/banana-core/src").join(file);
    let source = fs::read_to_string(&path).unwrap();
    assert!(source.contains(old));
    fs::write(&path, source.replacen(old, new, 1)).unwrap();
    shell(folder.path(), "CARGO_TARGET_DIR=$ROOT/target scripts/bundle.sh banana")
}

#[test]
fn ordinary_rust_is_bundled_and_a_wrong_answer_is_not() {
    let ordinary = r#"
        fn helper(error: std::io::Error) -> SolveError { SolveError::Write(error) } // It's "odd".
        let (map, len) = (Some("// /* {"), '"'); /* Both are also /* methods */ of std. */
        let answers = map.map(str::len);
        assert_eq!(format!("{answers:?}{len}"), "Some(7)\"");
        let (outcome_length, pad) = (7, 2);
        assert_eq!(format!("{{outcome}}{outcome_length:pad$}"), concat!("{out", "come} 7"));
        assert!(writer.flush().is_ok(), "{outcome:?}");
        writer.flush().map_err(helper)?;"#;
    let source =
        bundle_with("solve.rs", "writer.flush().map_err(SolveError::Write)?;", ordinary).success();
    assert!(source.contains("// /* {") && !source.contains("odd"));

    let ran = bundle_with("batch/mod.rs", "line(answer as u64)", "line(answer as u64 + 1)");
    assert_eq!((ran.code, ran.out.as_str()), (Some(1), ""));
    assert!(ran.err.contains("does not answer sample-1.in"), "{}", ran.err);
}

#[test]
fn another_name_is_a_usage_error() {
    shell(&root(), "scripts/bundle.sh cli").assert_error(2, "usage");
}
