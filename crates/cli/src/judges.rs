//! A table of how each judge compiles and judges. `score`, `stress` and `pack` all read it.
//!
//! The facts come from Luogu's documentation, and from the source code of Hydro 4.19.1 and LemonLime
//! 962d29e.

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

#[derive(Clone, Copy, PartialEq)]
pub struct Judge {
    pub id: JudgeName,
    pub name: &'static str,
    /// Whether a problem can have programs read and write files in place of the standard streams.
    pub has_file_io: bool,
    pub cpp: Toolchain,
    /// The newer standards of C++ that a contestant can choose, the oldest first.
    pub newer_cpp_standards: &'static [u8],
    pub c: Toolchain,
    pub rust: Toolchain,
    /// Its options are those of `java`. No judge gives `-Xss`.
    pub java: Toolchain,
    /// Whether Java's class is named after the problem, and not `Main`.
    pub names_class_after_problem: bool,
    pub python: Toolchain,
    /// The variables that a program finds in its environment.
    pub environment: &'static [(&'static str, &'static str)],
    /// Whether its GCC refuses the pragma and the attribute `optimize`.
    pub refuses_optimize: bool,
    /// Whether a source is pasted into a form, where it loses a byte-order mark, or is a file.
    pub takes_pasted_text: bool,
    /// In bytes, if the judge documents a limit.
    pub longest_source: Option<usize>,
    /// The compiler's time in seconds, if the judge documents a limit.
    pub compile_seconds: Option<u64>,
    /// The same for the compiler's memory.
    pub compile_mebibytes: Option<u32>,
    /// Whether the time that the system spends for a program counts towards its limit.
    pub counts_system_time: bool,
    pub forgiven_blanks: Blanks,
    /// The most that a test set may ask of it, if it has such caps.
    pub caps: Option<Caps>,
    /// The languages whose time limit it doubles unless the set says otherwise, as ours do.
    pub doubled_time: &'static [&'static str],
    /// The configuration that a set must name for each compiler.
    pub configurations: &'static [(&'static str, &'static str)],
}

/// How a judge treats a language.
#[derive(Clone, Copy, PartialEq)]
pub struct Toolchain {
    /// GCC's `-std`, as the last two digits of its year.
    pub standard: Option<u8>,
    /// GCC's `-O`.
    pub optimisation: Option<u8>,
    pub options: &'static [&'static str],
    /// Whether the memory limit is on the address space, and so counts what is never touched.
    pub limits_address_space: bool,
    /// A program gets so many times the problem's time.
    pub time_factor: u32,
    /// The same for memory. `None` means that memory is not checked.
    pub memory_factor: Option<u32>,
}

/// Where a line of the output may have blanks that the answer lacks.
#[derive(Clone, Copy, PartialEq)]
pub enum Blanks {
    Nowhere,
    AtTheEnd,
    AtBothEnds,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Caps {
    pub mebibytes: u32,
    /// Summed over all tests.
    pub total_time: Duration,
}

const PLAIN: Toolchain = Toolchain {
    standard: None,
    optimisation: None,
    options: &[],
    limits_address_space: false,
    time_factor: 1,
    memory_factor: Some(1),
};
const CPP_14_O2: Toolchain =
    Toolchain { standard: Some(14), optimisation: Some(2), options: &["-Wall"], ..PLAIN };

const LUOGU: Judge = Judge {
    id: JudgeName::Luogu,
    name: "Luogu",
    has_file_io: false,
    cpp: Toolchain {
        options: &["-fPIC", "-DONLINE_JUDGE", "-Wall", "-fno-asm", "-march=native"],
        ..CPP_14_O2
    },
    newer_cpp_standards: &[17, 20, 23],
    c: Toolchain {
        standard: Some(99),
        optimisation: Some(2),
        options: &["-DONLINE_JUDGE", "-Wall", "-fno-asm", "-march=native"],
        ..PLAIN
    },
    rust: Toolchain { options: &["--edition", "2024", "-C", "opt-level=2"], ..PLAIN },
    java: Toolchain { options: &["-DONLINE_JUDGE"], ..PLAIN },
    names_class_after_problem: false,
    python: PLAIN,
    environment: &[("ONLINE_JUDGE", "luogu")],
    refuses_optimize: true,
    takes_pasted_text: true,
    longest_source: None,
    compile_seconds: None,
    compile_mebibytes: None,
    counts_system_time: true,
    forgiven_blanks: Blanks::AtTheEnd,
    caps: None,
    doubled_time: &[],
    configurations: &[],
};

/// As it is installed, for a contestant who picks the C++ with O2.
const HYDRO: Judge = Judge {
    id: JudgeName::Hydro,
    name: "Hydro",
    has_file_io: true,
    cpp: Toolchain { limits_address_space: true, ..CPP_14_O2 },
    newer_cpp_standards: &[17, 20],
    c: Toolchain { standard: Some(99), options: &["-Wall"], ..PLAIN },
    // With no edition, that is Rust 2015.
    rust: Toolchain { options: &["-O"], ..PLAIN },
    java: PLAIN,
    names_class_after_problem: false,
    python: PLAIN,
    environment: &[],
    refuses_optimize: false,
    takes_pasted_text: true,
    longest_source: Some(128 << 10),
    compile_seconds: Some(10),
    compile_mebibytes: Some(512),
    counts_system_time: true,
    forgiven_blanks: Blanks::AtTheEnd,
    caps: Some(Caps { mebibytes: 512, total_time: Duration::from_secs(60) }),
    doubled_time: &["java", "kt", "kt.jvm"],
    configurations: &[],
};

/// As its wizard sets it up, with the contest that `pack` writes. The wizard knows no Rust, so that
/// line is our choice. So is `-Wall`, which changes no program and lets a report show the warnings.
const LEMON: Judge = Judge {
    id: JudgeName::Lemon,
    name: "LemonLime",
    has_file_io: true,
    cpp: Toolchain { limits_address_space: true, ..CPP_14_O2 },
    // The contest names one configuration for everybody.
    newer_cpp_standards: &[],
    c: Toolchain { options: &["-Wall"], limits_address_space: true, ..PLAIN },
    rust: Toolchain { limits_address_space: true, ..LUOGU.rust },
    java: Toolchain { time_factor: 5, memory_factor: None, ..PLAIN },
    names_class_after_problem: true,
    python: Toolchain { time_factor: 10, memory_factor: Some(5), ..PLAIN },
    environment: &[],
    refuses_optimize: false,
    takes_pasted_text: false,
    longest_source: Some(50 << 10),
    compile_seconds: Some(10),
    compile_mebibytes: None,
    counts_system_time: false,
    forgiven_blanks: Blanks::AtBothEnds,
    caps: None,
    doubled_time: &[],
    // LemonLime's wizard creates these. A `default` neither optimises nor names a standard.
    configurations: &[
        ("gcc", "default"),
        ("g++", "C++14 O2"),
        ("fpc", "default"),
        ("jdk", "default"),
        ("python", "default"),
    ],
};
