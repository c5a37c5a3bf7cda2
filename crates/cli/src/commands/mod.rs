//! The subcommands, and which function serves each.

mod class;
mod contest;
mod convert;
mod explain;
mod generate;
mod mark;
mod outputs;
mod pack;
mod program;
mod rules;
mod score;
mod solve;
mod stress;
mod validate;

use std::env;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use itertools::Itertools;

use crate::problems::{Banana, Relay};
use crate::report::{self, Lang};

/// Solvers and tools for two judge problems: relay (CCF CSP 202109-5) and banana (Luogu P11488)
#[derive(Parser)]
#[command(name = "cli", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    /// The language of stress, score, mark, explain and contest [default: the system's]
    #[arg(
        long,
        global = true,
        value_enum,
        hide_possible_values = true,
        value_name = "zh|en",
        display_order = 99
    )]
    lang: Option<Lang>,
}

const EXAMPLES: &str = "\
Examples:
  cli relay < input
  cli gen banana --size 20 --seed 1 | cli banana
  cli stress relay main.cpp
  cli score relay main.cpp

The exit code is 0 on success, 1 if the input is illegal, and 2 after wrong usage or an I/O error.";

const STRESS_EXAMPLES: &str = "\
Examples:
  cli stress relay main.cpp
  cli stress banana --subtask 1 naive.py
  cli stress banana -- ./main --my-option

The exit code is 0 if the program passed, 1 if it failed, 2 if it could not be tested, and 130
after Ctrl-C.";

const SCORE_EXAMPLES: &str = "\
Examples:
  cli score relay main.cpp
  cli score banana --judge hydro --seed 1 --subtask 1 naive.py
  cli score relay class --seed 1 --out relay-marks

The exit code is 0 for full marks, 1 for fewer points, 2 if the program could not be tested, and
130 after Ctrl-C. For a class, 0 means that everybody was marked, whatever the scores.";

const MARK_EXAMPLE: &str = "\
Example:
  cli mark mock

The exit code is 0 if everybody was marked, 2 if somebody could not be or the contest is damaged,
and 130 after Ctrl-C.";

#[derive(Subcommand)]
enum Command {
    /// Solve relay: read an input and print its answers
    #[command(after_help = "Example:\n  cli relay fixtures/relay/sample-1.in")]
    Relay(solve::Args),
    /// Solve banana: read an input and print its answers
    #[command(after_help = "Example:\n  cli banana fixtures/banana/sample-1.in")]
    Banana(solve::Args),
    /// Print a legal input that is hard on purpose
    #[command(
        name = "gen",
        after_help = "Example:\n  cli gen relay --shape churn --size 20 --seed 1 --out 1.in"
    )]
    Generate(For<generate::Args>),
    /// Check an input strictly, as a problem setter would
    #[command(
        after_help = "Example:\n  cli validate banana fixtures/banana/sample-1.in --subtask 1"
    )]
    Validate(For<validate::Args>),
    /// Write a whole test set, with answers
    #[command(after_help = "Example:\n  cli pack relay tests --judge luogu --seed 1")]
    Pack(For<pack::Args>),
    /// Write a mock contest of both problems, with statements and samples (模拟赛)
    #[command(after_help = "Example:\n  cli contest mock --judge lemon --file-io --seed 1")]
    Contest(contest::Args),
    /// Mark every contestant of a LemonLime contest, using the contest's own settings (评测)
    #[command(after_help = MARK_EXAMPLE)]
    Mark(mark::Args),
    /// Turn a relay input into an encrypted one (T = 1) with the same answers
    #[command(after_help = "Example:\n  cli encrypt fixtures/relay/sample-1.in")]
    Encrypt(convert::Args),
    /// Turn a relay input into a plain one (T = 0) with the same answers
    #[command(after_help = "Example:\n  cli decrypt fixtures/relay/sample-2.in --out plain.in")]
    Decrypt(convert::Args),
    /// Find a small input on which your program fails (对拍)
    #[command(after_help = STRESS_EXAMPLES)]
    Stress(For<stress::Args>),
    /// Show how many points your program would get, or mark a class on one problem (评分)
    #[command(after_help = SCORE_EXAMPLES)]
    Score(For<score::Args>),
    /// Explain what each event of an input does
    #[command(
        after_help = "Example:\n  cli explain banana fixtures/banana/sample-1.in --at 6 --svg tree.svg"
    )]
    Explain(For<explain::Args>),
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ProblemName {
    Relay,
    Banana,
}

#[derive(clap::Args)]
#[group(skip)]
struct For<A: clap::Args> {
    /// The problem
    problem: ProblemName,
    #[command(flatten)]
    args: A,
}

/// Calls a command's generic `run` for the problem that the user named.
macro_rules! dispatch {
    ($command:ident, $given:expr) => {
        match $given.problem {
            ProblemName::Relay => $command::run::<Relay>(&$given.args),
            ProblemName::Banana => $command::run::<Banana>(&$given.args),
        }
    };
}

impl Cli {
    /// Reads the command line. A solver with no options does without clap, whose setting up would add
    /// 4% to a full banana log's time, and 1 MiB to its memory.
    pub fn read() -> Self {
        let command = match env::args_os().skip(1).exactly_one() {
            Ok(name) if name == "relay" => Command::Relay(solve::Args::default()),
            Ok(name) if name == "banana" => Command::Banana(solve::Args::default()),
            _ => return Self::parse(),
        };
        Self { command, lang: None }
    }

    pub fn run(self) -> Result<ExitCode> {
        use Command::{Contest, Explain, Mark, Score, Stress};
        if let Stress(_) | Score(_) | Mark(_) | Explain(_) | Contest(_) = self.command {
            report::speak(self.lang);
        }
        match self.command {
            Command::Relay(args) => solve::run::<Relay>(&args)?,
            Command::Banana(args) => solve::run::<Banana>(&args)?,
            Command::Generate(given) => dispatch!(generate, given)?,
            Command::Validate(given) => dispatch!(validate, given)?,
            Command::Pack(given) => dispatch!(pack, given)?,
            Command::Contest(args) => contest::run(&args)?,
            Command::Mark(args) => return mark::run(&args),
            Command::Encrypt(args) => convert::run(&args, true)?,
            Command::Decrypt(args) => convert::run(&args, false)?,
            Command::Stress(given) => return dispatch!(stress, given),
            Command::Score(given) => return dispatch!(score, given),
            Command::Explain(given) => dispatch!(explain, given)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
