//! Support for the tests that only read a test set. Each problem's set is packed once for all of them.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::support::*;

pub const SEED: u64 = 2;

pub struct Packed {
    pub folder: PathBuf,
    /// What `pack` printed: a line for each test.
    pub listing: String,
}

/// The plain set of [`SEED`]. No test may change it.
pub fn packed(problem: &str) -> &'static Packed {
    static SETS: [OnceLock<Packed>; 2] = [const { OnceLock::new() }; 2];
    SETS[PROBLEMS.iter().position(|&it| it == problem).unwrap()].get_or_init(|| {
        let (parent, name) = (Path::new(env!("CARGO_TARGET_TMPDIR")), format!("{problem}-set"));
        let folder = parent.join(&name);
        // An earlier run may have left its set there.
        let _ = std::fs::remove_dir_all(&folder);
        let listing = cli_in(parent, &format!("pack {problem} {name} --seed {SEED}"), "").success();
        Packed { folder, listing }
    })
}
