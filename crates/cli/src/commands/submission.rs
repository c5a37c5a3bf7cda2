//! The user's program, ready to run before one judge.

use std::ffi::OsString;
use std::path::Path;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::case::Case;
use crate::diagnosis::{self, Build, Check, Diagnosis, Probes};
use crate::judges::Judge;
use crate::languages::{Built, Language, Source, executable};
use crate::runner::{
    CannotStart, Ending, Excess, FailedRun, Limits, Program, Runner, Usage, Verdict,
};
use crate::streams::files::not_in_temporary_folder;
use crate::streams::tell;
use crate::text::shell::command_line;
use crate::text::shown;

/// How much longer than its start a hasty run may take.
const HASTE: Duration = Duration::from_millis(150);

pub struct Submission {
    runner: Runner,
    judge: &'static Judge,
    program: Program,
    /// What to say, before the system's error, if the program does not start.
    cannot_start: String,
    /// If it came as source.
    probes: Option<Probes>,
    /// The size of its static arrays, if the judge counts them and they are past the limit.
    static_excess: Option<u64>,
    /// The least CPU time that a whole run has taken, which is about what it needs to start.
    start_up: Option<Duration>,
    told_of_unknown_time: bool,
}

pub struct Judgement {
    /// `None` if the program passed.
    pub failure: Option<FailedRun>,
    pub usage: Usage,
}

impl Submission {
    /// The command runs as it is, in the current folder.
    pub fn of_command(command: &[OsString], judge: &'static Judge, runner: Runner) -> Result<Self> {
        let (path, args) = command.split_first().context("no program was named")?;
        tell(format_args!("judge: {}, not compiled here: {}", judge.name, command_line(command)));
        let program = Program::new(path).args(args).in_folder(".");
        // A bare name is looked up on PATH, and is not the file of that name here.
        let is_measured = judge.cpp.limits_address_space && program.path.iter().count() > 1;
        let cannot_start = format!("cannot start {}", shown(&program.path));
        Self::new(runner, judge, program, cannot_start, None, is_measured)
    }

    /// Takes a source file or an executable. The inner error tells why a source does not compile.
    pub fn of_file(
        path: &Path,
        judge: &'static Judge,
        mut runner: Runner,
    ) -> Result<Result<Self, String>> {
        let Some(language) = Language::of(path) else {
            let program = executable::copied(path, judge, &mut runner)?;
            tell(format_args!(
                "judge: {}, not compiled here: {}",
                judge.name,
                command_line([path])
            ));
            let cannot_start = format!("cannot start {}", shown(path));
            let is_measured = program.limits_address_space;
            return Self::new(runner, judge, program, cannot_start, None, is_measured).map(Ok);
        };
        let source = Source::open(path, language, &runner.scratch()?)?;
        let built = Built::new(source, judge, &mut runner)?;
        tell(format_args!("judge: {}, compiled with: {}", judge.name, built.line()));
        built.notes.iter().for_each(|note| tell(format_args!("note: {note}")));
        let program = match built.program.clone() {
            Ok(program) => program,
            Err(errors) => return Ok(Err(format!("compile error:\n{errors}"))),
        };
        let cannot_start = match language {
            Language::Java => "cannot start java".to_owned(),
            _ => not_in_temporary_folder("run a program"),
        };
        let (probes, is_measured) = (Some(Probes::new(built)), program.limits_address_space);
        Self::new(runner, judge, program, cannot_start, probes, is_measured).map(Ok)
    }

    /// If it `is_measured`, its static arrays count towards the memory limit.
    fn new(
        mut runner: Runner,
        judge: &'static Judge,
        program: Program,
        cannot_start: String,
        probes: Option<Probes>,
        is_measured: bool,
    ) -> Result<Self> {
        let bytes = match is_measured {
            true => executable::static_bytes(&program.path, &mut runner)?,
            false => None,
        };
        let static_excess = bytes.filter(|&bytes| bytes > runner.limits().bytes());
        Ok(Self {
            runner,
            judge,
            program,
            cannot_start,
            probes,
            static_excess,
            start_up: None,
            told_of_unknown_time: false,
        })
    }

    pub fn limits(&self) -> Limits {
        self.runner.limits()
    }

    /// Runs the program on a case. Fails on Ctrl-C, or if it cannot be started.
    pub fn judge(&mut self, case: &Case) -> Result<Judgement> {
        self.judge_within(self.limits(), case)
    }

    /// How the program fails on `case`, if that is like an `earlier` verdict.
    ///
    /// The memory limit must be broken by a margin, or a search for the smallest such case would
    /// end on one that fails only now and then.
    pub fn reproduce(&mut self, earlier: &Verdict, case: &Case) -> Result<Option<FailedRun>> {
        let margin = matches!(earlier, Verdict::MemoryLimit(Excess::Resident(_)));
        let limits =
            Limits { mebibytes: self.limits().mebibytes + u32::from(margin), ..self.limits() };
        Ok(self.judge_within(limits, case)?.failure.filter(|it| it.verdict.is_like(earlier)))
    }

    /// The run on `case`, if it has not ended soon after its start or has used up its memory or
    /// output by then. That is no verdict: a full run must confirm it.
    pub fn run_away_hastily(&mut self, case: &Case) -> Result<Option<FailedRun>> {
        let limits = Limits { time: self.hasty_time(), ..self.limits() };
        Ok(self.judge_within(limits, case)?.failure.filter(|it| it.verdict.is_runaway()))
    }

    /// The limit of a hasty run. It grows once a run has shown how long the program takes to start.
    pub fn hasty_time(&self) -> Duration {
        self.limits().time.min(2 * self.start_up.unwrap_or_default() + HASTE)
    }

    /// See [`diagnosis::diagnose`].
    pub fn diagnose(&mut self, failed: &FailedRun, case: &Case, is_tiny: bool) -> Diagnosis {
        diagnosis::diagnose(failed, case, is_tiny, self.probes.as_mut(), &mut self.runner)
    }

    pub fn can_check_memory(&self) -> bool {
        self.probes.as_ref().is_some_and(|probes| probes.built.source.language.is_c_like())
    }

    /// Does `work` while the `twin` builds the checks of memory, which takes seconds.
    pub fn while_checks_are_built<T>(
        &mut self,
        twin: &mut Runner,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        if !self.can_check_memory() {
            return work(self);
        }
        let mut probes = self.probes.take();
        let outcome = thread::scope(|scope| {
            // If this fails it is tried again, and reported, when the build is needed.
            scope.spawn(|| probes.as_mut().map(|it| it.program(Build::Memory, twin).is_ok()));
            work(self)
        });
        self.probes = probes;
        outcome
    }

    /// See [`diagnosis::check_memory`].
    pub fn check_memory(&mut self, case: &Case) -> Result<Check> {
        let Some(probes) = &mut self.probes else { return Ok(Check::Unavailable) };
        diagnosis::check_memory(case, probes, &mut self.runner)
    }

    /// The compiler's warnings, for a report on a failure.
    pub fn warnings(&self) -> String {
        self.probes.iter().map(|probes| probes.built.warnings()).collect()
    }

    fn judge_within(&mut self, limits: Limits, case: &Case) -> Result<Judgement> {
        let mut judgement = self.run(&self.program.clone(), limits, case)?;
        // A program that is refused memory just crashes. A run with more room tells if that is why.
        if self.program.limits_address_space
            && let Some(FailedRun { verdict: crash @ Verdict::Crash(_), .. }) =
                &mut judgement.failure
        {
            let roomy = Program { limits_address_space: false, ..self.program.clone() };
            let second = self.run(&roomy, limits, case)?;
            match second.failure.as_ref().map(|it| &it.verdict) {
                Some(Verdict::MemoryLimit(_)) => return Ok(second),
                Some(Verdict::Crash(_)) => {}
                _ => *crash = Verdict::MemoryLimit(Excess::AddressSpace),
            }
        }
        Ok(judgement)
    }

    fn run(&mut self, program: &Program, mut limits: Limits, case: &Case) -> Result<Judgement> {
        let mut run = self.runner.run(program, &case.input, limits).map_err(|error| {
            if error.is::<CannotStart>() { error.context(self.cannot_start.clone()) } else { error }
        })?;
        if run.usage.cpu.is_none() && !std::mem::replace(&mut self.told_of_unknown_time, true) {
            tell("warning: this system reports no CPU time, so a run is stopped by the clock");
        }
        // A stack ends at the memory limit, so no overflow breaks that by a margin.
        if let Ending::Failure(_) = run.ending {
            limits.mebibytes = self.limits().mebibytes;
        }
        let mut usage = run.usage;
        let verdict = match self.static_excess {
            Some(bytes) => {
                // A judge does not get as far as to start it, so what it did here says nothing.
                (usage.bytes, run.is_input_unread) = (Some(bytes), false);
                Some(Verdict::MemoryLimit(Excess::Static(bytes)))
            }
            None => Verdict::of(&run, case, limits, self.judge),
        };
        if run.is_success() {
            self.start_up = self.start_up.into_iter().chain(usage.cpu).min();
        }
        Ok(Judgement { failure: verdict.map(|verdict| FailedRun { verdict, run }), usage })
    }
}
