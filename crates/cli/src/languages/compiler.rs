//! The commands that build and run a source: a judge's options, fitted to this system.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::{Language, Source};
use crate::judges::{Judge, Toolchain};
use crate::process::{self, Limits, Program, Run};
use crate::streams::files::{not_in_temporary_folder, write_with_folders};
use crate::text::shell::command_line;
use crate::text::shown;

const LIMITS: Limits = Limits { time: Duration::from_secs(60), mebibytes: 4096 };
/// The most that macOS gives, and as much as a 32-bit program on Windows can afford.
const MOST_STACK_MEBIBYTES: u32 = 512;
/// MinGW misaligns the stack for this processor's instructions, and the other means nothing there.
const LINUX_ONLY: [&str; 2] = ["-march=native", "-fPIC"];

/// What a judge's GCC has and a local one may lack, by the path of each header in our folder.
const SUPPLIED: [(&str, &str); 2] = [
    ("missing/bits/stdc++.h", include_str!("supplied/stdc++.h")),
    ("extended/stdio.h", include_str!("supplied/stdio.h")),
];

#[derive(Clone)]
pub struct Compiler {
    language: Language,
    tool: &'static str,
    /// It counts for C++ alone.
    pub standard: u8,
    judge: &'static Judge,
    /// The memory limit, which sizes a stack or a heap.
    mebibytes: u32,
    scratch: PathBuf,
}

impl Compiler {
    /// Fails if there is none that works.
    pub fn find(source: &Source, judge: &'static Judge, mebibytes: u32) -> Result<Self> {
        let (language, scratch) = (source.language, source.scratch().to_owned());
        for (name, text) in SUPPLIED {
            write_with_folders(&scratch.join(name), text.as_bytes())
                .with_context(|| not_in_temporary_folder("compile"))?;
        }
        let (tools, package) = tools_and_package(language);
        let standard = judge.cpp_standard;
        for tool in tools {
            let scratch = scratch.clone();
            let compiler = Self { language, tool, standard, judge, mebibytes, scratch };
            if compiler.works()? {
                return Ok(compiler);
            }
        }
        let (name, language, tool) = (shown(&source.name), language.name(), tools[0]);
        bail!("{name} is {language}, but there is no working {tool} on PATH: install {package}")
    }

    /// The same with another standard of C++, if it knows that.
    pub fn with_standard(&self, standard: u8) -> Result<Option<Self>> {
        let other = Self { standard, ..self.clone() };
        Ok(other.works()?.then_some(other))
    }

    /// The command that compiles `source`, as the user could type it.
    pub fn line(&self, source: &Source) -> String {
        let Program { path, args, .. } = self.command(source, &source.name);
        command_line([path.into()].into_iter().chain(args))
    }

    /// Compiles `source` into a program of that `name`. The `extra` options override the judge's.
    pub fn compile(&self, source: &Source, name: &str, extra: &[OsString]) -> Result<Run> {
        let command = self.command(source, &source.copy).args(extra);
        let command = match self.language {
            Language::Java => command.args(["-J-Duser.language=en", "-J-XX:-UsePerfData"]),
            Language::Python => command,
            _ => command.args(["-o".into(), self.executable(name)]),
        };
        self.run(command, source)
    }

    /// A C or C++ source with its headers included and its macros expanded.
    pub fn preprocess(&self, source: &Source) -> Result<Vec<u8>> {
        let output = self.scratch.join("preprocessed");
        let command = self.command(source, &source.copy).args(["-E", "-o"]).args([&output]);
        self.run(command, source)?;
        fs::read(output).with_context(|| not_in_temporary_folder("compile"))
    }

    /// The command that runs what was compiled under that `name`.
    pub fn program(&self, source: &Source, name: &str) -> Program {
        let program = match self.language {
            Language::Java => Program::new("java")
                .args(self.java_memory())
                .args(self.judge.java_options)
                .args([Path::new("-cp"), &source.folder, Path::new("Main")]),
            Language::Python => {
                Program::new(self.tool).args(["-E", "-B"]).args([source.folder.join(&source.copy)])
            }
            _ => Program::new(self.executable(name)),
        };
        let limits_address_space = self.toolchain().is_some_and(|it| it.limits_address_space);
        in_environment_of(self.judge, Program { limits_address_space, ..program })
    }

    /// Whether it starts, and takes our options.
    fn works(&self) -> Result<bool> {
        let check = Program::new(self.tool);
        let check = match self.language {
            Language::Cpp => check.args([&self.standard_option(), "-E", "-x", "c++", "-"]),
            Language::C => check.args(["-E", "-x", "c", "-"]),
            Language::Java => check.args(["-J-XX:-UsePerfData", "-version"]),
            Language::Python => check.args(["-I", "-c", "pass"]),
            Language::Rust => check.args(self.judge.rust.options).args(["--print", "sysroot"]),
        };
        Ok(self.start(check)?.is_some_and(|run| run.is_success()))
    }

    /// The judge's command for a source that is called `file`.
    fn command(&self, source: &Source, file: &Path) -> Program {
        let options = self.toolchain().map_or(&[][..], |it| it.options).iter();
        let options = options.filter(|it| cfg!(target_os = "linux") || !LINUX_ONLY.contains(it));
        let command = Program::new(self.tool);
        match self.language {
            Language::Cpp | Language::C => command
                .args((self.language == Language::Cpp).then(|| self.standard_option()))
                .args(options)
                .args(self.gcc_options())
                .args([file, Path::new("-lm")]),
            Language::Rust => command.args(options).args(self.rust_options()).args([file]),
            Language::Java => {
                // Any bytes are Latin-1, so comments in GBK pass.
                let is_utf8 = str::from_utf8(source.text()).is_ok();
                command
                    .args(["-encoding", if is_utf8 { "UTF-8" } else { "ISO-8859-1" }])
                    .args([file])
            }
            Language::Python => command.args(["-E", "-m", "py_compile"]).args([file]),
        }
    }

    /// Runs it beside the copy, with the headers that we supply.
    fn run(&self, mut command: Program, source: &Source) -> Result<Run> {
        if self.language.is_c_like() {
            // The compiler looks in this folder last, and so only for what it lacks.
            command = command.args(["-idirafter".into(), self.scratch.join("missing")]);
            if !cfg!(target_os = "linux") {
                command = command.args(["-isystem".into(), self.scratch.join("extended")]);
            }
        }
        self.start(command.in_folder(&source.folder))?
            .with_context(|| format!("cannot start {}", self.tool))
    }

    /// Runs it with its temporary files in our own folder, if it is installed.
    fn start(&self, mut command: Program) -> Result<Option<Run>> {
        for variable in ["TMPDIR", "TMP", "TEMP"] {
            command = command.env(variable, &self.scratch);
        }
        process::run_tool(&command, LIMITS)
    }

    fn toolchain(&self) -> Option<Toolchain> {
        match self.language {
            Language::Cpp => Some(self.judge.cpp),
            Language::C => Some(self.judge.c),
            Language::Rust => Some(self.judge.rust),
            Language::Java | Language::Python => None,
        }
    }

    fn executable(&self, name: &str) -> PathBuf {
        self.scratch.join(format!("{name}{EXE_SUFFIX}"))
    }

    fn standard_option(&self) -> String {
        format!("-std=c++{}", self.standard)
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
        self.mebibytes.min(MOST_STACK_MEBIBYTES) << 20
    }

    /// The JVM itself takes up to 64 MiB, and its heap may have the rest. With a small young
    /// generation, garbage is collected long before it nears the limit.
    fn java_memory(&self) -> [String; 5] {
        let all = self.mebibytes.max(64);
        [
            "-XX:+UseSerialGC".to_owned(),
            "-XX:-UsePerfData".to_owned(),
            format!("-Xmx{}m", all - (all * 5 / 8).min(64)),
            format!("-Xms{}m", (all / 8).min(128)),
            format!("-Xmn{}m", (all / 16).min(64)),
        ]
    }
}

pub fn in_environment_of(judge: &Judge, program: Program) -> Program {
    judge.environment.iter().fold(program, |program, (name, value)| program.env(name, value))
}

/// The names that a compiler may have, and what to install if it is missing.
fn tools_and_package(language: Language) -> (&'static [&'static str], &'static str) {
    let gcc = if cfg!(windows) {
        "MinGW-w64, and add its bin folder to PATH (Dev-C++ and Code::Blocks come with one)"
    } else if cfg!(target_os = "macos") {
        "Apple's tools: xcode-select --install"
    } else {
        "GCC, as with: sudo apt install g++"
    };
    let pythons: &[&str] =
        if cfg!(windows) { &["python", "py", "python3"] } else { &["python3", "python"] };
    match language {
        Language::Cpp => (&["g++"], gcc),
        Language::C => (&["gcc"], gcc),
        Language::Java => (&["javac"], "a JDK, and add its bin folder to PATH"),
        Language::Python => (pythons, "Python 3, and add it to PATH"),
        Language::Rust => (&["rustc"], "Rust, with rustup"),
    }
}
