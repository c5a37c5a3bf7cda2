//! Turns Ctrl-C into a request to stop, for the commands that must first clean up or save something.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result};

/// What shells report for a program that Ctrl-C ended.
pub const EXIT_CODE: u8 = 130;

static LISTENING: AtomicBool = AtomicBool::new(false);
static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

#[derive(Debug)]
pub struct Interrupted;

impl std::error::Error for Interrupted {}

/// From now on Ctrl-C, Ctrl-\, a hang-up and a request to terminate only make [`check`] fail.
pub fn listen() -> Result<()> {
    if LISTENING.swap(true, Ordering::Relaxed) {
        return Ok(());
    }
    catch_signals().context("cannot catch Ctrl-C")
}

/// Acts as Ctrl-C would.
pub fn request() -> Interrupted {
    REQUESTED.store(true, Ordering::Relaxed);
    Interrupted
}

pub fn check() -> Result<(), Interrupted> {
    if REQUESTED.load(Ordering::Relaxed) { Err(Interrupted) } else { Ok(()) }
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn catch_signals() -> std::io::Result<()> {
    use nix::sys::signal::{SigHandler, Signal, signal};
    use signal_hook::consts::{SIGHUP, SIGXFSZ, TERM_SIGNALS};
    use signal_hook::flag::register;

    // Under `nohup` a hang-up is ignored already, and stays so.
    // SAFETY: this sets no handler, and the previous one is never called.
    let previous = unsafe { signal(Signal::SIGHUP, SigHandler::SigIgn) }?;
    let hang_up = (!matches!(previous, SigHandler::SigIgn)).then_some(&SIGHUP);
    for &caught in TERM_SIGNALS.iter().chain(hang_up) {
        register(caught, REQUESTED.clone())?;
    }
    // A write past `ulimit -f` then fails, which lets us clean up, where it would end us.
    register(SIGXFSZ, Arc::default()).map(drop)
}

/// `signal-hook` goes through the C runtime there, and that of Wine crashes on it.
#[cfg(windows)]
fn catch_signals() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(|| {
        request();
    })
}
