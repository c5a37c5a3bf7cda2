//! `cli score`, for one program or for a class.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};

use super::class::Marking;
use super::program::ProgramArgs;
use crate::contest::{Contest, Task};
use crate::contract::{Generate, Shrink, Subtask};
use crate::diagnosis::Probes;
use crate::dice::{random_seed, seed_or_random};
use crate::errors::{Counted, Error, Notice};
use crate::judging::Submission;
use crate::marking::{FailedTest, Scorecard};
use crate::report::commands::{Cases, origin};
use crate::report::sheet::Form;
use crate::report::{Line, Next, Step, Title, failure, lines, scores};
use crate::sets::{count_tests, make_ahead, test_set};
use crate::streams::{eprint, interrupt, print, progress_bar};
use crate::workers::meanwhile;

#[derive(clap::Args)]
pub struct Args {
    /// Use the tests that `pack` and `contest` write for this seed [default: a random seed, which is
    /// printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Run only this subtask. For relay, a subtask is a test point
    #[arg(long, value_name = "N")]
    subtask: Option<usize>,
    /// When marking a class, write scores.csv and the contestants' reports to this folder, which must
    /// be new or empty
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    program: ProgramArgs,
}

pub fn run<P: Generate + Shrink>(args: &Args) -> Result<ExitCode> {
    let program = args.program.program.as_deref();
    if let Some(path) = program.and_then(Contest::meant_by) {
        return mark_a_contest::<P>(&path, args);
    }
    let at_stake = Subtask::<P>::numbered(args.subtask)?.points;
    if let Some(folder) = program.filter(|path| path.is_dir()) {
        let conditions = args.program.conditions::<P>()?;
        let mut marking = Marking::of_folder(folder, P::NAME, args.out.as_deref())?;
        marking.mark(&Task::new(
            conditions,
            test_set::<P>(seed_or_random(args.seed), args.subtask)?,
        ))?;
        return marking.finish();
    }
    ensure!(args.out.is_none(), Error::OutIsForAClass);

    let (conditions, seed) = (args.program.prepare::<P>()?, args.seed.unwrap_or_else(random_seed));
    let set = test_set::<P>(seed, args.subtask)?;
    let tests = || set.iter().rev().flat_map(|group| &group.tests);
    let submission = match meanwhile(
        |is_built| make_ahead(tests(), is_built),
        || args.program.build(conditions),
    )? {
        Ok(submission) => submission,
        Err(rejection) => {
            print(format!(
                "{}\n{}\n",
                failure::rejection(&rejection),
                Line::Score { points: 0, at_stake }
            ))?;
            return Ok(ExitCode::FAILURE);
        }
    };
    if args.seed.is_none() {
        eprint(Notice::Seed(seed));
    }

    let (mut card, progress) =
        (Scorecard::new(&set), progress_bar(count_tests(&set), Counted::Tests));
    card.pass_side_by_side(&submission, &progress)?;
    // The heading waits for the first row, in case the program cannot even be started.
    let mut heading = scores::heading();
    for index in 0..set.len() {
        card.settle(index, &submission, &progress)?;
        progress.suspend(|| {
            print(std::mem::take(&mut heading) + &scores::subtask(&card.rows[index].result()))
        })?;
    }
    progress.finish_and_clear();

    if let Some(failed) = card.take_first_failure()? {
        tell_of(failed, &submission, seed, args)?;
    }
    print(lines([Line::Score { points: card.score(), at_stake }]))?;
    Ok(ExitCode::from(u8::from(card.score() < at_stake)))
}

fn tell_of<P: Generate + Shrink>(
    failed: FailedTest<P>,
    submission: &Submission,
    seed: u64,
    args: &Args,
) -> Result<()> {
    let FailedTest { group, test, failure, .. } = failed;
    let diagnosis = failure.diagnose(submission, Probes::of(submission).as_ref());
    interrupt::check()?;
    let (title, log) = (Title::of_diagnosis(&diagnosis), origin(&test.log));
    // With the same seed, `stress` ends on this subtask's tests, so it meets the failure.
    let cases = Cases { subtask: Some(group.number), seed: Some(seed), ..Cases::default() };
    let stress = args.program.trial::<P>().stress(cases);
    let step = Step::after_failure(&diagnosis, &failure.case, None);
    print(format!(
        "\n{}\n{}{}{}{}\n",
        Line::FirstFailure { title, test: &test.name, log: Some(&log) },
        failure::run(&diagnosis),
        failure::findings(&diagnosis, &failure.case, None),
        lines((!diagnosis.is_too_slow()).then_some(Line::ForACounterexample(&stress))),
        // A whole test is too long to follow, so in that case the command is the next step.
        lines((!matches!(step, Step::Compare)).then(|| Next::from(step))),
    ))
}

/// The contest's own files say how it is marked. An option may only repeat what they say.
fn mark_a_contest<P: Generate + Shrink>(path: &Path, args: &Args) -> Result<ExitCode> {
    let contest = Contest::open(path)?;
    let task = contest
        .task::<P>(args.subtask)?
        .context(Error::NoTask { contest: path.into(), problem: P::NAME })?;
    let seed = args.seed.filter(|&seed| contest.seed(P::NAME) != Some(seed)).map(|_| "--seed");
    if let Some(option) = args.program.contradiction(&task).or(seed) {
        bail!(Error::Contradiction { option, contest: path.into() });
    }
    let (files, out) = (task.files.clone(), args.out.as_deref());
    let mut marking = Marking::of_contest(&contest, &[P::NAME], files, Form::OneProblem, out)?;
    marking.mark(&task)?;
    marking.finish()
}
