//! Writes a zip for a judge. The files are at its top level, because Hydro ignores a configuration that
//! is inside a folder.

use std::io::Write;

use anyhow::Result;
use miniz_oxide::deflate::compress_to_vec;
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, DataDescriptorOutput, ZipArchiveWriter, crc32};

/// Of compression. The higher ones take much longer and gain little on digits.
const LEVEL: u8 = 3;
/// The start of 1980, the earliest in a zip. With a fixed date, the same files give the same bytes.
const DATE: i64 = 315_532_800;

/// It is built in memory.
pub struct Archive(ZipArchiveWriter<Vec<u8>>);

impl Archive {
    pub fn new() -> Self {
        Self(ZipArchiveWriter::new(Vec::new()))
    }

    /// A name that ends in a slash is an empty folder's.
    pub fn add(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let date = UtcDateTime::from_unix(DATE);
        if name.ends_with('/') {
            self.0.new_dir(name).last_modified(date).unix_permissions(0o40_755).create()?;
            return Ok(());
        }
        let file = self.0.new_file(name).compression_method(CompressionMethod::DEFLATE);
        let (mut entry, _) = file.last_modified(date).unix_permissions(0o100_644).start()?;
        entry.write_all(&compress_to_vec(bytes, LEVEL))?;
        entry.finish(DataDescriptorOutput::new(crc32(bytes), bytes.len() as u64))?;
        Ok(())
    }

    pub fn finish(mut self, comment: &str) -> Result<Vec<u8>> {
        self.0.set_comment(comment);
        Ok(self.0.finish()?)
    }
}
