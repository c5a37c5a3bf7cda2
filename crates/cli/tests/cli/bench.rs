//! The benchmark script's own logic. Nothing here looks at a time.

use tempfile::tempdir;

use crate::shell::*;

#[test]
fn a_missing_tool_is_named() {
    let folder = tempdir().unwrap();
    // Each round offers one more tool, as a stand-in that is only looked for.
    for (offered, missing) in [("dirname", "g++"), ("g++", "hyperfine"), ("hyperfine", "GNU time")]
    {
        let script =
            format!("ln -s $(type -P dirname) {offered}; PATH=$PWD $BASH $ROOT/scripts/bench.sh");
        shell(folder.path(), &script).assert_error(2, &format!("error: {missing} is missing"));
    }
}

#[test]
#[ignore = "needs g++, hyperfine and GNU time; CI installs them and runs it"]
fn times_are_reported_only_for_equal_answers() {
    let folder = tempdir().unwrap();
    let bench = "RUNS=1 $ROOT/scripts/bench.sh banana small";
    let table = shell(folder.path(), bench).success();
    assert!(table.contains("\n| small | ") && table.contains("banana: geometric mean"), "{table}");

    let wrong = r#"printf '#!/bin/sh\ncli "$@"; [ $1 = gen ] || echo 1\n' > wrong; chmod +x wrong"#;
    let ran = shell(folder.path(), &format!("{wrong}; CLI=wrong {bench}"));
    ran.assert_error(1, "the answers differ");
    assert_eq!(ran.out, "");
}

#[test]
#[ignore = "needs g++ and GNU time; CI installs them and runs it"]
fn the_speed_up_is_over_the_faster_peer() {
    let folder = tempdir().unwrap();
    // A stand-in for hyperfine reports these seconds for the two peers, and one for us.
    for (seconds, cells) in [("3 8", "3000.0 | 1000.0 | 3.0x"), ("9 4", "4000.0 | 1000.0 | 4.0x")] {
        let script = format!(
            r#"echo 'printf ",,,,%s,0\n" user {seconds} 1 > times.csv' > hyperfine; chmod +x hyperfine
               PATH=$PWD:$PATH RUNS=1 $ROOT/scripts/bench.sh relay churn"#
        );
        let table = shell(folder.path(), &script).success();
        assert!(table.contains(&format!("\n| churn | {cells} |")), "{table}");
        assert!(table.contains(&format!("| {}000.0 |\n", seconds.replace(' ', "000.0 | "))));
    }
}
