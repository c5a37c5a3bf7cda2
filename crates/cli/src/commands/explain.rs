//! `cli explain`, which describes each event of a log and can draw its tree.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::contract::{Explain, Outcome};
use crate::drawing::MOST_BOXES;
use crate::errors::Error;
use crate::logs::{LogReader, input_error};
use crate::report::Line;
use crate::report::failure::listed;
use crate::streams::Input;
use crate::streams::files::Output;

/// The extensions that promise a picture of another format.
const NOT_SVG: &str = "apng avif bmp emf eps gif heic ico jfif jpeg jpg jxl pdf png ps psd svgz tif \
                       tiff webp wmf";

#[derive(clap::Args)]
pub struct Args {
    /// The input file. Without it, or with `-`, standard input is read
    file: Option<PathBuf>,
    /// Show only event N and the state after it. With 0, show the state at the start
    #[arg(long, value_name = "N")]
    at: Option<u32>,
    /// Also draw the tree into this file, as it is after the event of --at, or else after the last
    /// event
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Allow --svg to replace an existing file
    #[arg(long, requires = "svg")]
    force: bool,
}

/// A log being told. If printing fails the log is still read, for its picture and its faults.
struct Story<'a, P: Explain> {
    reader: LogReader<'a, P>,
    /// The events so far, if they are to be drawn.
    kept: Option<Vec<P::Event>>,
    stdout: io::Result<BufWriter<io::Stdout>>,
}

/// A faulty log is explained up to its fault, which may help to understand that.
pub fn run<P: Explain>(args: &Args) -> Result<()> {
    let input = Input::open(args.file.as_deref())?;
    let svg = args.svg.as_deref().map(|path| picture_file(path, args.force, &input)).transpose()?;
    let refuse = |error| input_error::<P>(&input, error);
    let reader = LogReader::<P>::open(input.text()).map_err(refuse)?;
    let announced = reader.announced;
    let kept = svg.is_some().then(Vec::new);
    let mut story = Story { reader, kept, stdout: Ok(BufWriter::new(io::stdout())) };

    let (outcome, drawn);
    if let Some(at) = args.at {
        ensure!(at <= announced, Error::PastTheLastEvent { at, events: announced });
        story.skip(at.saturating_sub(1)).map_err(refuse)?;
        // Telling may make a state dearer to keep up, so a long rest is checked on a copy.
        let mut untold = (at < announced / 2).then(|| story.reader.state.clone());
        if let Some(event) = story.narrate_only(at).map_err(refuse)?
            && let Some(untold) = &mut untold
        {
            P::check(event, untold)?;
        }
        drawn = story.draw(svg);
        story.reader.state = untold.unwrap_or(story.reader.state);
        outcome = story.reader.finish(drop);
    } else {
        outcome = story.narrate_all();
        drawn = story.draw(svg);
    }
    let told = story.stdout.and_then(|mut stdout| stdout.flush()).context(Error::CannotPrint);
    outcome.map_err(refuse).and(drawn).and(told)
}

fn picture_file(path: &Path, force: bool, input: &Input) -> Result<Output> {
    let extension = path.extension().unwrap_or_default();
    ensure!(
        !NOT_SVG.split(' ').any(|other| extension.eq_ignore_ascii_case(other)),
        Error::NotSvg(path.into())
    );
    Output::claim(path, force, Some(input))
}

impl<P: Explain> Story<'_, P> {
    fn narrate_all(&mut self) -> Outcome<P> {
        self.write(&self.preface());
        for number in 1.. {
            if self.stdout.is_err() {
                break;
            }
            let Some((_, paragraph)) = self.narrate(number)? else { break };
            self.write(&paragraph);
        }
        self.skip(u32::MAX)
    }

    /// Tells event `number`, which is the next, and the state after it. Event 0 is none.
    fn narrate_only(&mut self, number: u32) -> Outcome<P, Option<P::Event>> {
        let (event, paragraph) = if number > 0 { self.narrate(number)? } else { None }.unzip();
        let summary = listed(Line::AfterEvent(number), P::summary(&self.reader.state));
        let (preface, paragraph) = (self.preface(), paragraph.unwrap_or_default());
        self.write(&format!("{preface}{paragraph}{summary}"));
        Ok(event)
    }

    fn preface(&self) -> String {
        let log = Line::Log { problem: P::NAME, events: self.reader.announced };
        format!("{log}{}\n", P::preface(self.reader.settings))
    }

    /// Carries out the next event, and returns it with its paragraph.
    fn narrate(&mut self, number: u32) -> Outcome<P, Option<(P::Event, String)>> {
        let Some(event) = self.reader.next_event()? else { return Ok(None) };
        let written = self.reader.recode(event);
        let lines = P::narrate(event, &mut self.reader.state, self.reader.settings);
        let lines = lines.map_err(|error| self.reader.parser.locate(event, error))?;
        self.keep(event);
        Ok(Some((event, listed(Line::Event { number, written: &written.to_string() }, lines))))
    }

    fn skip(&mut self, events: u32) -> Outcome<P> {
        for _ in 0..events {
            let Some(event) = self.reader.next_event()? else { break };
            self.reader.check(event)?;
            self.keep(event);
        }
        Ok(())
    }

    fn keep(&mut self, event: P::Event) {
        self.kept.iter_mut().for_each(|kept| kept.push(event));
    }

    fn write(&mut self, text: &str) {
        if let Ok(Err(error)) = self.stdout.as_mut().map(|it| it.write_all(text.as_bytes())) {
            self.stdout = Err(error);
        }
    }

    fn draw(&mut self, output: Option<Output>) -> Result<()> {
        let Some((output, kept)) = output.zip(self.kept.take()) else { return Ok(()) };
        let number = kept.len();
        let picture = P::picture(&kept, &self.reader.state)
            .context(Error::TooManyBoxes { event: number, most: MOST_BOXES })?;
        output.write(format!("{}\n", picture.to_svg()).as_bytes())
    }
}
