//! Measures how much disk space a run takes, and checks that the disk still has room.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use crate::streams::files::temporary_folder;

/// Even an empty file takes room, so each counts as at least one block.
const BLOCK_BYTES: u64 = 4096;

/// The bytes in and below `folder`, or any number past `most` if they are more than that.
pub fn bytes_in(folder: &Path, most: u64) -> u64 {
    let (mut folders, mut bytes) = (vec![folder.to_owned()], 0);
    while let Some(folder) = folders.pop() {
        let entries = match fs::read_dir(folder) {
            Ok(entries) => entries,
            Err(error) if error.kind() == ErrorKind::NotFound => continue,
            // A folder that is locked, or nested too deep to open, could hold any amount.
            Err(_) => return most + 1,
        };
        for entry in entries.flatten() {
            // On Windows, the entry's own size is stale while the file is open.
            let Ok(facts) = entry.path().symlink_metadata() else { continue };
            folders.extend(facts.is_dir().then(|| entry.path()));
            bytes += facts.len().max(BLOCK_BYTES);
            if bytes > most {
                return bytes;
            }
        }
    }
    bytes
}

/// Fails unless the temporary folder takes so many more `bytes`.
pub fn check_for_room(bytes: usize) -> io::Result<()> {
    tempfile::tempfile_in(temporary_folder())?.write_all(&vec![0; bytes])
}
