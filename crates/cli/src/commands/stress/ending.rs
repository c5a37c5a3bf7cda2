//! The last stage of `stress`. If the program failed, this shrinks the log, diagnoses the failure,
//! saves the counterexample and prints the report. If a C or C++ program passed, this checks it for
//! invalid memory accesses.

use std::process::ExitCode;

use anyhow::Result;
use indicatif::ProgressBar;
use itertools::chain;

use super::search::Passed;
use super::{Args, save};
use crate::case::Case;
use crate::contract::{Generate, Log, Shrink, Subtask};
use crate::diagnosis::{Build, Check, Diagnosis, Probes, Reach, check_memory, reach_of_the_checks};
use crate::errors::Counted;
use crate::failures::{Failure, Shrinking, shrink};
use crate::judging::{Difference, FailedRun, Submission, Verdict};
use crate::marking::{Scorecard, SubtaskResult};
use crate::report::commands::{self, Cases, origin};
use crate::report::{Line, Next, Step, Title, failure, lines, scores};
use crate::sets::{Schedule, Test, test_set};
use crate::streams::{eprint, interrupt, print, progress_bar};
use crate::workers::{self, meanwhile};

/// A run whose search has ended.
pub struct Run<'a, P: Generate> {
    pub args: &'a Args,
    pub subtask: &'static Subtask<P>,
    pub schedule: &'a Schedule<P>,
    pub submission: &'a Submission,
    pub probes: Option<Probes<'a>>,
    pub passed: Passed<P>,
}

/// The command that tells most about a counterexample.
enum Insight {
    /// `explain`, for this event alone if the counterexample is too long to tell whole.
    Event(usize),
    /// `score`, for a program that is too slow, and may be a partial solution.
    Points,
}

impl<P: Generate + Shrink> Run<'_, P> {
    /// The exit code is about the program, so a failure to save or to print does not change it.
    pub fn failed(&self, first: Failure<P>) -> ExitCode {
        let log = first.planned.as_ref().map(origin).unwrap_or_default();
        let opening = |title: Title, case: &Case, shrinking: &Shrinking| {
            lines([Line::Failed { title, case: self.passed.cases + 1, log: &log }])
                + &failure::input(case, shrinking)
        };
        // The checks are built meanwhile, unless they would be company for runs that are timed.
        let build = if first.case.is_large() { Build::Memory } else { Build::Thorough };
        let probes = self.probes.as_ref().filter(|_| !first.failed.verdict.is_runaway());
        let (smallest, shrinking, is_told) = meanwhile(
            |_| probes.into_iter().for_each(|it| drop(it.variant(build))),
            || {
                let (progress, time) =
                    (progress_bar(0, Counted::EventsLeft), self.args.shrink_time);
                let (smallest, shrinking) = shrink(
                    first,
                    self.submission,
                    self.probes.as_ref(),
                    self.subtask,
                    time,
                    progress,
                );
                // No check changes what a plain wrong answer is called, so it need not wait for them.
                let FailedRun { verdict, run } = &smallest.failed;
                let is_told = matches!(verdict, Verdict::WrongAnswer(_))
                    && !run.is_input_unread
                    && print(
                        opening(Title::WrongAnswer, &smallest.case, &shrinking)
                            + &lines([Line::Verdict(verdict)]),
                    )
                    .is_ok();
                (smallest, shrinking, is_told)
            },
        );

        let (case, diagnosis) =
            (&smallest.case, smallest.diagnose(self.submission, self.probes.as_ref()));
        let mut report = String::new();
        if !is_told {
            report += &(opening(Title::of_diagnosis(&diagnosis), case, &shrinking)
                + &failure::run(&diagnosis));
        }
        report += &failure::findings(&diagnosis, case, Some(&shrinking));

        let is_too_large = !diagnosis.size.is_tiny() && !diagnosis.verdict.is_mistake();
        let won = if is_too_large { self.first_subtask_if_won(&smallest.log) } else { None };
        if is_too_large && (self.passed.cases > 0 || won.is_some()) {
            let (Passed { cases, most_events, .. }, restrictions) =
                (&self.passed, won.as_ref().map(|it| scores::restrictions(&it.restrictions)));
            let subtask = won.as_ref().map(|it| it.number).zip(restrictions.as_deref());
            report += &lines([Line::Right { cases: *cases, most_events: *most_events, subtask }]);
        }
        let stress = |number: usize| {
            self.args
                .program
                .trial::<P>()
                .stress(Cases { subtask: Some(number), ..Cases::default() })
        };
        let hold_to = won.map(|it| (it.number, stress(it.number)));
        let next = Next {
            step: Step::after_failure(&diagnosis, case, Some(&shrinking)),
            hold_to: hold_to.as_ref().map(|(number, command)| (*number, command.as_str())),
        };
        self.finish(report, case, insight(&diagnosis), next)
    }

    /// Tries the tests of the first subtask, which is the one for a brute force, unless the
    /// `failing` log shows that the program fails there too.
    fn first_subtask_if_won(&self, failing: &Log<P>) -> Option<SubtaskResult> {
        let Schedule::Generated { seed, .. } = *self.schedule else { return None };
        let set =
            test_set::<P>(seed, Some(1)).ok().filter(|set| !set[0].subtask.admits(failing))?;
        let mut card = Scorecard::new(&set);
        card.settle(0, self.submission, &ProgressBar::hidden()).ok()?;
        Some(card.rows[0].result()).filter(|result| result.failure.is_none())
    }

    /// Every case has passed. C and C++ are then run with checks on the logs `to_check`.
    pub fn passed(&self, to_check: &[Test<P>]) -> Result<ExitCode> {
        let (cases, slowest) = (
            self.passed.cases,
            self.passed.slowest.as_ref().map(|(time, log)| (*time, origin(log))),
        );
        let mut report = lines([Line::Passed {
            cases,
            slowest: slowest.as_ref().map(|(time, log)| (*time, log.as_str())),
        }]);
        if let Some(probes) = self.probes.as_ref().filter(|it| it.built.source.language.is_c_like())
        {
            let reach = reach_of_the_checks(probes)?;
            let checks =
                if reach == Reach::Nothing { Vec::new() } else { check_all(to_check, probes)? };
            if let Some((Check::Faulty(faults), test)) = checks.last() {
                let (case, log) = (test.case()?, &origin(&test.log));
                let report = lines([Line::ChecksFail { cases, log }])
                    + &failure::faults(faults)
                    + &failure::warnings(&probes.built.warnings());
                let last_event = Insight::Event(case.events());
                return Ok(self.finish(
                    report,
                    case,
                    last_event,
                    Step::Mend(&faults[0].places[0]).into(),
                ));
            }
            let unfinished =
                checks.iter().filter(|(check, _)| matches!(check, Check::Unfinished)).count();
            report += &lines([Line::Checked { reach, logs: checks.len(), unfinished }]);
        }
        let trial = self.args.program.trial::<P>();
        let (all_cases, score) =
            (trial.stress(Cases { subtask: self.args.subtask, ..Cases::default() }), trial.score());
        let step = if self.args.input.is_some() {
            Step::TryAllCases(&all_cases)
        } else {
            Step::Score(&score)
        };
        print(report + &lines([Next::from(step)]))?;
        interrupt::check()?;
        Ok(ExitCode::SUCCESS)
    }

    /// Saves the `case`, and prints the `report` with the commands that go on from there.
    fn finish(&self, mut report: String, case: &Case, insight: Insight, next: Next) -> ExitCode {
        let (Args { subtask, out, .. }, trial) = (self.args, self.args.program.trial::<P>());
        let chosen_seed = match *self.schedule {
            Schedule::Generated { seed, .. } if self.args.seed.is_none() => Some(seed),
            _ => None,
        };
        let (saved, repeat) =
            (save::save(case, self.args.folder()), commands::as_typed(chosen_seed));
        if let Ok([input, output]) = &saved {
            let command = match insight {
                Insight::Event(event) => {
                    commands::explain(P::NAME, input, (!case.is_short()).then_some(event))
                }
                Insight::Points => trial.score(),
            };
            let insight = if let Insight::Points = insight {
                Line::Points(&command)
            } else {
                Line::Explain(&command)
            };
            let retry = trial.stress(Cases {
                input: Some(input),
                subtask: *subtask,
                seed: None,
                out: out.as_deref(),
            });
            report += &lines([
                Line::Saved { input, output },
                insight,
                Line::Repeat(&repeat),
                Line::Retry(&retry),
            ]);
        } else {
            report += &lines([Line::Repeat(&repeat)]);
        }
        let printed = print(report + &lines([next]));
        chain(saved.err(), printed.err()).for_each(|error| eprint(Line::Error(&error)));
        ExitCode::from(if interrupt::check().is_err() { interrupt::EXIT_CODE } else { 1 })
    }
}

/// Checks the `tests` up to the first on which a fault is found.
fn check_all<'a, P: Generate>(
    tests: &'a [Test<P>],
    probes: &Probes,
) -> Result<Vec<(Check, &'a Test<P>)>> {
    let progress = progress_bar(tests.len(), Counted::Checks);
    let check = |test: &'a Test<P>| -> Result<(Check, &'a Test<P>)> {
        let check = check_memory(test.case()?, probes)?;
        progress.inc(1);
        Ok((check, test))
    };
    let fails = |checked: &Result<_>| matches!(checked, Err(_) | Ok((Check::Faulty(_), _)));
    workers::until(workers::count(), tests.iter().collect(), check, fails)?.into_iter().collect()
}

fn insight(diagnosis: &Diagnosis) -> Insight {
    match diagnosis.verdict {
        _ if diagnosis.is_too_slow() => Insight::Points,
        Verdict::WrongAnswer(Difference::Number { expected: Some(answer), .. }) => {
            Insight::Event(answer.event + 1)
        }
        _ => Insight::Event(diagnosis.size.events),
    }
}
