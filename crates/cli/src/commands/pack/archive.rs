//! A zip as the judges take it: flat, for Hydro ignores a configuration that is inside a folder.

use std::io::{Cursor, Write};

use anyhow::Result;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::interrupt;

/// The entries carry a fixed date, so the same files give the same bytes.
pub fn zipped(files: &[(String, String)]) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        interrupt::check()?;
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(text.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}
