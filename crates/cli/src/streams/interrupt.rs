//! Ctrl-C as a request to stop, for the commands that have something to clean up or keep.

use std::fmt::{self, Display, Formatter};
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

/// How long a write may stay blocked once we are asked to stop.
const PATIENCE: Duration = Duration::from_millis(200);

static LISTENING: AtomicBool = AtomicBool::new(false);
static REQUESTED: AtomicBool = AtomicBool::new(false);

#[derive(Debug)]
pub struct Interrupted;

impl Display for Interrupted {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "interrupted")
    }
}

impl std::error::Error for Interrupted {}

/// From now on Ctrl-C, Ctrl-\, a hang-up and a request to terminate only make [`check`] fail.
pub fn listen() -> Result<()> {
    if LISTENING.swap(true, Ordering::Relaxed) {
        return Ok(());
    }
    catch_signals().context("cannot catch Ctrl-C")
}

pub fn request() {
    REQUESTED.store(true, Ordering::Relaxed);
}

pub fn check() -> Result<(), Interrupted> {
    if REQUESTED.load(Ordering::Relaxed) { Err(Interrupted) } else { Ok(()) }
}

/// Carries out a write that may block for ever, and gives it up if we are asked to stop.
pub fn unless_stuck(write: impl FnOnce() -> io::Result<()> + Send + 'static) -> Result<()> {
    if !LISTENING.load(Ordering::Relaxed) {
        return Ok(write()?);
    }
    let (sender, outcome) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(write()))?;
    loop {
        let was_asked = check();
        match outcome.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) => was_asked?,
            outcome => return Ok(outcome??),
        }
    }
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn catch_signals() -> nix::Result<()> {
    use nix::sys::signal::{SigHandler, Signal, signal};

    extern "C" fn on_signal(_: std::ffi::c_int) {
        request();
    }
    // SAFETY: our only handler stores to an atomic, and the previous one is never called.
    let set = |caught: Signal, handler: SigHandler| unsafe { signal(caught, handler) };
    // Under `nohup` a hang-up is ignored already, and stays so.
    if !matches!(set(Signal::SIGHUP, SigHandler::SigIgn)?, SigHandler::SigIgn) {
        set(Signal::SIGHUP, SigHandler::Handler(on_signal))?;
    }
    [Signal::SIGINT, Signal::SIGQUIT, Signal::SIGTERM]
        .into_iter()
        .try_for_each(|caught| set(caught, SigHandler::Handler(on_signal)).map(drop))
}

/// Makes a write past `ulimit -f` fail, which lets us clean up, where it would end us. Unlike
/// ignoring the signal, a handler is not handed on to a program.
#[cfg(unix)]
#[allow(unsafe_code)]
pub fn outlive_the_file_limit() {
    use nix::sys::signal::{SigHandler, Signal, signal};

    extern "C" fn on_signal(_: std::ffi::c_int) {}
    // SAFETY: the handler does nothing.
    let _ = unsafe { signal(Signal::SIGXFSZ, SigHandler::Handler(on_signal)) };
}

#[cfg(windows)]
fn catch_signals() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(request)
}
