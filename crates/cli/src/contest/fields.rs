//! Reads the fields of one JSON object in a `.cdf` file. Each error names the file, the object and the
//! key.

use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result};
use jzon::JsonValue;

use crate::errors::{ContestPlace, Error, Expected};
use crate::text::shown;

pub struct Fields {
    pub place: ContestPlace,
    json: JsonValue,
}

impl Fields {
    pub fn read(path: &Path) -> Result<Self> {
        let text = fs::read_to_string(path).context(Error::CannotRead(shown(path)))?;
        let json = jzon::parse(text.trim_start_matches('\u{feff}'))
            .context(Error::NotJson(path.into()))?;
        Ok(Self { place: ContestPlace { file: path.into(), numbers: Vec::new() }, json })
    }

    pub fn text(&self, key: &'static str) -> Result<&str> {
        self.json[key].as_str().with_context(|| self.must_be(key, Expected::Text))
    }

    pub fn switch(&self, key: &'static str) -> Result<bool> {
        self.json[key].as_bool().with_context(|| self.must_be(key, Expected::Switch))
    }

    pub fn number(&self, key: &'static str, range: RangeInclusive<u32>) -> Result<u32> {
        let number = self.json[key].as_u32().filter(|number| range.contains(number));
        let (least, most) = range.into_inner();
        number.with_context(|| self.must_be(key, Expected::Number { least, most }))
    }

    /// A list of at least one string.
    pub fn texts(&self, key: &'static str) -> Result<Vec<&str>> {
        let texts: Option<Vec<&str>> = self.json[key].members().map(JsonValue::as_str).collect();
        texts.filter(|it| !it.is_empty()).with_context(|| self.must_be(key, Expected::List))
    }

    /// A list of at least one object.
    pub fn objects(&self, key: &'static str) -> Result<Vec<Self>> {
        let objects = (1..).zip(self.json[key].members()).map(|(number, json)| {
            let mut place = self.place.clone();
            place.numbers.push(number);
            Self { place, json: json.clone() }
        });
        let objects: Vec<Self> = objects.collect();
        (!objects.is_empty()).then_some(objects).with_context(|| self.must_be(key, Expected::List))
    }

    /// The string for `inner_key` in the object at `key`.
    pub fn lookup(&self, key: &str, inner_key: &str) -> Option<&str> {
        self.json[key][inner_key].as_str()
    }

    pub fn must_be(&self, key: &'static str, expected: Expected) -> Error {
        Error::BadField { place: self.place.clone(), key, expected }
    }
}
