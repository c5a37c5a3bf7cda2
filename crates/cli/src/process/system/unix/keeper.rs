//! Each run is watched by a process of its own: this binary again, started under another name.
//!
//! ```text
//! cli ── keeper ── program ── its children
//! ```
//!
//! There are three reasons for that.
//!
//! - The peak memory of a child process starts from its parent's. A keeper is small, and `cli` is not.
//! - A keeper's children all belong to one run, so their total CPU time is that run's.
//! - A keeper is outside our process group. So it enforces the limits while we are suspended, and it
//!   kills the program once we are gone, however we ended.
//!
//! A keeper's arguments are the limits as JSON, the paths that a confined program may read, and the
//! program's command. The program inherits the keeper's folder, environment and standard input. The
//! keeper passes on both of the program's outputs. Before the standard output, it writes a line of JSON
//! that says how the run ended.

use std::env;
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::os::unix::process::{CommandExt, ExitStatusExt, parent_id};
use std::path::PathBuf;
use std::process::{self, Command, ExitCode, ExitStatus, Output, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use jzon::JsonValue;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use super::group::Group;
use super::inherited::allows_a_file_of;
use crate::errors::Error;
use crate::process::run::{CannotStart, Ending, Files, Limits, Program, Run, Usage};
use crate::process::watch::watch;
use crate::streams::eprint;
use crate::streams::interrupt::{self, Interrupted};

const NAME: &str = "cli-keeper";
/// A keeper's exit code if the program did not start. The system's error is on standard error.
const CANNOT_START: u8 = 127;
/// The variables that a confined program gets from us. Any other may hold a secret.
const HARMLESS: [&str; 6] = ["HOME", "LANG", "LC_ALL", "LC_CTYPE", "LD_LIBRARY_PATH", "PATH"];
/// How often we look for Ctrl-C while a run lasts.
const TICK: Duration = Duration::from_millis(20);

/// Has a keeper run the program, and returns once all that it started is gone.
pub fn run(program: &Program, input: &File, limits: Limits) -> Result<Run> {
    // On Linux this path still works after a new version has replaced the file.
    let binary: PathBuf =
        if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { env::current_exe()? };
    let order = jzon::object! {
        parent: process::id(),
        nanoseconds: limits.time.as_nanos() as u64,
        counts_system_time: limits.counts_system_time,
        mebibytes: limits.mebibytes,
        file_mebibytes: limits.file_mebibytes,
        limits_address_space: program.limits_address_space,
        shares_folder: program.shares_folder,
        output_file: program.files.output.clone(),
        readable_paths: program.readable.as_ref().map(Vec::len),
    };
    let mut keeper = Command::new(binary);
    keeper.arg0(NAME).arg(order.dump()).args(program.readable.iter().flatten());
    keeper.arg(&program.path).args(&program.args);
    if program.readable.is_some() {
        let harmless = env::vars_os().filter(|(name, _)| HARMLESS.iter().any(|it| name == it));
        keeper.env_clear().envs(harmless);
    }
    keeper.envs(program.environment.clone());
    keeper.current_dir(program.folder()).process_group(0);
    keeper.stdin(input.try_clone()?).stdout(Stdio::piped()).stderr(Stdio::piped());

    let Output { status, mut stdout, stderr } =
        output_of(&mut keeper, program).context(Error::CannotWatch)?;
    program.check_wanted()?;
    let message = || String::from_utf8_lossy(&stderr).trim_end().to_owned();
    match status.code().map(|code| code as u8) {
        Some(0) => {}
        Some(CANNOT_START) => bail!(CannotStart(message())),
        Some(interrupt::EXIT_CODE) => bail!(interrupt::request()),
        Some(_) => bail!(anyhow!(message()).context(Error::CannotWatch)),
        None => bail!(anyhow!(status).context(Error::CannotWatch)),
    }
    let line_end =
        stdout.iter().position(|&byte| byte == b'\n').context("a keeper said nothing")?;
    let printed = stdout.split_off(line_end + 1);
    let (mut ending, usage) = from_json(&jzon::parse(str::from_utf8(&stdout)?)?);
    if matches!(ending, Ending::Failure(it) if it.signal() == Some(Signal::SIGXFSZ as i32)) {
        ensure!(allows_a_file_of(limits.file_bytes())?, Error::LowFileSizeLimit);
        ending = Ending::Overfilled;
    }
    Ok(Run::new(ending, usage, printed, stderr))
}

/// Like [`Command::output`], but it stops the keeper once the `program` is not wanted.
fn output_of(keeper: &mut Command, program: &Program) -> Result<Output> {
    let keeper = keeper.spawn()?;
    let (id, (sender, output)) = (Pid::from_raw(keeper.id() as i32), mpsc::channel());
    thread::Builder::new().spawn(move || sender.send(keeper.wait_with_output()))?;
    loop {
        match output.recv_timeout(TICK) {
            Err(RecvTimeoutError::Timeout) if program.check_wanted().is_ok() => {}
            Err(RecvTimeoutError::Timeout) => drop(kill(id, Signal::SIGTERM)),
            outcome => return Ok(outcome??),
        }
    }
}

/// If this process was started as a keeper, does that job and returns the exit code.
pub fn serve() -> Option<ExitCode> {
    env::args_os().next().filter(|name| name == NAME)?;
    Some(match keep() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.is::<Interrupted>() => ExitCode::from(interrupt::EXIT_CODE),
        Err(error) => {
            eprint(format_args!("{error:#}"));
            ExitCode::from(if error.is::<CannotStart>() { CANNOT_START } else { 1 })
        }
    })
}

fn keep() -> Result<()> {
    interrupt::listen()?;
    let mut args = env::args_os().skip(1);
    let order = args.next().context("a keeper needs an order")?;
    let order = jzon::parse(&order.to_string_lossy())?;
    let number = |key: &str| order[key].as_u64().context("a keeper needs its limits");
    let (parent, time) = (number("parent")? as u32, Duration::from_nanos(number("nanoseconds")?));
    let limits = Limits {
        time,
        counts_system_time: order["counts_system_time"] == true,
        mebibytes: number("mebibytes")? as u32,
        file_mebibytes: number("file_mebibytes")? as u32,
    };
    let readable_paths = order["readable_paths"].as_usize();
    let readable = readable_paths.map(|count| args.by_ref().take(count).map(Into::into).collect());
    let path = args.next().context("a keeper needs a program")?;
    let program = Program {
        limits_address_space: order["limits_address_space"] == true,
        shares_folder: order["shares_folder"] == true,
        files: Files { input: None, output: order["output_file"].as_str().map(String::from) },
        readable,
        ..Program::new(path).args(args)
    };
    let input = File::from(io::stdin().as_fd().try_clone_to_owned()?);
    let go_on = || if parent_id() == parent { interrupt::check() } else { Err(Interrupted) };

    let run = watch::<Group>(&program, &input, limits, go_on)?;
    writeln!(io::stdout(), "{}", to_json(&run))?;
    io::stdout().write_all(&run.stdout)?;
    io::stdout().flush()?;
    Ok(io::stderr().write_all(&run.stderr)?)
}

fn to_json(Run { ending, usage, .. }: &Run) -> JsonValue {
    let ending: JsonValue = match ending {
        Ending::Success => 0.into(),
        Ending::Failure(status) => status.into_raw().into(),
        Ending::Stopped => "stopped".into(),
        Ending::Overfilled => "overfilled".into(),
        Ending::Idle => "idle".into(),
        Ending::Overdue => "overdue".into(),
    };
    let [cpu, user] = [usage.cpu, usage.user].map(|time| time.map(|it| it.as_nanos() as u64));
    jzon::object! { ending: ending, cpu: cpu, user: user, bytes: usage.bytes }
}

fn from_json(json: &JsonValue) -> (Ending, Usage) {
    let ending = match (json["ending"].as_i32(), json["ending"].as_str()) {
        (Some(0), _) => Ending::Success,
        (Some(status), _) => Ending::Failure(ExitStatus::from_raw(status)),
        (_, Some("overfilled")) => Ending::Overfilled,
        (_, Some("idle")) => Ending::Idle,
        (_, Some("overdue")) => Ending::Overdue,
        _ => Ending::Stopped,
    };
    let [cpu, user] = ["cpu", "user"].map(|key| json[key].as_u64().map(Duration::from_nanos));
    (ending, Usage { cpu, user, bytes: json["bytes"].as_u64() })
}
