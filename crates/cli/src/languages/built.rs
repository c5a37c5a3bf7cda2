//! Builds a source as a judge would. The result is a program, or the reason why the judge would reject
//! it.

use std::sync::atomic::Ordering;

use anyhow::{Context, Result, bail, ensure};

use super::compiler::{Compiler, Extra, ForAClass};
use super::{Conditions, Language, Rejection, Source, Warning, messages, optimize};
use crate::errors::{Action, Error, Notice};
use crate::process::{self, Ending, Limits, Program, Resources, Run};
use crate::streams::eprint;
use crate::streams::files::failed_to;
use crate::text::{lines, shown};
use crate::workers;

/// More than a compiler writes for a contest's program.
const ROOM_BYTES: usize = 8 << 20;

pub struct Built {
    pub source: Source,
    compiler: Compiler,
    /// What the compiler printed.
    messages: Vec<u8>,
    /// Or else why the judge would refuse the source.
    pub program: Result<Program, Rejection>,
}

/// The standard of C++ that a source needs, as it does not compile in the judge's `usual` one.
#[derive(Clone, Copy)]
pub struct NewerStandard {
    pub needed: u8,
    pub usual: u8,
}

impl Built {
    /// Fails if this machine cannot build the language, if only clang is there and it refuses the
    /// source, or on Ctrl-C.
    pub fn new(source: Source, conditions: &Conditions, class: Option<&ForAClass>) -> Result<Self> {
        let compiler = Compiler::find(&source, conditions, class)?;
        let (judge, bytes) = (conditions.judge, source.text.len());
        if let Some(most) = judge.longest_source.filter(|&most| bytes > most) {
            let program = Err(Rejection::TooLong { judge: judge.name, bytes, most });
            return Ok(Self { source, compiler, messages: Vec::new(), program });
        }
        let resources = Resources::before_a_run();
        let (compiler, run) = compile_in_some_standard(&source, &compiler, class.is_none())?;
        let program = Ok(compiler.program(&source, &name_of(&compiler)));
        let mut built =
            Self { source, compiler, messages: [&run.stdout[..], &run.stderr].concat(), program };
        if let Some(rejection) = built.review(&run, resources)? {
            built.program = Err(rejection);
        }
        Ok(built)
    }

    /// Fails unless an empty program can be built and run as this one is. If it cannot, this one's
    /// failure says nothing of its source.
    pub fn check_the_tools(&self) -> Result<()> {
        let (empty, compiler) = (self.empty_source()?, &self.compiler);
        let mut run = compiler.compile(&empty, "main", Extra::default())?;
        if run.is_success() {
            let program =
                Program { limits_address_space: false, ..compiler.program(&empty, "main") };
            run = process::run(&program, "", compiler.judges_limits())?;
        }
        let message = lines(&[&run.stderr[..], &run.stdout].concat()).next().unwrap_or_default();
        ensure!(run.is_success(), Error::BrokenTools { language: empty.language.name(), message });
        Ok(())
    }

    /// Whether the compiler builds an empty program with what is `extra`.
    pub fn takes(&self, extra: Extra) -> Result<bool> {
        let empty = self.empty_source()?;
        // A confined compiler reads only the folder of what it compiles.
        let source =
            extra.source.map(|path| empty.scratch().join(path.file_name().unwrap_or_default()));
        extra.source.zip(source.as_ref()).map(|(from, to)| std::fs::copy(from, to)).transpose()?;
        Ok(self
            .compiler
            .compile(&empty, "main", Extra { source: source.as_deref(), ..extra })?
            .is_success())
    }

    fn empty_source(&self) -> Result<Source> {
        let (language, conditions) = (self.source.language, &self.compiler.conditions);
        let text = language.empty_program().replace("CLASS", conditions.java_class());
        Source::copy(&self.source.name, text.into(), language, conditions)
    }

    /// The compiler's command, as the user could type it.
    pub fn line(&self) -> String {
        self.compiler.line(&self.source)
    }

    pub fn newer_standard(&self) -> Option<NewerStandard> {
        let usual = self.compiler.conditions.toolchain(self.source.language).standard?;
        let needed = self.compiler.toolchain.standard?;
        (needed != usual && self.program.is_ok()).then_some(NewerStandard { needed, usual })
    }

    /// The compiler's warnings on the user's lines.
    pub fn warnings(&self) -> Vec<Warning> {
        messages::warnings(&self.messages, &self.source)
    }

    /// Another build of the same source under that `name`, with its warnings, if it compiles with
    /// what is `extra`.
    pub fn variant(&self, name: &str, extra: Extra) -> Result<Option<(Program, Vec<Warning>)>> {
        let run = self.compiler.compile(&self.source, name, extra)?;
        let program =
            Program { limits_address_space: false, ..self.compiler.program(&self.source, name) };
        Ok(run.is_success().then(|| (program, messages::warnings(&run.stderr, &self.source))))
    }

    /// Looks at the compiler's `run` and at the source, as the judge would.
    fn review(&self, run: &Run, resources: Resources) -> Result<Option<Rejection>> {
        let (source, judge, class) =
            (&self.source, self.compiler.conditions.judge, self.compiler.conditions.java_class());
        let limits @ Limits { time, mebibytes, .. } = self.compiler.judges_limits();
        Ok(match run.ending {
            _ if run.usage.is_too_large(limits) => Some(Rejection::CompilerMemory { mebibytes }),
            _ if run.usage.is_too_slow(limits) => {
                Some(Rejection::CompilerTime { seconds: time.as_secs() })
            }
            Ending::Failure(_) => {
                process::check_for_room(ROOM_BYTES).with_context(|| failed_to(Action::Compile))?;
                resources.check(limits)?;
                self.check_the_tools()?;
                if self.compiler.is_clang {
                    let message = messages::first_error(&self.messages, source)
                        .or_else(|| lines(&self.messages).next());
                    bail!(Error::ClangRefuses(message.unwrap_or_default()));
                }
                Some(messages::rejection(&self.messages, source, class))
            }
            Ending::Success if source.language == Language::Java => {
                let has_class = source.scratch().join(class).with_extension("class").exists();
                (!has_class).then_some(Rejection::ClassName(class))
            }
            Ending::Success if source.language.is_c_like() && judge.refuses_optimize => {
                let file = shown(&source.name);
                self.line_with_optimize()?.map(|line| Rejection::Optimize {
                    judge: judge.name,
                    file,
                    line,
                })
            }
            Ending::Success => None,
            _ => Some(Rejection::CompilerStuck),
        })
    }

    fn line_with_optimize(&self) -> Result<Option<usize>> {
        if !String::from_utf8_lossy(&self.source.text).contains("optimize") {
            return Ok(None);
        }
        let preprocessed = self.compiler.preprocess(&self.source)?;
        Ok(optimize::first_use(&String::from_utf8_lossy(&preprocessed), &shown(&self.source.copy)))
    }
}

/// C++ that fails in the judge's usual standard is tried in the next one and in the newest, side by
/// side. If all fail, the result is from the first that has the fewest errors. If the user
/// `is_watching`, the first error is told at once.
fn compile_in_some_standard(
    source: &Source,
    usual: &Compiler,
    is_watching: bool,
) -> Result<(Compiler, Run)> {
    let compile =
        |compiler: &Compiler| compiler.compile(source, &name_of(compiler), Extra::default());
    let (run, standards) = (compile(usual)?, usual.conditions.judge.newer_cpp_standards);
    if source.language != Language::Cpp
        || standards.is_empty()
        || !matches!(run.ending, Ending::Failure(_))
    {
        return Ok((usual.clone(), run));
    }
    if let (true, Some(standard), Some(error)) =
        (is_watching, usual.toolchain.standard, messages::first_error(&run.stderr, source))
    {
        eprint(Notice::TryingNewerStandards { usual: standard, error });
    }
    let mut known =
        standards.iter().filter_map(|&standard| usual.with_standard(standard).transpose());
    let newer: Vec<Compiler> =
        [known.next(), known.next_back()].into_iter().flatten().collect::<Result<_>>()?;

    let is_built = |run: &Result<Run>| run.as_ref().is_ok_and(Run::is_success);
    let compile_or_end_the_rest = |index: usize| {
        let run = compile(&newer[index]);
        if is_built(&run) {
            newer[index + 1..].iter().for_each(|it| it.is_unwanted.store(true, Ordering::Relaxed));
        }
        run
    };
    let runs = workers::until(
        workers::count(),
        (0..newer.len()).collect(),
        compile_or_end_the_rest,
        is_built,
    )?;
    let mut best = (usual.clone(), run);
    for (compiler, run) in newer.into_iter().zip(runs) {
        let run = run?;
        let has_fewer_errors = matches!(run.ending, Ending::Failure(_))
            && messages::count_errors(&run.stderr) < messages::count_errors(&best.1.stderr);
        if run.is_success() || has_fewer_errors {
            best = (compiler, run);
        }
    }
    Ok(best)
}

/// The name of the judge's build. Each standard has its own, since two are built at once.
fn name_of(compiler: &Compiler) -> String {
    format!("main{}", compiler.toolchain.standard.unwrap_or_default())
}
