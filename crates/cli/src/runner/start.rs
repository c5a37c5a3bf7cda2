//! Why a program cannot be started, and what to do about it.

use std::env;
use std::ffi::OsStr;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::anyhow;

use super::run::Program;
use crate::streams::files::head;
use crate::streams::tell;
use crate::text::shell::{command_line, word};
use crate::text::{excerpt, shown};

/// By a source file's extension, the command that compiles it.
const COMPILERS: [(&[&str], &str); 3] = [
    (&["cpp", "cc", "cxx", "c++"], "g++ -std=c++14 -O2"),
    (&["c"], "gcc -O2"),
    (&["rs"], "rustc -O --edition 2024"),
];
const INTERPRETERS: [(&str, &str); 4] = [
    ("py", if cfg!(windows) { "python" } else { "python3" }),
    ("sh", "sh"),
    ("java", "java"),
    ("js", "node"),
];

/// `code` is the system's reason, if it gave one.
pub fn diagnose(program: &Program, code: Option<i32>) -> anyhow::Error {
    let (path, error) =
        (&program.path, code.map_or(ErrorKind::NotFound.into(), io::Error::from_raw_os_error));
    let advice = if path.is_dir() {
        Some("it is a folder: name the program in it".to_owned())
    } else if path.exists() {
        about_a_file(path, error.kind())
    } else {
        about_a_missing_file(path)
    };
    anyhow!("cannot start {}: {}", shown(path), advice.unwrap_or_else(|| error.to_string()))
}

/// Looks for the mistakes that the system would not report, and that would pass for a verdict.
pub fn check(program: &Program) -> anyhow::Result<()> {
    let path = &program.path;
    // `env` does start, and then fails to find an interpreter whose name ends in CR.
    if !is_bare(path)
        && shebang(&head(path)).is_some_and(|line| {
            line.ends_with(b"\r") && line.trim_ascii().starts_with(b"/usr/bin/env")
        })
    {
        return Err(diagnose(program, None));
    }
    // A program called `test` would be taken for the system's program of that name.
    let folders = env::var_os("PATH").unwrap_or_default();
    if is_bare(path)
        && let Some(found) =
            env::split_paths(&folders).map(|it| it.join(path)).find(|it| it.is_file())
        && path.is_file()
        && path.canonicalize().ok() != found.canonicalize().ok()
    {
        let (found, local) = (shown(&found), local(path));
        tell(format_args!("warning: this runs {found}; for the one in this folder, write {local}"));
    }
    Ok(())
}

fn about_a_file(path: &Path, kind: ErrorKind) -> Option<String> {
    if let Some(remedy) = how_to_compile(path) {
        return Some(format!("it is source code. {remedy}"));
    }
    let (head, name) = (head(path), word(path.as_os_str()));
    let interpreter = INTERPRETERS.iter().find(|(extension, _)| has_extension(path, extension));
    Some(match (shebang(&head), interpreter) {
        (Some([.., b'\r']), _) => format!(
            "its lines end in CRLF, so its #! line names no program. Convert it to LF: \
             dos2unix {name}"
        ),
        (None, Some((_, interpreter))) => {
            format!("it is a script. Name its interpreter: -- {interpreter} {name}")
        }
        _ if is_bare(path) => in_this_folder(path),
        _ if cfg!(unix) && head.starts_with(b"MZ") => {
            "it is a Windows program: compile it again on this system".to_owned()
        }
        _ if cfg!(unix) && kind == ErrorKind::PermissionDenied => {
            format!("it is not executable. Give it the run bit: chmod +x {name}")
        }
        (Some(line), _) => format!(
            "the interpreter on its #! line cannot be run: install {}, or name another",
            excerpt(line.trim_ascii(), 80)
        ),
        _ if cfg!(unix) && !head.contains(&0) => {
            format!("it is text that does not start with #!. Name its interpreter: -- sh {name}")
        }
        _ => "it is not a program for this system: compile it again here".to_owned(),
    })
    .filter(|_| kind != ErrorKind::ExecutableFileBusy && kind != ErrorKind::OutOfMemory)
}

fn about_a_missing_file(path: &Path) -> Option<String> {
    let text = path.to_string_lossy();
    let built = path.with_extension(env::consts::EXE_EXTENSION);
    if cfg!(windows) && is_bare(path) && built.is_file() {
        return Some(in_this_folder(&built));
    }
    let extensions = COMPILERS.iter().flat_map(|(extensions, _)| *extensions);
    if let Some(source) = extensions.map(|it| path.with_extension(it)).find(|it| it.is_file()) {
        return Some(format!("there is no such file. {}", how_to_compile(&source)?));
    }
    Some(match text.split_whitespace().collect::<Vec<&str>>()[..] {
        [] => "the program's name is empty".to_owned(),
        ref words @ [first, _, ..] if is_bare(first.as_ref()) || Path::new(first).is_file() => {
            format!(
                "no shell is involved, so this is taken as one name. Leave out the quotes: -- {}",
                command_line(words)
            )
        }
        _ if is_bare(path) => "there is no such program on PATH or in this folder".to_owned(),
        _ => "there is no such file: check the path, and that it is compiled".to_owned(),
    })
}

/// What follows `#!` on the first line, where the system heeds that.
fn shebang(head: &[u8]) -> Option<&[u8]> {
    head.split(|&byte| byte == b'\n').next()?.strip_prefix(b"#!").filter(|_| cfg!(unix))
}

fn how_to_compile(source: &Path) -> Option<String> {
    let is_its = |extensions: &[&str]| extensions.iter().any(|it| has_extension(source, it));
    let (_, compiler) = COMPILERS.iter().find(|(extensions, _)| is_its(extensions))?;
    let built = local(&source.with_extension(env::consts::EXE_EXTENSION));
    Some(format!(
        "Compile it, and name the result:\n  {compiler} -o {built} {}\n  ... -- {built}",
        word(source.as_os_str())
    ))
}

fn in_this_folder(path: &Path) -> String {
    format!("a bare name is looked for on PATH. For the one in this folder, write {}", local(path))
}

/// The path as a command must spell it.
fn local(path: &Path) -> String {
    let path: PathBuf = if is_bare(path) { Path::new(".").join(path) } else { path.to_owned() };
    word(path.as_os_str())
}

fn is_bare(path: &Path) -> bool {
    path.parent() == Some(Path::new(""))
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found: &OsStr| found.eq_ignore_ascii_case(extension))
}
