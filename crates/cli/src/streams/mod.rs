//! Files, the standard streams and Ctrl-C.

mod archive;
pub mod files;
mod input;
pub mod interrupt;
mod output;
mod target;

pub use self::archive::Archive;
pub use self::input::{Input, InputFault, as_utf8};
pub use self::output::{eprint, is_closed_pipe, notify_once, print, progress_bar};
pub use self::target::Target;
