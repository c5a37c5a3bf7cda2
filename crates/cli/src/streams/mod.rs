//! Files, the standard streams, Ctrl-C, and the way out of the program.

mod archive;
mod failure;
pub mod files;
mod input;
pub mod interrupt;
mod output;
mod target;

pub use self::archive::Archive;
pub use self::failure::{INTERRUPTED, InputFault, report};
pub use self::input::{Input, as_utf8};
pub use self::output::{CANNOT_WRITE, eprint, print, progress_bar};
pub use self::target::Target;
