//! Gives a program its input as a file, as a judge does, so that the program may read it late or not at
//! all.

use std::fs::{File, FileTimes};
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::time::SystemTime;

use crate::streams::files::temporary_folder;

pub struct InputFile {
    pub file: File,
    /// Whether the program opens it by its name, and does not get it as standard input.
    is_named: bool,
}

impl InputFile {
    /// At `path`, or else with no name.
    pub fn new(text: &str, path: Option<&Path>) -> io::Result<Self> {
        let mut file = match path {
            Some(path) => File::create_new(path)?,
            None => tempfile::tempfile_in(temporary_folder())?,
        };
        file.write_all(text.as_bytes())?;
        // If this is refused, the file always counts as read.
        let _ = file.set_times(FileTimes::new().set_accessed(SystemTime::UNIX_EPOCH));
        file.rewind()?;
        // On Windows, a file that we hold for writing may be closed to the program.
        Ok(Self { file: path.map_or(Ok(file), File::open)?, is_named: path.is_some() })
    }

    /// Whether it is certain that nothing has read it.
    ///
    /// A program shares our position in its standard input. It may also map the file or open it
    /// anew, which only Unix's time of access shows. A read of our own tells whether that is kept.
    pub fn is_unread(&mut self) -> bool {
        if self.file.stream_position().ok() != Some(0) {
            return false;
        }
        if cfg!(windows) {
            return !self.is_named;
        }
        !self.was_accessed() && self.file.read(&mut [0]).is_ok() && self.was_accessed()
    }

    fn was_accessed(&self) -> bool {
        let accessed = self.file.metadata().and_then(|it| it.accessed());
        accessed.ok() != Some(SystemTime::UNIX_EPOCH)
    }
}
