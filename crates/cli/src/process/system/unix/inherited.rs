//! What a program inherits from us, and so from whoever started us.

use std::hint::black_box;

use itertools::Itertools;
use nix::sys::resource::{RLIM_INFINITY, Resource, getrlimit, setrlimit};
use nix::sys::signal::{SigHandler, Signal, signal};

use crate::process::run::Limits;
use crate::streams::eprint;

/// The limit on the stack is also the size of each thread's, so there must be room for several.
const STACKS: usize = 8;

/// Gives our children a stack as large as the memory limit and no core files, and lets us wait
/// for them.
pub fn prepare(limits: Limits) -> nix::Result<()> {
    // SAFETY: the default is no handler. While the signal is ignored, a child leaves no status.
    unsafe { signal(Signal::SIGCHLD, SigHandler::SigDfl) }?;
    setrlimit(Resource::RLIMIT_CORE, 0, 0)?;

    let (soft, hard) = getrlimit(Resource::RLIMIT_STACK)?;
    let halves = std::iter::successors(Some(limits.bytes()), |bytes| Some(bytes / 2));
    let stack = halves.take_while(|&bytes| bytes > soft).filter(|&bytes| has_room(bytes)).find_map(
        |bytes| {
            let set = |to: u64| setrlimit(Resource::RLIMIT_STACK, to, hard.max(to)).is_ok();
            [bytes, hard.min(bytes)].into_iter().find(|&to| set(to))
        },
    );
    let (stack, judges) = (stack.unwrap_or(soft), limits.mebibytes);
    // Elsewhere the stack is set when linking.
    if cfg!(target_os = "linux") && stack < limits.bytes() {
        eprint(format_args!(
            "warning: this system allows a stack of only {} MiB, and a judge would give {judges}",
            stack >> 20
        ));
    }
    let (bytes, _) = getrlimit(Resource::RLIMIT_AS)?;
    if bytes != RLIM_INFINITY && stack != RLIM_INFINITY {
        eprint(format_args!(
            "warning: ulimit -v allows a program only {} MiB, and with our limit on the stack each \
             of its threads takes {} MiB of that. If it cannot start a thread or get memory, lift \
             ulimit -v or lower --memory-limit",
            bytes >> 20,
            stack >> 20
        ));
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

/// Whether the system would grant [`STACKS`] of so many `bytes`. No page of them is touched.
fn has_room(bytes: u64) -> bool {
    let reserve = |_| {
        let mut stack = Vec::<u8>::new();
        stack.try_reserve_exact(bytes.try_into().ok()?).ok().map(|()| black_box(stack))
    };
    (0..STACKS).map_while(reserve).collect_vec().len() == STACKS
}
