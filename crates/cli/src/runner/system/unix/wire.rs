//! What passes between us and a keeper: what to run one way, and how the run went the other.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

use itertools::Itertools;

use crate::runner::run::{Ending, Limits, Mishap, Program, Run, Usage};
use crate::streams::interrupt;

/// The number that stands for `None`.
const UNKNOWN: u64 = u64::MAX;

pub fn send_order(socket: &UnixStream, program: &Program, limits: Limits) -> io::Result<()> {
    let Program { path, args, folder, environment, limits_address_space } = program;
    let folder = folder.as_deref().unwrap_or(Path::new("."));
    let [arguments, variables] = [args.len(), environment.len()].map(|count| count as u64);
    send(socket, &[limits.time.as_nanos() as u64, limits.mebibytes.into(), arguments, variables])?;
    send(socket, &[u64::from(*limits_address_space)])?;
    let rest = args.iter().chain(environment.iter().flat_map(|(name, value)| [name, value]));
    let mut words =
        [path.as_os_str(), folder.as_os_str()].into_iter().chain(rest.map(AsRef::as_ref));
    words.try_for_each(|word| send_text(socket, word.as_bytes()))
}

pub fn receive_order(socket: &UnixStream) -> io::Result<(Program, Limits)> {
    let [time, mebibytes, arguments, variables] = receive(socket)?;
    let limits_address_space = receive(socket)? == [1];
    let word = || receive_text(socket).map(OsString::from_vec);
    let (path, folder) = (word()?.into(), Some(word()?.into()));
    let args = (0..arguments).map(|_| word()).try_collect()?;
    let environment = (0..variables).map(|_| io::Result::Ok((word()?, word()?))).try_collect()?;
    let limits = Limits { time: Duration::from_nanos(time), mebibytes: mebibytes as u32 };
    Ok((Program { path, args, folder, environment, limits_address_space }, limits))
}

pub fn send_outcome(socket: &UnixStream, outcome: &Result<Run, Mishap>) -> io::Result<()> {
    let (kind, words) = match outcome.as_ref().map(|run| &run.ending) {
        Ok(Ending::Success) => (0, String::new()),
        Ok(Ending::Failure(status)) => (1, status.into_raw().to_string()),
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
    send(
        socket,
        &[kind, cpu.map_or(UNKNOWN, |it| it.as_nanos() as u64), bytes.unwrap_or(UNKNOWN)],
    )?;
    [words.as_bytes(), stdout, stderr].into_iter().try_for_each(|text| send_text(socket, text))
}

pub fn receive_outcome(socket: &UnixStream) -> Result<Run, Mishap> {
    let [kind, cpu, bytes] = receive(socket)?.map(|it| (it != UNKNOWN).then_some(it));
    let words = String::from_utf8_lossy(&receive_text(socket)?).into_owned();
    let (stdout, stderr) = (receive_text(socket)?, receive_text(socket)?);
    let ending = match kind {
        Some(0) => Ending::Success,
        Some(1) => Ending::Failure(ExitStatus::from_raw(words.parse().map_err(io::Error::other)?)),
        Some(2) => Ending::Stopped,
        Some(3) => Ending::Idle,
        Some(4) => Ending::Overdue,
        Some(5) => return Err(Mishap::CannotStart(words.parse().ok())),
        Some(6) => return Err(Mishap::Interrupted),
        _ => return Err(Mishap::Other(words)),
    };
    Ok(Run::new(ending, Usage { cpu: cpu.map(Duration::from_nanos), bytes }, stdout, stderr))
}

fn send_text(mut socket: &UnixStream, text: &[u8]) -> io::Result<()> {
    send(socket, &[text.len() as u64])?;
    socket.write_all(text)
}

fn receive_text(socket: &UnixStream) -> io::Result<Vec<u8>> {
    let [length] = receive(socket)?;
    let mut text = vec![0; length as usize];
    fill(socket, &mut text).map(|()| text)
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
