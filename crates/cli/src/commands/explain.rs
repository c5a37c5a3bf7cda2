//! `cli explain`.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::problems::explain::Explain;
use crate::problems::input::Input;
use crate::problems::problem::{Log, Transcript};
use crate::support::output::CANNOT_WRITE;
use crate::support::picture::MOST_NODES;
use crate::support::text::{counted, shown};

#[derive(clap::Args)]
pub struct Args {
    /// The log; standard input if absent or `-`
    file: Option<PathBuf>,
    /// Show only event N and the state after it; 0 is the start
    #[arg(long, value_name = "N")]
    at: Option<u32>,
    /// Also draw the tree after event N, or after the last
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

/// A faulty log is explained up to its fault, which may help to understand that.
pub fn run<P: Explain>(args: &Args) -> Result<()> {
    let mut input = Input::open(args.file.as_deref())?;
    let (Transcript { announced, mut log, positions, .. }, outcome) =
        Transcript::<P>::read(&mut input);
    let outcome = outcome.map_err(|error| input.blame::<P>(error));
    if positions.is_empty() {
        return outcome;
    }
    if let Some(at) = args.at {
        ensure!(
            at <= announced,
            "--at is {at}, but the log has {}",
            counted(announced.into(), "event")
        );
        if at as usize > log.events.len() {
            return outcome;
        }
        log.events.truncate(at as usize);
    }
    // Drawing comes first so that a reader who closes the pipe early still gets the picture.
    let drawn = args.svg.as_deref().map_or(Ok(()), |path| draw(&log, path));
    let told = tell(&log, announced, args.at.is_some());
    outcome.and(drawn).and(told)
}

fn tell<P: Explain>(log: &Log<P>, announced: u32, only_last: bool) -> Result<()> {
    let mut stdout = BufWriter::new(io::stdout().lock());
    let mut paragraph = |title: String, lines: Vec<String>| -> Result<()> {
        writeln!(stdout, "{title}").context(CANNOT_WRITE)?;
        lines.iter().try_for_each(|line| writeln!(stdout, "  {line}")).context(CANNOT_WRITE)
    };
    let events = counted(announced.into(), "event");
    paragraph(format!("{}, {events}. {}", P::NAME, P::preface(log.settings)), Vec::new())?;
    let (mut state, mut latest) = (P::start(log.settings)?, 0);
    for (number, &event) in (1..).zip(&log.events) {
        let answer = if only_last && number < log.events.len() {
            P::apply(event, &mut state)?
        } else {
            let (lines, answer) = P::narrate(event, &mut state, log.settings, latest)?;
            paragraph(
                format!("event {number}: {}", P::written(log.settings, event, latest)),
                lines,
            )?;
            answer
        };
        latest = answer.unwrap_or(latest);
    }
    if only_last {
        paragraph(format!("after event {}:", log.events.len()), P::summary(&state, log.settings)?)?;
    }
    stdout.flush().context(CANNOT_WRITE)
}

fn draw<P: Explain>(log: &Log<P>, path: &Path) -> Result<()> {
    let picture = P::picture(log)?.with_context(|| {
        format!(
            "after event {} there are too many nodes to draw: more than {MOST_NODES} \
             (try an earlier --at)",
            log.events.len()
        )
    })?;
    fs::write(path, format!("{}\n", picture.to_svg()))
        .with_context(|| format!("cannot write {}", shown(path)))
}
