//! What each judge does, as data. `score`, `stress` and `pack` all read this one table.
//!
//! The facts are from Luogu's documentation, and the sources of Hydro 4.19.1 and LemonLime 962d29e.

use std::time::Duration;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum JudgeName {
    Luogu,
    Hydro,
    Lemon,
}

impl JudgeName {
    /// As `--judge` takes it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Luogu => "luogu",
            Self::Hydro => "hydro",
            Self::Lemon => "lemon",
        }
    }

    pub fn rules(self) -> &'static Judge {
        match self {
            Self::Luogu => &LUOGU,
            Self::Hydro => &HYDRO,
            Self::Lemon => &LEMON,
        }
    }
}

pub struct Judge {
    pub name: &'static str,
    /// The standard of C++ that a source gets unless another is chosen.
    pub cpp_standard: u8,
    /// The others that a contestant can choose, the oldest first.
    pub other_cpp_standards: &'static [u8],
    /// Whether a problem can have programs read and write files in place of the standard streams.
    pub has_file_io: bool,
    pub cpp: Toolchain,
    pub c: Toolchain,
    pub rust: Toolchain,
    /// The options of `java`. No judge gives `-Xss`.
    pub java_options: &'static [&'static str],
    /// The variables that a program finds in its environment.
    pub environment: &'static [(&'static str, &'static str)],
    /// Whether its GCC refuses the pragma and the attribute `optimize`.
    pub refuses_optimize: bool,
    /// In bytes, if the judge documents a limit.
    pub longest_source: Option<usize>,
    /// Whether an answer may have blanks before it. Every judge forgives those after it.
    pub forgives_leading_blanks: bool,
    /// The most that a test set may ask of it, if it has such caps.
    pub caps: Option<Caps>,
    /// The languages whose time limit it doubles unless the set says otherwise, as ours do.
    pub doubled_time: &'static [&'static str],
    /// The configuration that a set must name for each compiler.
    pub configurations: &'static [(&'static str, &'static str)],
}

/// How a judge treats a language that is compiled to machine code.
#[derive(Clone, Copy)]
pub struct Toolchain {
    pub options: &'static [&'static str],
    /// Whether the memory limit is on the address space, and so counts what is never touched.
    pub limits_address_space: bool,
}

pub struct Caps {
    pub mebibytes: u32,
    /// Summed over all tests.
    pub total_time: Duration,
}

const LUOGU: Judge = Judge {
    name: "Luogu",
    cpp_standard: 14,
    other_cpp_standards: &[98, 11, 17, 20, 23],
    has_file_io: false,
    cpp: Toolchain {
        options: &["-O2", "-fPIC", "-DONLINE_JUDGE", "-Wall", "-fno-asm", "-march=native"],
        limits_address_space: false,
    },
    c: Toolchain {
        options: &[
            "-std=c99",
            "-O2",
            "-fPIC",
            "-DONLINE_JUDGE",
            "-Wall",
            "-fno-asm",
            "-march=native",
        ],
        limits_address_space: false,
    },
    rust: Toolchain {
        options: &["--edition", "2024", "-C", "opt-level=2"],
        limits_address_space: false,
    },
    java_options: &["-DONLINE_JUDGE"],
    environment: &[("ONLINE_JUDGE", "luogu")],
    refuses_optimize: true,
    longest_source: None,
    forgives_leading_blanks: false,
    caps: None,
    doubled_time: &[],
    configurations: &[],
};

/// As it is installed, for a contestant who picks the C++ with O2.
const HYDRO: Judge = Judge {
    name: "Hydro",
    cpp_standard: 14,
    other_cpp_standards: LUOGU.other_cpp_standards,
    has_file_io: true,
    cpp: Toolchain { options: &["-O2", "-Wall"], limits_address_space: true },
    c: Toolchain { options: &["-std=c99", "-Wall"], limits_address_space: true },
    // With no edition, that is Rust 2015.
    rust: Toolchain { options: &["-O"], limits_address_space: false },
    java_options: &[],
    environment: &[],
    refuses_optimize: false,
    longest_source: Some(128 << 10),
    forgives_leading_blanks: false,
    caps: Some(Caps { mebibytes: 512, total_time: Duration::from_secs(60) }),
    doubled_time: &["java", "kt", "kt.jvm"],
    configurations: &[],
};

/// With the contest that `pack` writes. The coach sets up every language but C++, so those lines are
/// our choice. So is `-Wall`, which changes no program and lets a report show the warnings.
const LEMON: Judge = Judge {
    name: "LemonLime",
    cpp_standard: 14,
    // The contest names one configuration for everybody.
    other_cpp_standards: &[],
    has_file_io: true,
    cpp: Toolchain { options: &["-O2", "-Wall"], limits_address_space: true },
    c: Toolchain { options: &["-std=c99", "-O2", "-Wall"], limits_address_space: true },
    rust: Toolchain { limits_address_space: true, ..LUOGU.rust },
    java_options: &[],
    environment: &[],
    refuses_optimize: false,
    longest_source: None,
    forgives_leading_blanks: true,
    caps: None,
    doubled_time: &[],
    // LemonLime's wizard creates these. The `default` of g++ does not optimise.
    configurations: &[
        ("gcc", "default"),
        ("g++", "C++14 O2"),
        ("fpc", "default"),
        ("jdk", "default"),
        ("python", "default"),
    ],
};
