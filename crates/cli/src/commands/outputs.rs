//! The options that say where a command's files go.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::rules::RuleArgs;
use crate::dice::seed_or_random;
use crate::judges::JudgeName;
use crate::report::commands::write_a_set;
use crate::report::{Line, lines};
use crate::streams::files::Output;
use crate::streams::{Input, Target, print};

/// With the seed, it fixes a set.
const VERSION: &str = env!("CARGO_PKG_VERSION");

// For a command that makes a log or answers.
#[derive(clap::Args, Default)]
pub struct OutArgs {
    /// Write to this file instead of standard output. Prefer it to PowerShell's >, which may save
    /// UTF-16
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Allow --out to replace an existing file
    #[arg(long, requires = "out")]
    force: bool,
}

impl OutArgs {
    /// The file to write, or `None` for standard output. See [`Output::claim`].
    pub fn claim(&self, input: Option<&Input>) -> Result<Option<Output>> {
        let path = self.out.as_deref().filter(|&path| path != Path::new("-"));
        path.map(|path| Output::claim(path, self.force, input)).transpose()
    }
}

pub fn write(output: Option<Output>, text: String) -> Result<()> {
    match output {
        Some(file) => file.write(text.as_bytes()),
        None => print(text),
    }
}

// For `pack` and `contest`.
#[derive(clap::Args)]
pub struct TargetArgs {
    /// Where the files go: a new or empty folder, or a new file whose name ends in .zip
    pub target: PathBuf,
    /// The same seed gives the same tests [default: a random seed, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    pub rules: RuleArgs,
    /// Allow the target to exist. A zip is replaced, and in a folder, files with the same names as ours
    /// are replaced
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
    repeat: String,
}

impl TargetArgs {
    /// For the `subcommand` as it is typed.
    pub fn claim(&self, subcommand: &str, judge: Option<JudgeName>) -> Result<Order> {
        let target = Target::claim(&self.target, self.force)?;
        let (seed, rules) = (seed_or_random(self.seed), self.rules.given(judge));
        let origin =
            format!("Made by cli {VERSION}: {}", write_a_set(subcommand, None, rules, seed));
        Ok(Order {
            target,
            seed,
            origin,
            repeat: write_a_set(subcommand, Some(&self.target), rules, seed),
        })
    }
}

impl Order {
    /// Puts the files in place, and then prints the `last_lines`.
    pub fn finish(self, last_lines: String) -> Result<()> {
        print(lines([Line::WriteAgain { version: VERSION, command: &self.repeat }]))?;
        self.target.finish(&self.origin)?;
        // Once the files are in place nothing may fail, so that they agree with the exit code.
        let _ = print(last_lines);
        Ok(())
    }
}
