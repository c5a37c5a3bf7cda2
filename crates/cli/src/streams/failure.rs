//! From an error to a message and an exit code.

use std::fmt::{self, Display, Formatter};
use std::process::ExitCode;

use io_fast::Position;

use super::interrupt::Interrupted;
use super::output::{eprint, is_closed_pipe};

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
        eprint(error);
        return ExitCode::from(INTERRUPTED);
    }
    eprint(format_args!("error: {error:#}"));
    ExitCode::from(if error.is::<InputFault>() { 1 } else { 2 })
}
