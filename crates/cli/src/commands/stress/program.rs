//! One run of the user's program, within limits.
//!
//! Its input is a file, as on a judge, so it may read late or never. Both of its outputs are
//! drained as they come, so it never blocks on them.

use std::ffi::OsString;
use std::fmt::{self, Display, Formatter};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::process::Process;
use crate::problems::problem::Case;
use crate::support::interrupt;
use crate::support::text::shown;

/// How often the clock and Ctrl-C are looked at.
const TICK: Duration = Duration::from_millis(5);
/// How long to wait for the rest of the output, which a child that left the group may hold open.
const GRACE: Duration = Duration::from_millis(500);
const KEPT_STDERR: usize = 2048;
/// The most bytes on either stream: ten times the largest correct output, and more.
const OUTPUT_LIMIT: usize = 32 << 20;

pub struct Program {
    pub path: OsString,
    pub args: Vec<OsString>,
    pub time_limit: Duration,
}

#[derive(Clone, Copy)]
pub enum Stream {
    Output,
    Error,
}

impl Display for Stream {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Output => "standard output",
            Self::Error => "standard error",
        })
    }
}

pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded(Stream),
}

#[derive(Default)]
pub struct Printed {
    pub stdout: Vec<u8>,
    pub stderr_tail: Vec<u8>,
    stderr_length: usize,
}

pub struct Run {
    pub ending: Ending,
    pub printed: Printed,
    pub time: Duration,
}

impl Program {
    /// Runs the program on a case. Fails on Ctrl-C, or if it cannot be started.
    pub fn run(&self, case: &Case) -> Result<Run> {
        interrupt::check()?;
        let input = file_holding(&case.input).context("cannot write a temporary file")?;
        let mut command = Command::new(&self.path);
        command.args(&self.args).stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = Process::spawn(&mut command)
            .with_context(|| format!("cannot start {}", shown(self.path.as_ref())))?;
        let start = Instant::now();
        let (sender, chunks) = mpsc::sync_channel(16);
        forward(process.0.stdout.take(), Stream::Output, sender.clone())?;
        forward(process.0.stderr.take(), Stream::Error, sender)?;

        let mut printed = Printed::default();
        let ending = loop {
            interrupt::check()?;
            match chunks.recv_timeout(TICK) {
                Ok((stream, bytes)) => printed.add(stream, &bytes),
                Err(RecvTimeoutError::Timeout) => {}
                // Both streams are closed, so it is most likely about to exit.
                Err(RecvTimeoutError::Disconnected) => thread::sleep(TICK / 50),
            }
            if let Some(stream) = printed.longer_than(OUTPUT_LIMIT, OUTPUT_LIMIT) {
                break Ending::Flooded(stream);
            }
            if let Some(status) = process.0.try_wait().context("cannot wait for the program")? {
                break Ending::Exited(status);
            }
            if start.elapsed() > self.time_limit {
                break printed.runaway(case).map_or(Ending::TimedOut, Ending::Flooded);
            }
        };
        let time = start.elapsed();
        drop(process);
        while let Some(Ok((stream, bytes))) =
            (time + GRACE).checked_sub(start.elapsed()).map(|left| chunks.recv_timeout(left))
        {
            printed.add(stream, &bytes);
        }
        Ok(Run { ending, printed, time })
    }
}

impl Printed {
    fn add(&mut self, stream: Stream, bytes: &[u8]) {
        match stream {
            Stream::Output if self.stdout.len() > OUTPUT_LIMIT => {}
            Stream::Output => self.stdout.extend_from_slice(bytes),
            Stream::Error => {
                self.stderr_length += bytes.len();
                self.stderr_tail.extend_from_slice(bytes);
                self.stderr_tail.drain(..self.stderr_tail.len().saturating_sub(KEPT_STDERR));
            }
        }
    }

    fn longer_than(&self, stdout: usize, stderr: usize) -> Option<Stream> {
        let output = (self.stdout.len() > stdout).then_some(Stream::Output);
        output.or((self.stderr_length > stderr).then_some(Stream::Error))
    }

    /// A slow program that prints without end runs out of time before it reaches the output limit.
    /// It is known by printing far more than the answers, or than any trace of the input.
    fn runaway(&self, case: &Case) -> Option<Stream> {
        const SLACK: usize = 1 << 14;
        self.longer_than(SLACK + 40 * case.answers.len(), SLACK + 40 * case.input.len())
    }
}

fn file_holding(text: &str) -> io::Result<std::fs::File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(text.as_bytes())?;
    file.rewind()?;
    Ok(file)
}

/// Sends on what `pipe` delivers, until it closes or nobody listens.
fn forward(
    pipe: Option<impl Read + Send + 'static>,
    stream: Stream,
    sender: SyncSender<(Stream, Vec<u8>)>,
) -> Result<()> {
    let mut pipe = pipe.with_context(|| format!("cannot capture the program's {stream}"))?;
    let work = move || {
        let mut buffer = vec![0; 1 << 16];
        loop {
            match pipe.read(&mut buffer) {
                Ok(count @ 1..) if sender.send((stream, buffer[..count].to_vec())).is_ok() => {}
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                _ => return,
            }
        }
    };
    thread::Builder::new().spawn(work).map(drop).context("cannot start a thread")
}
