//! What `pack` and `contest` share: where the files go, and the command that makes them again.

use std::path::PathBuf;

use anyhow::Result;

use super::rules::RuleArgs;
use crate::dice::seed_or_random;
use crate::streams::{Target, print};
use crate::text::shell::{cli, word};

/// With the seed, it fixes a set.
const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(clap::Args)]
pub struct TargetArgs {
    /// Where the files go: a new or empty folder, or a new file whose name ends in .zip
    pub target: PathBuf,
    /// The same seed gives the same tests [default: a new one, reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    pub rules: RuleArgs,
    /// Replace the zip, or the files of the same names in a folder that is not empty
    #[arg(long)]
    force: bool,
}

/// A target that is being filled.
pub struct Order {
    pub target: Target,
    pub seed: u64,
    /// The line that tells how to make it again. It names no path, so the same seed gives the same
    /// bytes wherever they are put.
    pub origin: String,
    /// The options for the judge, the seed and the rules, which `score` takes too.
    pub options: String,
    repeat: String,
}

impl TargetArgs {
    /// For the `subcommand` and the `judge`, as they are typed.
    pub fn claim(&self, subcommand: &str, judge: &str) -> Result<Order> {
        let target = Target::claim(&self.target, self.force)?;
        let seed = seed_or_random(self.seed);
        let options = format!("--judge {judge} --seed {seed}{}", self.rules.spelled());
        let origin = format!("Made by cli {VERSION}: cli {subcommand} TARGET {options}");
        let repeat = format!("{} {subcommand} {} {options}", cli(), word(self.target.as_ref()));
        Ok(Order { target, seed, origin, options, repeat })
    }
}

impl Order {
    /// Puts the files in place, and then prints the `last_lines`.
    pub fn finish(self, last_lines: String) -> Result<()> {
        print(format!("repeat with version {VERSION}: {}\n", self.repeat))?;
        self.target.finish(&self.origin)?;
        // Once the files are in place nothing may fail, so that they agree with the exit code.
        let _ = print(last_lines);
        Ok(())
    }
}
