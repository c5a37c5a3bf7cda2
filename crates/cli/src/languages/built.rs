//! A source that a judge has been asked to build, and what came of that.

use std::ffi::OsString;

use anyhow::{Context, Result, ensure};

use super::compiler::Compiler;
use super::{Conditions, Language, Rejection, Source, Warning, messages, optimize};
use crate::errors::{Action, Error};
use crate::process::{self, Ending, Limits, Program, Resources, Run, Sandbox};
use crate::streams::files::failed_to;
use crate::text::{lines, shown};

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
    /// Fails if this machine cannot build the language, or on Ctrl-C. In a `sandbox`, the compiler
    /// and all that it builds are confined.
    pub fn new(source: Source, conditions: &Conditions, sandbox: Option<&Sandbox>) -> Result<Self> {
        let compiler = Compiler::find(&source, conditions, sandbox)?;
        let program = Ok(compiler.program(&source, "main"));
        let mut built = Self { source, compiler, messages: Vec::new(), program };
        if let Some(rejection) = built.build()? {
            built.program = Err(rejection);
        }
        Ok(built)
    }

    /// Fails unless an empty program can be built and run as this one is. If it cannot, this one's
    /// failure says nothing of its source.
    pub fn check_the_tools(&self) -> Result<()> {
        let (empty, compiler) = (self.empty_source()?, &self.compiler);
        let mut run = compiler.compile(&empty, "main", &[])?;
        if run.is_success() {
            let program =
                Program { limits_address_space: false, ..compiler.program(&empty, "main") };
            run = process::run(&program, "", compiler.judges_limits())?;
        }
        let message = lines(&[&run.stderr[..], &run.stdout].concat()).next().unwrap_or_default();
        ensure!(run.is_success(), Error::BrokenTools { language: empty.language.name(), message });
        Ok(())
    }

    /// Whether the compiler builds an empty program with the `extra` options.
    pub fn takes(&self, extra: &[OsString]) -> Result<bool> {
        Ok(self.compiler.compile(&self.empty_source()?, "main", extra)?.is_success())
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
    /// the `extra` options.
    pub fn variant(
        &self,
        name: &str,
        extra: &[OsString],
    ) -> Result<Option<(Program, Vec<Warning>)>> {
        let run = self.compiler.compile(&self.source, name, extra)?;
        let program =
            Program { limits_address_space: false, ..self.compiler.program(&self.source, name) };
        Ok(run.is_success().then(|| (program, messages::warnings(&run.stderr, &self.source))))
    }

    /// Compiles the source, and looks at it as the judge would.
    fn build(&mut self) -> Result<Option<Rejection>> {
        let (source, judge) = (&self.source, self.compiler.conditions.judge);
        let (class, bytes) = (self.compiler.conditions.java_class(), source.text.len());
        if let Some(most) = judge.longest_source.filter(|&most| bytes > most) {
            return Ok(Some(Rejection::TooLong { judge: judge.name, bytes, most }));
        }

        let resources = Resources::before_a_run();
        let (compiler, run) = compile_in_some_standard(source, &self.compiler)?;
        (self.compiler, self.messages) = (compiler, [&run.stdout[..], &run.stderr].concat());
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

/// C++ that fails in the judge's usual standard gets the first newer one that takes it. If none
/// does, the result is from the first that has the fewest errors.
fn compile_in_some_standard(source: &Source, usual: &Compiler) -> Result<(Compiler, Run)> {
    let mut best = (usual.clone(), usual.compile(source, "main", &[])?);
    if source.language != Language::Cpp || !matches!(best.1.ending, Ending::Failure(_)) {
        return Ok(best);
    }
    for &standard in usual.conditions.judge.newer_cpp_standards {
        let Some(compiler) = usual.with_standard(standard)? else { continue };
        let run = compiler.compile(source, "main", &[])?;
        match run.ending {
            Ending::Success => return Ok((compiler, run)),
            Ending::Failure(_) => {
                if messages::count_errors(&run.stderr) < messages::count_errors(&best.1.stderr) {
                    best = (compiler, run);
                }
            }
            _ => break,
        }
    }
    Ok(best)
}
