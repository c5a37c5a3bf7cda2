//! Files, the standard streams, Ctrl-C, and the way out of the program.

mod failure;
pub mod files;
mod input;
pub mod interrupt;
mod output;

pub use self::failure::{INTERRUPTED, InputFault, report};
pub use self::input::{Input, as_utf8};
pub use self::output::{CANNOT_WRITE, print, progress_bar, say, tell};
