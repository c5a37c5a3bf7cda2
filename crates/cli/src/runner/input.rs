//! A program's standard input. As on a judge it is a file, which may be read late or never.

use std::fs::{File, FileTimes};
use std::io::{self, Read, Seek, Write};
use std::time::SystemTime;

use crate::streams::files::temporary_folder;

pub struct InputFile {
    pub file: File,
    /// Whether the file system notes when the file is read.
    has_access_times: bool,
}

impl InputFile {
    pub fn new() -> io::Result<Self> {
        let file = tempfile::tempfile_in(temporary_folder())?;
        let mut input = Self { file, has_access_times: false };
        input.fill("\n")?;
        input.file.read_exact(&mut [0])?;
        input.has_access_times = input.was_accessed();
        Ok(input)
    }

    pub fn fill(&mut self, text: &str) -> io::Result<()> {
        self.file.set_len(0)?;
        self.file.rewind()?;
        self.file.write_all(text.as_bytes())?;
        // If this is refused, the file always counts as read.
        let _ = self.file.set_times(FileTimes::new().set_accessed(SystemTime::UNIX_EPOCH));
        self.file.rewind()
    }

    /// Whether it is certain that nothing has read it since it was filled.
    ///
    /// A program shares our position in the file. On Unix it may also map the file or open it anew,
    /// which only the time of access shows.
    pub fn is_unread(&mut self) -> bool {
        self.file.stream_position().is_ok_and(|position| position == 0)
            && (cfg!(windows) || self.has_access_times && !self.was_accessed())
    }

    fn was_accessed(&self) -> bool {
        let accessed = self.file.metadata().and_then(|it| it.accessed());
        accessed.ok() != Some(SystemTime::UNIX_EPOCH)
    }
}
