//! A zip as the judges take it. It has no folder around it, for Hydro would then ignore its
//! configuration.

use std::io::Write;

use anyhow::Result;
use miniz_oxide::deflate::compress_to_vec;
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, DataDescriptorOutput, ZipArchiveWriter, crc32};

use crate::streams::interrupt;

/// Of compression. The higher ones take much longer and gain little on digits.
const LEVEL: u8 = 3;
/// The start of 1980, the earliest in a zip. With a fixed date, the same files give the same bytes.
const DATE: i64 = 315_532_800;

pub fn zipped(files: &[(String, String)], comment: &str) -> Result<Vec<u8>> {
    let mut zip = ZipArchiveWriter::new(Vec::new());
    zip.set_comment(comment);
    for (name, text) in files {
        interrupt::check()?;
        if name.ends_with('/') {
            zip.new_dir(name.as_str())
                .last_modified(UtcDateTime::from_unix(DATE))
                .unix_permissions(0o40_755)
                .create()?;
            continue;
        }
        let file = zip.new_file(name.as_str()).compression_method(CompressionMethod::DEFLATE);
        let file = file.last_modified(UtcDateTime::from_unix(DATE)).unix_permissions(0o100_644);
        let (mut entry, _) = file.start()?;
        entry.write_all(&compress_to_vec(text.as_bytes(), LEVEL))?;
        entry.finish(DataDescriptorOutput::new(crc32(text.as_bytes()), text.len() as u64))?;
    }
    Ok(zip.finish()?)
}
