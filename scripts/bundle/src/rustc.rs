//! What the compiler says of some code, token by token.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

pub struct Rustc<'a> {
    pub scratch: &'a Path,
}

/// Lines count from 1.
#[derive(Default)]
pub struct Remarks {
    /// The lines that errors point at, if they point at one alone.
    pub wrong: BTreeSet<usize>,
    /// The lines that name a dead item or an unused import.
    pub unused: BTreeSet<usize>,
    /// The errors in words.
    pub errors: String,
}

impl Rustc<'_> {
    pub fn check(&self, code: &str) -> Result<Remarks> {
        fs::write(self.scratch.join("check.rs"), code)?;
        let options = ["check.rs", "--edition=2021", "--emit=metadata", "--error-format=json"];
        let output = Command::new("rustc").args(options).current_dir(self.scratch).output();
        let stderr = output.context("cannot run rustc")?.stderr;

        let mut remarks = Remarks::default();
        for line in String::from_utf8_lossy(&stderr).lines() {
            let message: Value = serde_json::from_str(line).with_context(|| line.to_owned())?;
            let spans = message["spans"].as_array().into_iter().flatten();
            let spans =
                spans.filter(|it| it["is_primary"] == true && it["file_name"] == "check.rs");
            let number = |value: &Value| value.as_u64().unwrap_or(0) as usize;
            let spans = spans.map(|it| number(&it["line_start"])..=number(&it["line_end"]));
            if message["level"] == "error" {
                remarks.wrong.extend(spans.filter(|it| it.start() == it.end()).flatten());
                remarks.errors += &format!("\n  {}", message["message"].as_str().unwrap_or(""));
            } else if matches!(
                message["code"]["code"].as_str(),
                Some("dead_code" | "unused_imports")
            ) {
                remarks.unused.extend(spans.flatten());
            }
        }
        Ok(remarks)
    }
}
