//! A program's standard input. As on a judge it is a file, which may be read late or never.

use std::fs::{File, FileTimes};
use std::io::{self, Read, Seek, Write};
use std::time::SystemTime;

use crate::streams::files::temporary_folder;

pub struct StandardInput {
    pub file: File,
}

impl StandardInput {
    pub fn new(text: &str) -> io::Result<Self> {
        let mut file = tempfile::tempfile_in(temporary_folder())?;
        file.write_all(text.as_bytes())?;
        // If this is refused, the file always counts as read.
        let _ = file.set_times(FileTimes::new().set_accessed(SystemTime::UNIX_EPOCH));
        file.rewind()?;
        Ok(Self { file })
    }

    /// Whether it is certain that nothing has read it.
    ///
    /// A program shares our position in the file. On Unix it may also map the file or open it anew,
    /// which only the time of access shows. A read of our own tells whether that time is kept.
    pub fn is_unread(&mut self) -> bool {
        if self.file.stream_position().ok() != Some(0) {
            return false;
        }
        cfg!(windows)
            || !self.was_accessed() && self.file.read(&mut [0]).is_ok() && self.was_accessed()
    }

    fn was_accessed(&self) -> bool {
        let accessed = self.file.metadata().and_then(|it| it.accessed());
        accessed.ok() != Some(SystemTime::UNIX_EPOCH)
    }
}
