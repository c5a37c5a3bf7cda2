//! The conditions under which a program is built and judged: the judge, the limits and the file names.

use super::Language;
use crate::judges::{Judge, Toolchain};
use crate::process::{Files, Limits};

/// The most memory for a language whose memory the judge does not check. It protects this machine.
const UNCHECKED_MEBIBYTES: u32 = 4096;

#[derive(Clone, PartialEq)]
pub struct Conditions {
    pub judge: Judge,
    /// The problem's name.
    pub problem: &'static str,
    /// As the problem states them.
    pub limits: Limits,
    pub files: Files,
}

impl Conditions {
    pub fn toolchain(&self, language: Language) -> Toolchain {
        match language {
            Language::Cpp => self.judge.cpp,
            Language::C => self.judge.c,
            Language::Java => self.judge.java,
            Language::Python => self.judge.python,
            Language::Rust => self.judge.rust,
        }
    }

    /// The limits as the judge applies them to a program in that language.
    pub fn limits_for(&self, language: Language) -> Limits {
        let (toolchain, Limits { time, mebibytes, .. }) = (self.toolchain(language), self.limits);
        Limits {
            time: time * toolchain.time_factor,
            counts_system_time: self.judge.counts_system_time,
            mebibytes: toolchain
                .memory_factor
                .map_or(mebibytes.max(UNCHECKED_MEBIBYTES), |factor| mebibytes * factor),
            ..self.limits
        }
    }

    /// The class that the judge runs.
    pub fn java_class(&self) -> &'static str {
        if self.judge.names_class_after_problem { self.problem } else { "Main" }
    }
}
