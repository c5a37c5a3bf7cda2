//! What passes between us and a keeper: limits one way, and how the run went the other.

use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use itertools::Itertools;

use crate::runner::run::{Ending, Limits, Mishap, Run, Usage};
use crate::streams::interrupt;

/// The number that stands for `None`.
const UNKNOWN: u64 = u64::MAX;

pub fn send_limits(socket: &UnixStream, limits: Limits) -> io::Result<()> {
    send(socket, &[limits.time.as_nanos() as u64, limits.mebibytes.into()])
}

pub fn receive_limits(socket: &UnixStream) -> io::Result<Limits> {
    let [time, mebibytes] = receive(socket)?;
    Ok(Limits { time: Duration::from_nanos(time), mebibytes: mebibytes as u32 })
}

/// Sends its kind, two figures and the lengths of three texts, and then the texts.
pub fn send_outcome(mut socket: &UnixStream, outcome: &Result<Run, Mishap>) -> io::Result<()> {
    let (kind, words) = match outcome.as_ref().map(|run| &run.ending) {
        Ok(Ending::Success) => (0, String::new()),
        Ok(Ending::Failure(how)) => (1, how.clone()),
        Ok(Ending::Stopped) => (2, String::new()),
        Ok(Ending::Idle) => (3, String::new()),
        Ok(Ending::Overdue) => (4, String::new()),
        Err(Mishap::CannotStart(code)) => (5, code.iter().join("")),
        Err(Mishap::Interrupted) => (6, String::new()),
        Err(Mishap::Other(cause)) => (7, cause.clone()),
    };
    let (Usage { cpu, bytes }, stdout, stderr) = outcome
        .as_ref()
        .map(|run| (run.usage, &run.stdout[..], &run.stderr[..]))
        .unwrap_or_default();
    let texts = [words.as_bytes(), stdout, stderr];
    send(
        socket,
        &[kind, cpu.map_or(UNKNOWN, |it| it.as_nanos() as u64), bytes.unwrap_or(UNKNOWN)],
    )?;
    send(socket, &texts.map(|text| text.len() as u64))?;
    texts.iter().try_for_each(|text| socket.write_all(text))
}

pub fn receive_outcome(socket: &UnixStream) -> Result<Run, Mishap> {
    let [kind, cpu, bytes] = receive(socket)?.map(|it| (it != UNKNOWN).then_some(it));
    let mut texts = receive(socket)?.map(|length| vec![0; length as usize]);
    texts.iter_mut().try_for_each(|text| fill(socket, text))?;
    let [words, stdout, stderr] = texts;
    let words = String::from_utf8_lossy(&words).into_owned();
    let ending = match kind {
        Some(0) => Ending::Success,
        Some(1) => Ending::Failure(words),
        Some(2) => Ending::Stopped,
        Some(3) => Ending::Idle,
        Some(4) => Ending::Overdue,
        Some(5) => return Err(Mishap::CannotStart(words.parse().ok())),
        Some(6) => return Err(Mishap::Interrupted),
        _ => return Err(Mishap::Other(words)),
    };
    Ok(Run { ending, usage: Usage { cpu: cpu.map(Duration::from_nanos), bytes }, stdout, stderr })
}

fn send(mut socket: &UnixStream, numbers: &[u64]) -> io::Result<()> {
    socket.write_all(&numbers.iter().flat_map(|it| it.to_ne_bytes()).collect::<Vec<u8>>())
}

fn receive<const N: usize>(socket: &UnixStream) -> io::Result<[u64; N]> {
    let mut numbers = [[0; 8]; N];
    fill(socket, numbers.as_flattened_mut())?;
    Ok(numbers.map(u64::from_ne_bytes))
}

/// Like `read_exact`, but it gives up on Ctrl-C and on nothing else.
fn fill(mut socket: &UnixStream, mut buffer: &mut [u8]) -> io::Result<()> {
    while !buffer.is_empty() {
        interrupt::check().map_err(io::Error::other)?;
        match socket.read(buffer) {
            Ok(0) => return Err(io::Error::other("the process that watched it was killed")),
            Ok(count) => buffer = &mut buffer[count..],
            Err(error)
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}
