//! Asks the compiler about some code. The code has one token on each line, so that the line of a
//! message tells which token it means.

use std::collections::BTreeSet;
use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

const FILE: &str = "check.rs";

pub struct Rustc<'a> {
    /// The folder in which it runs.
    pub scratch: &'a Path,
}

/// What the compiler has to say. Lines count from 1.
#[derive(Default)]
pub struct Remarks {
    /// The lines that errors point at. An error that spans several lines blames no one token, and
    /// is left out.
    pub wrong: BTreeSet<usize>,
    /// The lines that name a dead item or an unused import.
    pub unused: BTreeSet<usize>,
    /// The errors in words.
    pub errors: String,
}

impl Rustc<'_> {
    /// Checks `code` without building it.
    pub fn check(&self, code: &str) -> Result<Remarks> {
        fs::write(self.scratch.join(FILE), code)?;
        let options = [FILE, "--edition=2021", "--emit=metadata", "--error-format=json"];
        let output = Command::new("rustc").args(options).current_dir(self.scratch).output();
        let stderr = output.context("cannot run rustc")?.stderr;

        let mut remarks = Remarks::default();
        for line in String::from_utf8_lossy(&stderr).lines() {
            let message: Value = serde_json::from_str(line).with_context(|| line.to_owned())?;
            let lint = message["code"]["code"].as_str();
            if message["level"] == "error" {
                let single_lines = places(&message).filter(|lines| lines.start() == lines.end());
                remarks.wrong.extend(single_lines.flatten());
                remarks.errors += &format!("\n  {}", message["message"].as_str().unwrap_or(""));
            } else if matches!(lint, Some("dead_code" | "unused_imports")) {
                remarks.unused.extend(places(&message).flatten());
            }
        }
        Ok(remarks)
    }
}

/// The lines of each place in our file that a `message` is chiefly about.
fn places(message: &Value) -> impl Iterator<Item = RangeInclusive<usize>> + '_ {
    let number = |value: &Value| value.as_u64().unwrap_or(0) as usize;
    let spans = message["spans"].as_array().into_iter().flatten();
    spans
        .filter(|span| span["is_primary"] == true && span["file_name"] == FILE)
        .map(move |span| number(&span["line_start"])..=number(&span["line_end"]))
}
