//! What can be told of a program before it runs: why it cannot start, and what may mislead.

use std::env;
use std::ffi::OsStr;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::anyhow;

use crate::languages::Language;
use crate::runner::{Limits, Program, Runner};
use crate::streams::files::head;
use crate::streams::tell;
use crate::text::shell::{command_line, word};
use crate::text::{excerpt, shown};

const INTERPRETERS: [(&str, &str); 2] = [("sh", "sh"), ("js", "node")];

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
        let (found, local) = (shown(&found), word(local(path).as_os_str()));
        tell(format_args!("warning: this runs {found}; for the one in this folder, write {local}"));
    }
    if path.file_stem() == Some("java".as_ref()) {
        for argument in program.args.iter().map(Path::new) {
            if has_extension(argument, "java") {
                let advice = format!(
                    "To have it compiled once, name {} alone, with no --",
                    word(argument.as_os_str())
                );
                tell(format_args!(
                    "warning: java compiles it on every run, and that counts as its time. {advice}"
                ));
            } else if has_extension(argument, "class") {
                tell(format_args!(
                    "warning: java takes no class file. {}",
                    instead_of_a_class(argument)
                ));
            }
        }
    }
    Ok(())
}

/// Warns if an executable is older than its source.
pub fn check_age(program: &Path) {
    let modified = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
    if let Some(built) = modified(program)
        && let Some(source) =
            Language::sources_beside(program).find(|it| modified(it) > Some(built))
    {
        tell(format_args!(
            "warning: {} is older than its source. {}",
            shown(program),
            name_instead(&source)
        ));
    }
}

/// Warns if a program's static arrays alone are past the memory limit. It asks `size`, which comes
/// with every C++ compiler, and says nothing without that.
pub fn check_static_size(program: &Path, runner: &mut Runner) {
    let (Some(folder), Some(name), false) =
        (program.parent(), program.file_name(), is_bare(program))
    else {
        return;
    };
    let args = vec![local(name.as_ref()).into()];
    let size = Program { path: "size".into(), args, folder: folder.into(), ..Program::default() };
    let Ok(run) = runner.run(&size, "", Limits { time: Duration::from_secs(2), mebibytes: 512 })
    else {
        return;
    };
    // Below a heading, its first three columns are the code and two kinds of data.
    let table = String::from_utf8_lossy(&run.stdout);
    let columns = table.lines().skip(1).flat_map(str::split_whitespace).take(3);
    let (bytes, limits) =
        (columns.filter_map(|it| it.parse::<u64>().ok()).sum::<u64>(), runner.limits());
    if bytes > limits.bytes() {
        tell(format_args!(
            "warning: its static arrays take {} MiB, and the limit is {} MiB. Here and on Luogu only \
             what it touches counts, but it would fail on Hydro, in LemonLime and in CCF contests",
            bytes.div_ceil(1 << 20),
            limits.mebibytes
        ));
    }
}

fn about_a_file(path: &Path, kind: ErrorKind) -> Option<String> {
    let (head, name) = (head(path), word(path.as_os_str()));
    if Language::of(path).is_some() && shebang(&head).is_none() {
        return Some(format!("it is source code. Name it without the --, as plain {name}"));
    }
    if has_extension(path, "class") {
        return Some(format!("it is a Java class. {}", instead_of_a_class(path)));
    }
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
            excerpt(line.trim_ascii())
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
    if let Some(source) = Language::sources_beside(path).next() {
        return Some(format!("there is no such file. {}", name_instead(&source)));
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

fn name_instead(source: &Path) -> String {
    format!("To have it compiled, name {} in its place, with no --", word(source.as_os_str()))
}

fn instead_of_a_class(class: &Path) -> String {
    let folder = local(class).with_file_name("");
    let [source, folder, name] = [
        class.with_extension("java").as_os_str(),
        folder.as_os_str(),
        class.file_stem().unwrap_or_default(),
    ]
    .map(word);
    format!("Name its source, {source}, with no --. Or write: -- java -cp {folder} {name}")
}

fn in_this_folder(path: &Path) -> String {
    let local = word(local(path).as_os_str());
    format!("a bare name is looked for on PATH. For the one in this folder, write {local}")
}

/// The path as a command must spell it.
pub fn local(path: &Path) -> PathBuf {
    if is_bare(path) { Path::new(".").join(path) } else { path.to_owned() }
}

fn is_bare(path: &Path) -> bool {
    path.parent() == Some(Path::new(""))
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found: &OsStr| found.eq_ignore_ascii_case(extension))
}
