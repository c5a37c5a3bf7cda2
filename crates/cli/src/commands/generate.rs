//! `cli gen`, which prints one generated log.

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use super::outputs::{self, OutArgs};
use crate::contract::{Generate, Shape, Subtask};
use crate::dice::seed_or_random;
use crate::streams::{eprint, print};

#[derive(clap::Args)]
pub struct Args {
    /// The same seed and options give the same input [default: a random seed, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The number of events [default: the most that the statement or subtask allows]
    #[arg(long, value_name = "M", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    size: Option<u32>,
    /// The kind of input to make. --list shows the names [default: random]
    #[arg(long, value_name = "NAME")]
    shape: Option<String>,
    /// Generate only what this subtask allows. For relay, a subtask is a test point
    #[arg(long, value_name = "N")]
    subtask: Option<usize>,
    /// List the shapes, each with the weakness that it attacks. With --subtask, list only the shapes
    /// that fit that subtask
    #[arg(long, conflicts_with = "out")]
    list: bool,
    #[command(flatten)]
    out: OutArgs,
}

pub fn run<P: Generate>(args: &Args) -> Result<()> {
    let subtask = Subtask::<P>::numbered(args.subtask)?;
    if args.list {
        let fitting = P::SHAPES.iter().filter(|shape| shape.conflict(subtask).is_none());
        return print(fitting.map(|shape| format!("{:19}{}\n", shape.name, shape.target)).join(""));
    }
    let shape = args.shape.as_deref().map_or(Ok(&P::SHAPES[0]), Shape::named)?;
    let (most, size) = (subtask.most_events, args.size.unwrap_or(subtask.most_events));
    if let Some(number) = args.subtask {
        ensure!(
            size <= most,
            "--size is {size}, but subtask {number} allows at most {most} events"
        );
        if let Some(reason) = shape.conflict(subtask) {
            bail!("the shape {} does not fit subtask {number}: {reason}", shape.name);
        }
    } else if size > most {
        eprint(format_args!(
            "warning: the statement allows at most {most} events, \
             so `validate` will refuse this input"
        ));
    }
    let output = args.out.claim(None)?;
    outputs::write(output, shape.build(subtask, size, seed_or_random(args.seed)).print()?.0)
}
