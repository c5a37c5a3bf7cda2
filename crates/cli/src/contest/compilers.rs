//! Works out which languages a contest's task accepts, and what its compiler configurations mean.
//!
//! A contest stores only the names of compilers and configurations. Their definitions are in the
//! coach's copy of LemonLime, which we cannot see. So we assume the ones that LemonLime's wizard
//! creates.

use std::path::Path;

use anyhow::{Result, ensure};

use super::fields::Fields;
use crate::errors::Expected;
use crate::judges::{Judge, Toolchain};
use crate::languages::Language;

/// In the order in which LemonLime tries them: a name, its extensions, and its language or else
/// the name of one that we do not build.
const COMPILERS: [(&str, &[&str], Result<Language, &str>); 7] = [
    ("gcc", &["c"], Ok(Language::C)),
    ("g++", &["cc", "cpp", "cxx"], Ok(Language::Cpp)),
    ("fpc", &["pas", "pp"], Err("Pascal")),
    ("fbc", &["bas"], Err("BASIC")),
    ("jdk", &["java"], Ok(Language::Java)),
    ("python", &["py"], Ok(Language::Python)),
    ("rustc", &["rs"], Ok(Language::Rust)),
];
const KEY: &str = "compilerConfiguration";

/// What we can do with a source that the judge takes.
#[derive(Clone)]
pub enum Handling {
    Build(Language),
    /// With its name.
    OtherLanguage(&'static str),
    /// With its name.
    UnknownConfiguration(String),
}

impl Handling {
    /// Outside a contest, by the extension.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        let other = COMPILERS.iter().find_map(|(_, extensions, language)| {
            language
                .err()
                .filter(|_| extensions.iter().any(|it| extension.eq_ignore_ascii_case(it)))
        });
        Language::of(path).map(Self::Build).or(other.map(Self::OtherLanguage))
    }
}

/// Each extension that the `task` takes, the preferred first.
pub fn extensions(task: &Fields) -> Vec<(&'static str, Handling)> {
    let taken = COMPILERS.iter().filter_map(|&(compiler, extensions, language)| {
        let configuration = task.lookup(KEY, compiler).filter(|&name| name != "disable")?;
        let handling = match language {
            Err(name) => Handling::OtherLanguage(name),
            Ok(language) if options(language, configuration).is_some() => Handling::Build(language),
            Ok(_) => Handling::UnknownConfiguration(configuration.to_owned()),
        };
        Some(extensions.iter().map(move |&extension| (extension, handling.clone())))
    });
    taken.flatten().collect()
}

/// Gives the `judge` the task's standards and optimisation for C and C++.
pub fn configure(judge: &mut Judge, task: &Fields) -> Result<()> {
    ensure!(task.lookup(KEY, "g++").is_some(), task.must_be(KEY, Expected::CppConfiguration));
    for (compiler, language, toolchain) in
        [("gcc", Language::C, &mut judge.c), ("g++", Language::Cpp, &mut judge.cpp)]
    {
        if let Some((standard, optimisation)) =
            task.lookup(KEY, compiler).and_then(|it| options(language, it))
        {
            *toolchain = Toolchain { standard, optimisation, ..*toolchain };
        }
    }
    Ok(())
}

/// The standard and the optimisation of a configuration such as `default`, `C99` or `C++14 O2`.
fn options(language: Language, configuration: &str) -> Option<(Option<u8>, Option<u8>)> {
    let rest = match language {
        _ if configuration == "default" => return Some((None, None)),
        Language::Cpp => configuration.strip_prefix("C++")?,
        Language::C => configuration.strip_prefix('C')?,
        _ => return None,
    };
    Some(match rest.split_once(" O") {
        Some((year, level)) => (Some(year.parse().ok()?), Some(level.parse().ok()?)),
        None => (Some(rest.parse().ok()?), None),
    })
}
