//! Makes the commands that build and run a source. They have the judge's options, adapted to this
//! system.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, bail};

use super::installation::Installation;
use super::precompiled::{self, Precompiled};
use super::{Conditions, Language, Source, gcc};
use crate::errors::{Action, Error, Notice, Package};
use crate::judges::{Judge, Toolchain};
use crate::process::{self, Limits, Program, Run, Sandbox};
use crate::streams::files::{failed_to, temporary_folder, write_with_folders};
use crate::streams::notify_once;
use crate::text::command_line;

/// For our own builds, and where a judge documents none.
const LIMITS: Limits = Limits::for_tool(60, 4096);
/// The most that macOS gives, and as much as a 32-bit program on Windows can afford.
const MOST_STACK_MEBIBYTES: u32 = 512;
/// MinGW misaligns the stack for this processor's instructions, and the other means nothing there.
const LINUX_ONLY: [&str; 2] = ["-march=native", "-fPIC"];

/// What a judge's GCC has and a local one may lack, by the path of each header in our folder.
const SUPPLIED: [(&str, &str); 2] = [
    ("missing/bits/stdc++.h", include_str!("supplied/bits/stdc++.h")),
    ("extended/stdio.h", include_str!("supplied/stdio.h")),
];

/// What a build has beside the judge's command.
#[derive(Clone, Copy, Default)]
pub struct Extra<'a> {
    /// They override the judge's.
    pub options: &'a [&'a str],
    /// Another file to link in.
    pub source: Option<&'a Path>,
}

/// What the builds of a class share.
pub struct ForAClass {
    /// If this system can confine a program.
    sandbox: Option<Sandbox>,
    precompiled: Arc<Precompiled>,
}

impl ForAClass {
    pub fn new(sandbox: Option<Sandbox>) -> Self {
        Self { sandbox, precompiled: Arc::default() }
    }
}

#[derive(Clone)]
pub struct Compiler {
    language: Language,
    /// The compiler's name, and the path that starts it.
    name: String,
    tool: PathBuf,
    /// Whether it goes by GCC's name and is clang, and so is not the judge's compiler.
    pub is_clang: bool,
    pub toolchain: Toolchain,
    pub conditions: Conditions,
    /// If it and its programs are confined, what they may read.
    readable: Option<Vec<PathBuf>>,
    precompiled: Option<Arc<Precompiled>>,
    /// Setting it ends this compiler's runs.
    pub is_unwanted: Arc<AtomicBool>,
}

impl Compiler {
    /// For C and C++ it takes clang only if there is no GCC. Fails if there is no compiler that works.
    pub fn find(
        source: &Source,
        conditions: &Conditions,
        class: Option<&ForAClass>,
    ) -> Result<Self> {
        let (language, names) = (source.language, tool_names(source.language));
        // PATH is searched for other versions only if the usual name gives no GCC.
        let versions = names.iter().filter(|_| language.is_c_like());
        let versions = versions.flat_map(|name| gcc::versions_of(name));
        let mut clang = None;
        for name in names.iter().map(|&it| it.to_owned()).chain(versions) {
            let Some(compiler) = Self::named(name, language, conditions, class)? else { continue };
            if !compiler.is_clang {
                return Ok(compiler);
            }
            clang.get_or_insert(compiler);
        }
        let Some(clang) = clang else {
            bail!(Error::NoCompiler {
                source: source.name.clone(),
                language: language.name(),
                tool: names[0],
                package: package(language)
            })
        };
        notify_once(Notice::Clang { tool: clang.name.clone(), package: package(language) });
        Ok(clang)
    }

    /// The compiler of that `name` on PATH, if it works.
    fn named(
        name: String,
        language: Language,
        conditions: &Conditions,
        class: Option<&ForAClass>,
    ) -> Result<Option<Self>> {
        let mut compiler = Self {
            language,
            tool: name.clone().into(),
            name,
            is_clang: false,
            toolchain: conditions.toolchain(language),
            conditions: conditions.clone(),
            readable: None,
            precompiled: class.map(|it| it.precompiled.clone()),
            is_unwanted: Arc::default(),
        };
        let Some(answer) = compiler.try_out()? else { return Ok(None) };
        compiler.is_clang = gcc::is_clang(&answer);
        if let Some(sandbox) = class.and_then(|it| it.sandbox.as_ref()) {
            let Installation { tool, prefixes } =
                Installation::of(language, &compiler.name, &answer);
            (compiler.tool, compiler.readable) = (tool, Some(sandbox.readable(prefixes)));
        }
        Ok(Some(compiler))
    }

    /// The same with another standard of C++, if it knows that.
    pub fn with_standard(&self, standard: u8) -> Result<Option<Self>> {
        let toolchain = Toolchain { standard: Some(standard), ..self.toolchain };
        let other = Self { toolchain, is_unwanted: Arc::default(), ..self.clone() };
        Ok(other.try_out()?.map(|_| other))
    }

    /// The command that compiles `source`, as the user could type it.
    pub fn line(&self, source: &Source) -> String {
        command_line(
            [self.name.clone().into()].into_iter().chain(self.command(source, &source.name).args),
        )
    }

    /// The time and memory that the judge gives its compiler.
    pub fn judges_limits(&self) -> Limits {
        let Judge { compile_seconds, compile_mebibytes, .. } = self.conditions.judge;
        let seconds = compile_seconds.unwrap_or(LIMITS.time.as_secs());
        Limits::for_tool(seconds, compile_mebibytes.unwrap_or(LIMITS.mebibytes))
    }

    /// Compiles `source` into a program of that `name`. With nothing `extra`, that is the judge's
    /// build and has its limits.
    pub fn compile(&self, source: &Source, name: &str, extra: Extra) -> Result<Run> {
        let command = self.command(source, &source.copy).args(extra.options).args(extra.source);
        let command = match self.language {
            Language::Java => command.args(["-J-Duser.language=en", "-J-XX:-UsePerfData"]),
            Language::Python => command,
            _ => command.args(["-o".into(), executable(source, name)]),
        };
        let limits = if extra.options.is_empty() { self.judges_limits() } else { LIMITS };
        if let Some(folder) = self.precompiled_for(source, extra.options) {
            let readable =
                self.readable.as_ref().map(|paths| [paths, &[folder.clone()][..]].concat());
            let with_it = command.clone().args(["-I".into(), folder]);
            let run = Self { readable, ..self.clone() }.run(with_it, source.scratch(), limits)?;
            // A failure counts only if the judge's own way fails too.
            if run.is_success() {
                return Ok(run);
            }
        }
        self.run(command, source.scratch(), limits)
    }

    /// The folder of the precompiled header for these `options`, if the `source` can use one.
    fn precompiled_for(&self, source: &Source, options: &[&str]) -> Option<PathBuf> {
        let can_use_it = self.language == Language::Cpp
            && precompiled::starts_with_it(&String::from_utf8_lossy(&source.text));
        let command = self.command(source, "all.h".as_ref()).args(options);
        self.precompiled.as_ref().filter(|_| can_use_it)?.folder(&command.args, |folder| {
            let output = folder.join(format!("{}.gch", precompiled::HEADER));
            fs::create_dir(output.with_file_name(""))?;
            fs::write(folder.join("all.h"), format!("#include <{}>\n", precompiled::HEADER))?;
            Ok(self
                .run(command.clone().args(["-c", "-o"]).args([output]), folder, LIMITS)?
                .is_success())
        })
    }

    /// A C or C++ source with its headers included and its macros expanded.
    pub fn preprocess(&self, source: &Source) -> Result<Vec<u8>> {
        let output = source.scratch().join("preprocessed");
        let command = self.command(source, &source.copy).args(["-E", "-o"]).args([&output]);
        self.run(command, source.scratch(), LIMITS)?;
        fs::read(output).with_context(|| failed_to(Action::Compile))
    }

    /// The command that runs what was compiled under that `name`.
    pub fn program(&self, source: &Source, name: &str) -> Program {
        let scratch = source.scratch();
        let program = match self.language {
            Language::Java => Program::new(self.tool.with_file_name("java"))
                .args(self.java_memory())
                .args(self.toolchain.options)
                .args([Path::new("-cp"), scratch, Path::new(self.conditions.java_class())]),
            Language::Python => {
                Program::new(&self.tool).args(["-E", "-B"]).args([scratch.join(&source.copy)])
            }
            _ => Program::new(executable(source, name)),
        };
        let limits_address_space = self.toolchain.limits_address_space;
        let readable = self.readable.as_ref().map(|paths| [paths, &[scratch.into()][..]].concat());
        let program = Program { limits_address_space, readable, ..program };
        in_environment_of(&self.conditions.judge, program)
    }

    /// If it starts and takes our options, what it answers. See [`Installation::of`] and
    /// [`gcc::is_clang`].
    fn try_out(&self) -> Result<Option<String>> {
        let trial = Program::new(&self.tool);
        let trial = match self.language {
            Language::Cpp => trial.args(self.standard_option()).args(["-E", "-dM", "-xc++", "-"]),
            Language::C => trial.args(["-E", "-dM", "-xc", "-"]),
            Language::Java => trial.args(["-J-XX:-UsePerfData", "-version"]),
            Language::Python => {
                trial.args(["-I", "-c", "import os, sys; print(os.path.realpath(sys.executable))"])
            }
            Language::Rust => trial.args(self.toolchain.options).args(["--print", "sysroot"]),
        };
        let run = process::run_tool(&with_temporary_files_in(&temporary_folder(), trial), LIMITS)?
            .filter(Run::is_success);
        Ok(run.map(|run| String::from_utf8_lossy(run.stdout.trim_ascii_end()).into_owned()))
    }

    /// The judge's command for a source that is called `file`.
    fn command(&self, source: &Source, file: &Path) -> Program {
        let options = self.toolchain.options.iter();
        let options = options.filter(|it| cfg!(target_os = "linux") || !LINUX_ONLY.contains(it));
        let command = Program::new(&self.tool);
        match self.language {
            Language::Cpp | Language::C => command
                .args(self.standard_option())
                .args(self.toolchain.optimisation.map(|level| format!("-O{level}")))
                .args(options)
                .args(self.gcc_options())
                .args([file, Path::new("-lm")]),
            Language::Rust => command.args(options).args(self.rust_options()).args([file]),
            Language::Java => {
                // Any bytes are Latin-1, so comments in GBK pass.
                let is_utf8 = str::from_utf8(&source.text).is_ok();
                command
                    .args(["-encoding", if is_utf8 { "UTF-8" } else { "ISO-8859-1" }])
                    .args([file])
            }
            Language::Python => command.args(["-E", "-m", "py_compile"]).args([file]),
        }
    }

    /// Runs it in the `scratch` folder, with its temporary files there too, and the headers that we supply.
    fn run(&self, mut command: Program, scratch: &Path, limits: Limits) -> Result<Run> {
        if self.language.is_c_like() {
            // The compiler looks in this folder last, and so only for what it lacks.
            command = command.args(["-idirafter".into(), scratch.join("missing")]);
            if !cfg!(target_os = "linux") {
                command = command.args(["-isystem".into(), scratch.join("extended")]);
            }
            for (name, text) in SUPPLIED.iter().filter(|(name, _)| !scratch.join(name).exists()) {
                write_with_folders(&scratch.join(name), text.as_bytes())
                    .with_context(|| failed_to(Action::Compile))?;
            }
        }
        let command = with_temporary_files_in(scratch, command);
        let (readable, is_unwanted) = (self.readable.clone(), self.is_unwanted.clone());
        let command = Program { readable, is_unwanted, ..command.in_folder(scratch) };
        process::run_tool(&command, limits)?
            .with_context(|| Error::CannotStart(self.name.clone().into()))
    }

    fn standard_option(&self) -> Option<String> {
        let language = if self.language == Language::Cpp { "c++" } else { "c" };
        self.toolchain.standard.map(|year| format!("-std={language}{year:02}"))
    }

    fn gcc_options(&self) -> Vec<String> {
        // Without the first, a program may load another compiler's DLLs. The second gives `M_PI`.
        let mingw = ["-static", "-D_USE_MATH_DEFINES"].into_iter().filter(|_| cfg!(windows));
        mingw.map(String::from).chain(self.stack_option()).collect()
    }

    fn rust_options(&self) -> Option<String> {
        let option = match cfg!(target_env = "msvc") {
            true => format!("/STACK:{}", self.stack_bytes()),
            false => self.stack_option()?,
        };
        Some(format!("-Clink-arg={option}"))
    }

    /// Linux sets the stack at each run, and the other systems when linking.
    fn stack_option(&self) -> Option<String> {
        if cfg!(windows) {
            Some(format!("-Wl,--stack={}", self.stack_bytes()))
        } else {
            cfg!(target_os = "macos").then(|| format!("-Wl,-stack_size,{:#x}", self.stack_bytes()))
        }
    }

    fn stack_bytes(&self) -> u32 {
        self.conditions.limits.mebibytes.min(MOST_STACK_MEBIBYTES) << 20
    }

    /// The JVM itself takes up to 64 MiB, and its heap may have the rest. With a small young
    /// generation, garbage is collected long before it nears the limit.
    fn java_memory(&self) -> [String; 5] {
        let all = self.conditions.limits_for(Language::Java).mebibytes.max(64);
        [
            "-XX:+UseSerialGC".to_owned(),
            "-XX:-UsePerfData".to_owned(),
            format!("-Xmx{}m", all - (all * 5 / 8).min(64)),
            format!("-Xms{}m", (all / 8).min(128)),
            format!("-Xmn{}m", (all / 16).min(64)),
        ]
    }
}

fn with_temporary_files_in(folder: &Path, tool: Program) -> Program {
    ["TMPDIR", "TMP", "TEMP"].into_iter().fold(tool, |tool, variable| tool.env(variable, folder))
}

fn executable(source: &Source, name: &str) -> PathBuf {
    source.scratch().join(format!("{name}{EXE_SUFFIX}"))
}

pub fn in_environment_of(judge: &Judge, program: Program) -> Program {
    judge.environment.iter().fold(program, |program, (name, value)| program.env(name, value))
}

/// The names that a compiler may have.
fn tool_names(language: Language) -> &'static [&'static str] {
    match language {
        Language::Cpp => &["g++"],
        Language::C => &["gcc"],
        Language::Java => &["javac"],
        Language::Python if cfg!(windows) => &["python", "py", "python3"],
        Language::Python => &["python3", "python"],
        Language::Rust => &["rustc"],
    }
}

fn package(language: Language) -> Package {
    match language {
        Language::Cpp | Language::C if cfg!(windows) => Package::MinGw,
        Language::Cpp | Language::C if cfg!(target_os = "macos") => Package::Homebrew,
        Language::Cpp | Language::C => Package::Gcc,
        Language::Java => Package::Jdk,
        Language::Python => Package::Python,
        Language::Rust => Package::Rust,
    }
}
