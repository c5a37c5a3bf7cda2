//! An object of a `.cdf`, which is JSON. Each error names the file, the object and the key.

use std::fmt::{self, Display, Formatter};
use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result};
use jzon::JsonValue;

use crate::text::shown;

/// It prints as its place, such as "contest.cdf, task 2, subtask 1".
pub struct Fields {
    place: String,
    json: JsonValue,
}

impl Display for Fields {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.place)
    }
}

impl Fields {
    pub fn read(path: &Path) -> Result<Self> {
        let place = shown(path);
        let text = fs::read_to_string(path).with_context(|| format!("cannot read {place}"))?;
        let json = jzon::parse(text.trim_start_matches('\u{feff}'))
            .with_context(|| format!("{place} is not the JSON of a LemonLime contest"))?;
        Ok(Self { place, json })
    }

    pub fn text(&self, key: &str) -> Result<&str> {
        self.json[key].as_str().with_context(|| self.must_be(key, "a string"))
    }

    pub fn switch(&self, key: &str) -> Result<bool> {
        self.json[key].as_bool().with_context(|| self.must_be(key, "true or false"))
    }

    pub fn number(&self, key: &str, range: RangeInclusive<u32>) -> Result<u32> {
        let number = self.json[key].as_u32().filter(|number| range.contains(number));
        let (least, most) = range.into_inner();
        number.with_context(|| self.must_be(key, &format!("a whole number from {least} to {most}")))
    }

    /// A list of at least one string.
    pub fn texts(&self, key: &str) -> Result<Vec<&str>> {
        let texts: Option<Vec<&str>> = self.json[key].members().map(JsonValue::as_str).collect();
        texts
            .filter(|it| !it.is_empty())
            .with_context(|| self.must_be(key, "a list of at least one string"))
    }

    /// A list of at least one object, each of which is called a `noun`.
    pub fn objects(&self, key: &str, noun: &str) -> Result<Vec<Self>> {
        let objects = (1..).zip(self.json[key].members()).map(|(number, json): (usize, _)| Self {
            place: format!("{self}, {noun} {number}"),
            json: json.clone(),
        });
        Some(objects.collect::<Vec<_>>())
            .filter(|objects| !objects.is_empty())
            .with_context(|| self.must_be(key, &format!("a list of at least one {noun}")))
    }

    /// The string for `inner_key` in the object at `key`.
    pub fn lookup(&self, key: &str, inner_key: &str) -> Option<&str> {
        self.json[key][inner_key].as_str()
    }

    fn must_be(&self, key: &str, what: &str) -> String {
        format!("{self}: {key} must be {what}")
    }
}
