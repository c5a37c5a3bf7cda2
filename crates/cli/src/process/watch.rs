//! Watches one run until it ends or breaks a limit.
//!
//! Both of the program's outputs are read as they come, so the program never blocks on them.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::disk::bytes_in;
use super::meter::Meter;
use super::run::{Ending, Limits, Program, Run, Sample, Usage};
use crate::streams::interrupt::Interrupted;

/// The most bytes on either stream, or in the output file: ten times the largest correct output, and more.
pub const OUTPUT_LIMIT: usize = 32 << 20;

/// How often we look whether the program has ended, or we should.
const TICK: Duration = Duration::from_millis(5);
/// How often its time and memory are measured. A runaway fills some tens of MiB in between.
const SAMPLING: Duration = Duration::from_millis(20);
/// How long to wait for more output once the program is gone, if something holds its pipe open.
const GRACE: Duration = Duration::from_secs(2);

/// A running program and all that it starts. Dropping it kills them.
pub trait Family: Sized {
    /// Starts the `program`'s command, within those of the `limits` that the system can enforce.
    fn spawn(command: &mut Command, program: &Program, limits: Limits) -> Result<Self>;

    /// The program itself.
    fn child(&mut self) -> &mut Child;

    fn sample(&mut self) -> Sample;

    /// Kills whatever is left, and returns the final figures.
    fn finish(self) -> Usage;
}

/// Bytes from standard output (0) or standard error (1).
type Chunk = (usize, Vec<u8>);

/// Kills the program and fails as soon as `go_on` does.
pub fn watch<F: Family>(
    program: &Program,
    input: &File,
    limits: Limits,
    go_on: impl Fn() -> Result<(), Interrupted>,
) -> Result<Run> {
    let mut command = Command::new(&program.path);
    command.args(&program.args).envs(program.environment.clone()).stdin(input.try_clone()?);
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).current_dir(program.folder());
    let in_folder =
        |most: u64| if program.shares_folder { 0 } else { bytes_in(program.folder(), most) };
    let most_in_files = in_folder(u64::from(u32::MAX)) + limits.file_bytes();
    let mut family = F::spawn(&mut command, program, limits)?;
    let chunks = drain(family.child())?;

    let (mut printed, mut meter) = ([Vec::new(), Vec::new()], Meter::default());
    let mut sampled = Instant::now();
    let output_file = program.files.output.as_ref().map(|name| program.folder().join(name));
    let is_flooding = |printed: &[Vec<u8>; 2]| {
        let written = output_file.iter().flat_map(fs::metadata).map(|it| it.len() as usize);
        printed.iter().map(Vec::len).chain(written).any(|bytes| bytes > OUTPUT_LIMIT)
    };
    let mut ending = loop {
        match chunks.recv_timeout(TICK) {
            Ok((stream, bytes)) => printed[stream].extend(bytes),
            Err(RecvTimeoutError::Timeout) => {}
            // Both streams are closed, so it is most likely about to exit.
            Err(RecvTimeoutError::Disconnected) => thread::sleep(TICK / 25),
        }
        go_on()?;
        match family.child().try_wait()? {
            Some(status) if status.success() => break Ending::Success,
            Some(status) => break Ending::Failure(status),
            None if is_flooding(&printed) => break Ending::Stopped,
            None => {}
        }
        if sampled.elapsed() >= SAMPLING {
            let gap = std::mem::replace(&mut sampled, Instant::now()).elapsed();
            let sample = family.sample();
            if in_folder(most_in_files) + sample.unlinked_bytes > most_in_files {
                break Ending::Overfilled;
            }
            if let Some(ending) = meter.record(sample, gap, limits) {
                break ending;
            }
        }
    };
    let usage = meter.usage.max(family.finish());
    if in_folder(most_in_files) > most_in_files {
        ending = Ending::Overfilled;
    }
    while let Ok((stream, bytes)) = chunks.recv_timeout(GRACE)
        && printed[stream].len() <= OUTPUT_LIMIT
    {
        printed[stream].extend(bytes);
    }
    let [stdout, stderr] = printed;
    Ok(Run::new(ending, usage, stdout, stderr))
}

fn drain(child: &mut Child) -> io::Result<Receiver<Chunk>> {
    let (sender, chunks) = mpsc::sync_channel(16);
    forward(child.stdout.take(), 0, sender.clone())?;
    forward(child.stderr.take(), 1, sender)?;
    Ok(chunks)
}

/// Sends on what `pipe` delivers, until it closes or nobody listens.
fn forward(
    pipe: Option<impl Read + Send + 'static>,
    stream: usize,
    sender: SyncSender<Chunk>,
) -> io::Result<()> {
    let mut pipe = pipe.ok_or(ErrorKind::NotConnected)?;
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
    thread::Builder::new().spawn(work).map(drop)
}
