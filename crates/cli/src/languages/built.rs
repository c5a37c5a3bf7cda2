//! A source that a judge has been asked to build, and what came of that.

use std::ffi::OsString;
use std::io::Write;

use anyhow::{Context, Result};

use super::compiler::Compiler;
use super::preprocessed::Preprocessed;
use super::{Language, Source, messages};
use crate::judges::Judge;
use crate::process::{Ending, Program, Run};
use crate::streams::files::not_in_temporary_folder;
use crate::text::indented;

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
    /// Fails if there is no compiler or no room, or on Ctrl-C.
    pub fn new(source: Source, judge: &'static Judge, mebibytes: u32) -> Result<Self> {
        let usual = Compiler::find(&source, judge, mebibytes)?;
        let (compiler, run) = compile_in_some_standard(&source, usual, judge)?;
        let messages = [&run.stdout[..], &run.stderr].concat();
        let program = match run.ending {
            Ending::Success => Ok(compiler.program(&source, "main")),
            Ending::Failure(_) => {
                check_for_room(&source)?;
                Err(messages::errors(&messages, &source))
            }
            _ => Err(indented(["the compiler ran out of time, memory or room for its messages"])),
        };
        let mut built = Self { source, compiler, messages, program, notes: Vec::new() };
        if built.program.is_ok()
            && let Some(objection) = built.review(judge)?
        {
            built.program = Err(indented([objection]));
        }
        Ok(built)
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

    /// Looks at a source that compiles here as the judge would. Returns its objection, if any.
    fn review(&mut self, judge: &Judge) -> Result<Option<String>> {
        let (source, name) = (&self.source, judge.name);
        let length = source.text().len();
        if let Some(most) = judge.longest_source.filter(|&most| length > most) {
            return Ok(Some(format!(
                "error: it has {length} bytes, and {name} takes at most {most}"
            )));
        }
        if source.language == Language::Java && !source.folder.join("Main.class").exists() {
            return Ok(Some(format!("error: {}", messages::MAIN_CLASS)));
        }
        if source.language.is_c_like() && (judge.refuses_optimize || source.has_headers()) {
            let text = self.compiler.preprocess(source)?;
            let preprocessed = Preprocessed::read(&text);
            if let Some((file, line)) = preprocessed.optimize().filter(|_| judge.refuses_optimize) {
                return Ok(Some(format!(
                    "{}:{line}: error: {name}'s compiler refuses #pragma GCC optimize and the \
                     attribute optimize",
                    source.renamed(file)
                )));
            }
            for header in preprocessed.files().filter_map(|file| source.header(file)) {
                self.notes
                    .push(format!("a judge gets one file: paste {header} into it to submit it"));
            }
        }
        let (ours, usual) = (self.compiler.standard, judge.cpp_standard);
        if ours != usual {
            self.notes.insert(
                0,
                format!("choose C++{ours} when you submit it: it does not compile as C++{usual}"),
            );
        }
        Ok(None)
    }
}

/// C++ that fails in the judge's usual standard gets the oldest one that takes it. If none does,
/// the result is from the first that has the fewest errors.
fn compile_in_some_standard(
    source: &Source,
    usual: Compiler,
    judge: &Judge,
) -> Result<(Compiler, Run)> {
    let run = usual.compile(source, "main", &[])?;
    if source.language != Language::Cpp || !matches!(run.ending, Ending::Failure(_)) {
        return Ok((usual, run));
    }
    let mut best = (usual.clone(), run);
    for &standard in judge.other_cpp_standards {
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

/// A compiler also fails on a full disk, which is no fault of the source.
fn check_for_room(source: &Source) -> Result<()> {
    tempfile::tempfile_in(source.scratch())
        .and_then(|mut file| file.write_all(&vec![0; ROOM_BYTES]))
        .with_context(|| not_in_temporary_folder("compile"))
}
