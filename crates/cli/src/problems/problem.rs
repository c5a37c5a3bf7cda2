//! What every command needs from a problem, and the log that they all pass around.

use std::fmt::{Debug, Display, Write as _};
use std::io::{Read, Write};

use io_fast::{Fault, Position, SolveError};

use crate::support::case::{Answer, Case};

pub type Outcome<P> = Result<(), SolveError<<P as Problem>::Error>>;

pub trait Problem: Clone + Debug + PartialEq + Sized + 'static {
    /// Its subcommand.
    const NAME: &'static str;

    /// The problem whose files are most likely to be given to this one by mistake.
    type Other: Problem;
    /// What its header says beside m.
    type Settings: Copy + Debug + Default + PartialEq;
    type Event: Copy + Debug + Display + PartialEq;
    /// Its core's structure.
    type State;
    type Error: std::error::Error + Send + Sync + 'static;

    fn solve(input: impl Read, output: impl Write, interactive: bool) -> Outcome<Self>;

    /// Parses and checks a log into `transcript`, which keeps all that precedes a fault.
    fn read(input: impl Read, transcript: &mut Transcript<Self>) -> Outcome<Self>;

    fn start(settings: Self::Settings) -> Result<Self::State, Self::Error>;

    /// Carries out a plain event, and returns its answer if it has one.
    fn apply(event: Self::Event, state: &mut Self::State) -> Result<Option<u64>, Self::Error>;

    fn header(settings: Self::Settings, events: u32) -> impl Display;

    fn is_encrypted(_: Self::Settings) -> bool {
        false
    }

    /// A plain event as the log spells it.
    fn written(_: Self::Settings, event: Self::Event, _latest_answer: u64) -> Self::Event {
        event
    }
}

/// A log in plain form, whether or not it is encrypted when written.
#[derive(Clone, Debug, PartialEq)]
pub struct Log<P: Problem> {
    pub settings: P::Settings,
    pub events: Vec<P::Event>,
}

impl<P: Problem> Log<P> {
    /// Prints and solves the log. Fails if an event is illegal.
    pub fn to_case(&self) -> Result<Case, P::Error> {
        let answers = self.answers()?;
        Ok(Case { input: self.print(self.events.len() as u32, &answers), answers })
    }

    /// Prints a legal log, and solves it only if its text depends on its answers.
    pub fn to_input(&self) -> Result<String, P::Error> {
        let answers = if P::is_encrypted(self.settings) { self.answers()? } else { Vec::new() };
        Ok(self.print(self.events.len() as u32, &answers))
    }

    fn answers(&self) -> Result<Vec<Answer>, P::Error> {
        let (mut state, mut answers) = (P::start(self.settings)?, Vec::new());
        for (index, &event) in self.events.iter().enumerate() {
            answers
                .extend(P::apply(event, &mut state)?.map(|value| Answer { value, event: index }));
        }
        Ok(answers)
    }

    fn print(&self, announced: u32, answers: &[Answer]) -> String {
        let mut text = format!("{}\n", P::header(self.settings, announced));
        let (mut answers, mut latest) = (answers.iter().peekable(), 0);
        for (index, &event) in self.events.iter().enumerate() {
            // Writing to a string cannot fail.
            let _ = writeln!(text, "{}", P::written(self.settings, event, latest));
            latest = answers.next_if(|answer| answer.event == index).map_or(latest, |it| it.value);
        }
        text
    }
}

/// A log as it was read.
pub struct Transcript<P: Problem> {
    /// m, as the header gives it.
    pub announced: u32,
    pub log: Log<P>,
    /// Where the header starts, then each event. Empty if the header is at fault.
    pub positions: Vec<Position>,
    pub answers: Vec<Answer>,
}

impl<P: Problem> Transcript<P> {
    /// The legal start of a log, and what ended it if that was not its end.
    pub fn read(input: impl Read) -> (Self, Outcome<P>) {
        let log = Log { settings: P::Settings::default(), events: Vec::new() };
        let mut transcript = Self { announced: 0, log, positions: Vec::new(), answers: Vec::new() };
        let outcome = P::read(input, &mut transcript);
        (transcript, outcome)
    }

    pub fn begin(&mut self, announced: u32, settings: P::Settings, at: Position) {
        (self.announced, self.log.settings) = (announced, settings);
        self.positions.push(at);
    }

    pub fn push(&mut self, plain: P::Event, answer: Option<u64>, at: Position) {
        self.answers.extend(answer.map(|value| Answer { value, event: self.log.events.len() }));
        self.log.events.push(plain);
        self.positions.push(at);
    }

    /// What was read, in the strict format, under the m that was announced.
    pub fn strict_text(&self) -> String {
        self.log.print(self.announced, &self.answers)
    }
}

/// Whether `head`, the first bytes of some input, starts a log of this problem.
pub fn recognises<P: Problem>(head: &[u8]) -> bool {
    /// So many legal events do not happen by chance, and the head may end within a later one.
    const CONVINCING: usize = 8;
    let (transcript, outcome) = Transcript::<P>::read(head);
    matches!(outcome, Ok(()) | Err(SolveError::Format(_, Fault::TooFewEvents { .. })))
        || transcript.log.events.len() >= CONVINCING
}
