//! The script that checks the ladder. CI runs it on the ladder itself.

use tempfile::tempdir;

use crate::shell::*;

#[test]
fn a_score_that_is_off_either_way_fails() {
    let folder = tempdir().unwrap();
    let ladder = |score: &str| {
        let script = format!(
            "mkdir -p relay; sed 's/Score: 10/Score: {score}/' \
                 $ROOT/fixtures/solutions/relay/segment_tree.cpp > relay/it.cpp
             SEEDS=1 $ROOT/scripts/ladder.sh --untimed relay/it.cpp"
        );
        shell(folder.path(), &script)
    };
    assert!(ladder("10").success().ends_with("deserves 10, gets 10\n1 passed, 0 failed\n"));
    for score in ["0", "20", "at most 9"] {
        ladder(score).assert_verdict("0 passed, 1 failed");
    }
}
