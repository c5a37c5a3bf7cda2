//! From an error to a message and an exit code.

use std::fmt::{self, Display, Formatter};
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use io_fast::Position;

use crate::support::interrupt::Interrupted;

/// What shells report for a program that Ctrl-C ended.
pub const INTERRUPTED: u8 = 130;

/// Something wrong with the content of an input.
#[derive(Debug)]
pub struct InputFault {
    pub name: String,
    pub at: Position,
    pub cause: String,
}

impl Display for InputFault {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.name, self.at, self.cause)
    }
}

impl std::error::Error for InputFault {}

pub fn report(error: &anyhow::Error) -> ExitCode {
    if is_closed_pipe(error) {
        return ExitCode::SUCCESS;
    }
    if error.is::<Interrupted>() {
        tell(error);
        return ExitCode::from(INTERRUPTED);
    }
    tell(format_args!("error: {error:#}"));
    ExitCode::from(if error.is::<InputFault>() { 1 } else { 2 })
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

/// Prints a line on standard error. If that fails there is nowhere left to say so.
pub fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
