//! A source that a judge has been asked to build, and what came of that.

use std::ffi::OsString;

use anyhow::{Context, Result, ensure};

use super::compiler::Compiler;
use super::preprocessed::Preprocessed;
use super::{Conditions, Language, Source, messages};
use crate::process::{self, Ending, Limits, Program, Resources, Run, Sandbox};
use crate::streams::files::not_in_temporary_folder;
use crate::text::{indented, lines};

/// More than a compiler writes for a contest's program.
const ROOM_BYTES: usize = 8 << 20;

pub struct Built {
    pub source: Source,
    compiler: Compiler,
    /// What the compiler printed.
    messages: Vec<u8>,
    /// Or else why the judge would refuse the source, in indented lines.
    pub program: Result<Program, String>,
    /// What the user must do for a judge to get this same program, a line each.
    pub notes: Vec<String>,
}

impl Built {
    /// Fails if this machine cannot build the language, or on Ctrl-C. In a `sandbox`, the compiler
    /// and all that it builds are confined.
    pub fn new(source: Source, conditions: &Conditions, sandbox: Option<&Sandbox>) -> Result<Self> {
        let compiler = Compiler::find(&source, conditions, sandbox)?;
        let program = Ok(compiler.program(&source, "main"));
        let mut built = Self { source, compiler, messages: Vec::new(), program, notes: Vec::new() };
        if let Some(objection) = built.build()? {
            built.program = Err(objection);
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
        ensure!(
            run.is_success(),
            "not even an empty program in {} can be built and run here: {}",
            empty.language.name(),
            lines(&[run.stderr, run.stdout].concat()).next().unwrap_or_default()
        );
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

    /// The compiler's warnings on the user's lines, for a report.
    pub fn warnings(&self) -> String {
        messages::warnings(&self.messages, &self.source)
    }

    /// Another build of the same source under that `name`, if it compiles with the `extra` options.
    pub fn variant(&self, name: &str, extra: &[OsString]) -> Result<Option<Program>> {
        let run = self.compiler.compile(&self.source, name, extra)?;
        let program = self.compiler.program(&self.source, name);
        Ok(run.is_success().then_some(Program { limits_address_space: false, ..program }))
    }

    /// Compiles the source, and looks at it as the judge would. Returns its objection, if any.
    fn build(&mut self) -> Result<Option<String>> {
        let (source, judge) = (&self.source, self.compiler.conditions.judge);
        let (name, length) = (judge.name, source.text.len());
        let refusal = |line: String| Ok(Some(indented([line])));
        if let Some(most) = judge.longest_source.filter(|&most| length > most) {
            return refusal(format!(
                "error: it has {length} bytes, and {name} takes at most {most}"
            ));
        }

        let resources = Resources::before_a_run();
        let (compiler, run) = compile_in_some_standard(source, &self.compiler)?;
        (self.compiler, self.messages) = (compiler, [&run.stdout[..], &run.stderr].concat());
        let limits @ Limits { time, mebibytes, .. } = self.compiler.judges_limits();
        if run.usage.is_too_large(limits) {
            return refusal(format!("error: the compiler needs more than {mebibytes} MiB"));
        }
        match run.ending {
            _ if run.usage.is_too_slow(limits) => {
                return refusal(format!(
                    "error: the compiler needs more than {} s",
                    time.as_secs()
                ));
            }
            Ending::Success => {}
            Ending::Failure(_) => {
                process::check_for_room(ROOM_BYTES)
                    .with_context(|| not_in_temporary_folder("compile"))?;
                resources.check(limits)?;
                self.check_the_tools()?;
                return Ok(Some(messages::errors(&self.messages, source)));
            }
            _ => return refusal("error: the compiler hangs, or writes without end".to_owned()),
        }

        let class = source.scratch().join(source.copy.with_extension("class"));
        if source.language == Language::Java && !class.exists() {
            return refusal(format!("error: {}", messages::class_rule(source)));
        }
        if source.language.is_c_like() && judge.refuses_optimize {
            let text = self.compiler.preprocess(source)?;
            if let Some((file, line)) = Preprocessed::read(&text).optimize() {
                return refusal(format!(
                    "{}:{line}: error: {name}'s compiler refuses #pragma GCC optimize and the \
                     attribute optimize",
                    source.renamed(file)
                ));
            }
        }
        if let (Language::Cpp, Some(ours), Some(usual)) =
            (source.language, self.compiler.toolchain.standard, judge.cpp.standard)
            && ours != usual
        {
            let note =
                format!("choose C++{ours} when you submit it: it does not compile as C++{usual}");
            self.notes.push(note);
        }
        Ok(None)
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
