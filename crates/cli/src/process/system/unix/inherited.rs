//! Sets the limits and the signal handling that a program inherits from us, whatever the user's shell
//! had set.

use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::signal::{SigHandler, Signal, signal};

use crate::errors::Notice;
use crate::process::run::Limits;
use crate::streams::notify_once;

/// The limit on the stack is also the size of each thread's, which the system must be able to grant.
const MOST_STACK_BYTES: u64 = 1 << 30;

/// Gives our children a stack as large as the memory limit and no core files, and lets us wait
/// for them.
pub fn prepare(limits: Limits) -> nix::Result<()> {
    // SAFETY: the default is no handler. While the signal is ignored, a child leaves no status.
    unsafe { signal(Signal::SIGCHLD, SigHandler::SigDfl) }?;
    setrlimit(Resource::RLIMIT_CORE, 0, 0)?;

    let (wanted, (_, hard)) =
        (limits.bytes().min(MOST_STACK_BYTES), getrlimit(Resource::RLIMIT_STACK)?);
    let set = |bytes: u64| setrlimit(Resource::RLIMIT_STACK, bytes, hard.max(bytes));
    // Elsewhere the stack is set when linking.
    if cfg!(target_os = "linux") && set(wanted).is_err() {
        set(hard)?;
        notify_once(Notice::SmallStack { mebibytes: hard >> 20, judges: limits.mebibytes });
    }
    Ok(())
}

/// Limits the address space of this process. That bounds the stack too, whose own limit is lifted
/// as on Hydro: otherwise one thread's stack would take all the room.
pub fn limit_address_space(bytes: u64) -> nix::Result<()> {
    let (_, most_stack) = getrlimit(Resource::RLIMIT_STACK)?;
    setrlimit(Resource::RLIMIT_STACK, most_stack, most_stack)?;
    let (_, most) = getrlimit(Resource::RLIMIT_AS)?;
    setrlimit(Resource::RLIMIT_AS, bytes.min(most), most)
}

/// Limits each file that this process writes, unless it has a lower limit already.
pub fn limit_file_size(bytes: u64) -> nix::Result<()> {
    let bytes = bytes.min(getrlimit(Resource::RLIMIT_FSIZE)?.0);
    setrlimit(Resource::RLIMIT_FSIZE, bytes, bytes)
}

/// Whether a program of ours can write a file of so many `bytes`, as far as `ulimit -f` goes.
pub fn allows_a_file_of(bytes: u64) -> nix::Result<bool> {
    Ok(getrlimit(Resource::RLIMIT_FSIZE)?.0 >= bytes)
}
