//! `cli stress`, which builds a program, runs it on generated logs until it fails, and reports a small
//! failing log.

mod ending;
mod save;
mod search;

use std::iter;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Result, anyhow};

use self::search::Searched;
use super::program::ProgramArgs;
use super::rules::parse_seconds_or_none;
use crate::contract::{Generate, Shrink, Subtask};
use crate::diagnosis::Probes;
use crate::dice::random_seed;
use crate::errors::Notice;
use crate::logs::{Legal, read_legal};
use crate::report::failure;
use crate::sets::{Schedule, make_ahead};
use crate::streams::{eprint, print};
use crate::text::shown;
use crate::workers::meanwhile;

const USUAL_CASES: u32 = 600;

#[derive(clap::Args)]
pub struct Args {
    /// The same seed gives the same inputs [default: a random seed, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many inputs to try, from tiny to full size [default: 600]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    cases: Option<u32>,
    /// Generate only what this subtask allows. For relay, a subtask is a test point
    #[arg(long, value_name = "N")]
    subtask: Option<usize>,
    /// How long to spend on making a failing input smaller. With 0, it is left as it is
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds_or_none, default_value = "30")]
    shrink_time: Duration,
    /// Test only this input instead of generated ones, and make it smaller if the program fails
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The folder to save a failing input in. No file there is replaced [default: the current folder]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    program: ProgramArgs,
}

pub fn run<P: Generate + Shrink>(args: &Args) -> Result<ExitCode> {
    let subtask = Subtask::<P>::numbered(args.subtask)?;
    // Exit code 1 is for the program's faults alone, so the input's fault loses its type.
    let read = |path: &Path| read_legal(Some(path), subtask, false).map_err(|it| anyhow!("{it:#}"));
    let given = args.input.as_deref().map(read).transpose()?;
    let conditions = args.program.prepare::<P>()?;
    save::prepare(args.folder())?;

    let schedule = args.schedule(given);
    let cases = schedule.cases()?;
    let to_check = LazyLock::new(|| schedule.logs_to_check(subtask, &cases));
    let all_tests = || cases.iter().chain(iter::once_with(|| to_check.iter()).flatten());
    let built =
        meanwhile(|is_built| make_ahead(all_tests(), is_built), || args.program.build(conditions));
    let submission = match built? {
        Ok(submission) => submission,
        Err(rejection) => return print(failure::rejection(&rejection)).map(|()| ExitCode::FAILURE),
    };
    if let (Schedule::Generated { seed, .. }, None) = (&schedule, args.seed) {
        eprint(Notice::Seed(*seed));
    }
    let probes = Probes::of(&submission);
    let Searched { passed, failure } = search::first_failure(&cases, &submission, probes.as_ref())?;
    let run =
        ending::Run { args, subtask, schedule: &schedule, submission: &submission, probes, passed };
    match failure {
        Some(failure) => Ok(run.failed(failure)),
        None => run.passed(&to_check),
    }
}

impl Args {
    fn folder(&self) -> &Path {
        self.out.as_deref().unwrap_or(Path::new(""))
    }

    /// The logs to try: the `given` one, or else generated ones.
    fn schedule<P: Generate + Shrink>(&self, given: Option<Legal<P>>) -> Schedule<P> {
        let Some((given, path)) = given.zip(self.input.as_deref()) else {
            let (seed, count) =
                (self.seed.unwrap_or_else(random_seed), self.cases.unwrap_or(USUAL_CASES));
            return Schedule::Generated { count, subtask: self.subtask, seed };
        };
        for (option, is_given) in
            [("--seed", self.seed.is_some()), ("--cases", self.cases.is_some())]
        {
            if is_given {
                eprint(Notice::OptionIgnored(option));
            }
        }
        if let Some(untidiness) = &given.untidiness {
            eprint(Notice::InputTidied(untidiness.to_string()));
        }
        Schedule::Given { name: shown(path), log: given.log }
    }
}
