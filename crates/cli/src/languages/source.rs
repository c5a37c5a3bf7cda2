//! A source file, built in a temporary folder.
//!
//! The compiler runs in the source's own folder and is given its bare name. So it finds the headers
//! there, its messages have the user's name for the file, and it never has to spell a path that
//! the system's code page cannot.

use std::env::consts::EXE_SUFFIX;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use tempfile::TempDir;

use super::Language;
use crate::runner::{CannotStart, Ending, Limits, Program, Runner};
use crate::streams::files::not_in_temporary_folder;
use crate::text::shell::command_line;
use crate::text::shown;

const COMPILER_LIMITS: Limits = Limits { time: Duration::from_secs(60), mebibytes: 4096 };
/// The most that macOS gives, and as much as a 32-bit program on Windows can afford.
const MOST_STACK_MEBIBYTES: u32 = 512;
/// What a compiler says if it cannot write its output, which is no fault of the source.
const NO_ROOM: [&str; 5] = [
    "No space left on device",
    "not enough space on the disk",
    "Disk quota exceeded",
    "File size limit exceeded",
    "File too large",
];

pub struct Source {
    pub language: &'static Language,
    /// The folder that it is in, and its name there.
    pub home: PathBuf,
    pub name: OsString,
    pub text: Vec<u8>,
    /// Where it is built.
    folder: TempDir,
    /// The name of the copy in `folder` that is compiled in its place, if one is.
    copy: Option<OsString>,
    mebibytes: u32,
}

/// One run of a compiler.
pub struct Compilation {
    pub compiler: &'static str,
    /// As the user could type it.
    pub line: String,
    pub messages: Vec<u8>,
    /// `None` if it failed.
    pub program: Option<Program>,
}

/// A source, and the compilation that counts.
pub struct Built {
    pub source: Source,
    pub compilation: Compilation,
}

impl Source {
    pub fn open(path: &Path, language: &'static Language, limits: Limits) -> Result<Self> {
        let text = fs::read(path).with_context(|| format!("cannot read {}", shown(path)))?;
        ensure!(
            !matches!(text[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]),
            "{} is saved as UTF-16, which no judge compiles: save it as UTF-8",
            shown(path)
        );
        let name = path.file_name().unwrap_or_default().to_owned();
        let home = std::path::absolute(path)?.with_file_name("");
        let folder = tempfile::tempdir().with_context(cannot_compile)?;
        fs::create_dir(folder.path().join("run")).with_context(cannot_compile)?;

        // The other compilers demand UTF-8, and what is not, as GBK, is in comments as a rule.
        let is_refused = !language.is_c_like && str::from_utf8(&text).is_err();
        let copy = language.copy.map(OsString::from).or(is_refused.then(|| name.clone()));
        if let Some(copy) = &copy {
            let bytes = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text).iter();
            let bytes = bytes.map(|&byte| if is_refused && byte > 127 { b'_' } else { byte });
            fs::write(folder.path().join(copy), bytes.collect_vec())
                .with_context(cannot_compile)?;
        }
        Ok(Self { language, home, name, text, folder, copy, mebibytes: limits.mebibytes })
    }

    /// Compiles it as a judge would. Fails if there is no compiler or no room, or on Ctrl-C.
    pub fn build(self, runner: &mut Runner) -> Result<Built> {
        let newest = self.find_compiler(runner)?;
        let mut compilation = self.compile(runner, newest, "main", &[])?;
        if compilation.program.is_none()
            && let Some(older) = self.language.older.filter(|&older| older != newest)
        {
            // If both fail, the one with fewer errors is the one that it was written for.
            let errors =
                |it: &Compilation| String::from_utf8_lossy(&it.messages).matches("error").count();
            let second = self.compile(runner, older, "main", &[])?;
            if second.program.is_some() || errors(&second) < errors(&compilation) {
                compilation = second;
            }
        }
        Ok(Built { source: self, compilation })
    }

    /// Compiles it into a program of that `name`. The `extra` arguments override the usual ones.
    pub fn compile(
        &self,
        runner: &mut Runner,
        compiler: &'static str,
        name: &str,
        extra: &[OsString],
    ) -> Result<Compilation> {
        let Language { options, system, output, run, .. } = self.language;
        let words = |template: &str| self.fill(template, compiler, name);
        let line = words(&format!("{compiler} {system} {options}"));
        let place = if self.copy.is_some() { self.folder.path() } else { &self.home };
        let command = self.program([&line[..], extra, &words(output)].concat(), place);
        let outcome = runner.run(&command, "", COMPILER_LIMITS)?;

        let mut messages = [outcome.stdout, outcome.stderr].concat();
        let text = String::from_utf8_lossy(&messages);
        if let (Ending::Failure(_), Some(cause)) =
            (&outcome.ending, NO_ROOM.iter().find(|cause| text.contains(*cause)))
        {
            bail!("{}: {cause}", cannot_compile());
        }
        let complaint = match outcome.ending {
            Ending::Success if run.ends_with(" Main") && !self.path("Main.class").exists() => {
                Some("error: the class must be called Main, and be in no package")
            }
            Ending::Success => None,
            Ending::Failure(_) => Some(""),
            _ => Some("error: the compiler ran out of time or memory"),
        };
        messages.extend(complaint.unwrap_or_default().bytes());
        let program = complaint.is_none().then(|| self.program(words(run), &self.working_folder()));
        Ok(Compilation { compiler, line: command_line(line), messages, program })
    }

    /// A path in the temporary folder.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Where the program runs, so that it cannot overwrite the user's files by a bare name.
    pub fn working_folder(&self) -> PathBuf {
        self.path("run")
    }

    /// A line of the compiler's or the program's, with the user's name in place of the copy's.
    pub fn renamed(&self, line: &str) -> String {
        let Some(copy) = &self.copy else { return line.to_owned() };
        let [whole, copy, name] =
            [self.path(copy).as_os_str(), copy, &self.name].map(|it| shown(it.as_ref()));
        line.replace(&whole, &copy).replace(&copy, &name)
    }

    fn find_compiler(&self, runner: &mut Runner) -> Result<&'static str> {
        let Language { name, compilers, probe, package, .. } = self.language;
        for compiler in *compilers {
            let words = format!("{compiler} {probe}").split(' ').map(OsString::from).collect();
            match runner.run(&self.program(words, &self.home), "", COMPILER_LIMITS) {
                Ok(run) if matches!(run.ending, Ending::Success) => return Ok(compiler),
                Err(error) if !error.is::<CannotStart>() => return Err(error),
                _ => {}
            }
        }
        let tool = compilers[0].split(' ').next().unwrap_or_default();
        bail!(
            "{} is {name}, but there is no working {tool} on PATH: install {package}",
            shown(self.name.as_ref())
        )
    }

    fn fill(&self, template: &str, compiler: &str, name: &str) -> Vec<OsString> {
        // The JVM itself takes up to 64 MiB. Its heap and stack share the rest as they need it.
        let java = self.mebibytes.max(64);
        let source = self.copy.as_ref().unwrap_or(&self.name);
        let is_like_an_option = matches!(source.as_encoded_bytes(), [b'-' | b'@', ..]);
        let values: [(&str, OsString); 10] = [
            ("{compiler}", compiler.into()),
            ("{source}", Path::new(if is_like_an_option { "." } else { "" }).join(source).into()),
            ("{copy}", self.path(source).into()),
            ("{folder}", self.folder.path().into()),
            ("{program}", self.path(format!("{name}{EXE_SUFFIX}")).into()),
            ("{stack}", self.stack().into()),
            ("{heap}", format!("{}m", java - (java * 5 / 8).min(64)).into()),
            ("{start}", format!("{}m", (java / 8).min(128)).into()),
            ("{young}", format!("{}m", (java / 16).min(64)).into()),
            ("{thread}", format!("{}m", (java / 3).min(MOST_STACK_MEBIBYTES)).into()),
        ];
        let filled = template.split_whitespace().map(|word| {
            let found =
                values.iter().find_map(|(key, value)| Some((word.strip_suffix(key)?, value)));
            found.map_or_else(
                || word.into(),
                |(start, value)| OsString::from_iter([OsStr::new(start), value]),
            )
        });
        filled.collect()
    }

    /// In bytes. The linker on macOS reads it as hexadecimal.
    fn stack(&self) -> String {
        let bytes = self.mebibytes.min(MOST_STACK_MEBIBYTES) << 20;
        if cfg!(windows) { bytes.to_string() } else { format!("{bytes:#x}") }
    }

    /// A command with the environment that Luogu gives, and with messages in English.
    pub fn program(&self, mut words: Vec<OsString>, folder: &Path) -> Program {
        let mut environment = vec![("ONLINE_JUDGE", "luogu".into()), ("LANGUAGE", "en".into())];
        // Python finds the modules beside its source, though it runs a copy.
        if folder == self.working_folder() {
            environment.push(("PYTHONPATH", self.home.clone().into()));
        }
        let environment = environment.into_iter().map(|(key, value)| (key.into(), value)).collect();
        Program { path: words.remove(0).into(), args: words, folder: folder.into(), environment }
    }
}

fn cannot_compile() -> String {
    not_in_temporary_folder("compile")
}
