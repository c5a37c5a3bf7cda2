//! The languages in which a program may come as source, and how a judge builds and runs each.

mod source;

use std::path::Path;

pub use self::source::{Built, Source};

/// In its commands, words are split at spaces and then each `{name}` is filled in: see [`Source`].
pub struct Language {
    pub name: &'static str,
    extensions: &'static [&'static str],
    /// What to install if it has no compiler.
    package: &'static str,
    /// The best first. The first that succeeds with the arguments `probe` is taken.
    compilers: &'static [&'static str],
    probe: &'static str,
    /// A judge's default, for a program that the newest standard no longer takes.
    older: Option<&'static str>,
    options: &'static str,
    /// The options of the system that we run on, the stack among them.
    system: &'static str,
    /// The options that name the result.
    output: &'static str,
    run: &'static str,
    /// Whether the compiler takes any encoding and has sanitizers.
    pub is_c_like: bool,
    /// The name under which a copy must be compiled, if the file cannot be where it is.
    copy: Option<&'static str>,
}

const GNU_PACKAGE: &str = if cfg!(windows) {
    "MinGW-w64, and add its bin folder to PATH (Dev-C++ and Code::Blocks come with one)"
} else if cfg!(target_os = "macos") {
    "Apple's tools: xcode-select --install"
} else {
    "GCC, as with: sudo apt install g++"
};

/// Linux has Luogu's options, and its stack is set at each run. MinGW misaligns the stack for
/// `-march=native`, and without `-static` its programs may load another compiler's DLLs.
const GNU_SYSTEM: &str = if cfg!(windows) {
    "-static -Wl,--stack={stack}"
} else if cfg!(target_os = "macos") {
    "-Wl,-stack_size,{stack}"
} else {
    "-fPIC -fno-asm -march=native"
};

const RUST_SYSTEM: &str = if cfg!(target_env = "msvc") {
    "-C link-arg=/STACK:{stack}"
} else if cfg!(windows) {
    "-C link-arg=-Wl,--stack={stack}"
} else if cfg!(target_os = "macos") {
    "-C link-arg=-Wl,-stack_size,{stack}"
} else {
    ""
};

const CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    package: GNU_PACKAGE,
    compilers: &[
        "g++ -std=c++23",
        "g++ -std=c++20",
        "g++ -std=c++17",
        "g++ -std=c++14",
        "g++ -std=c++11",
    ],
    probe: "-E -x c++ -",
    older: Some("g++ -std=c++14"),
    options: "-O2 -Wall -DONLINE_JUDGE -x c++ {source} -lm",
    system: GNU_SYSTEM,
    output: "-o {program}",
    run: "{program}",
    is_c_like: true,
    copy: None,
};

pub const LANGUAGES: [Language; 5] = [
    CPP,
    Language {
        name: "C",
        extensions: &["c"],
        compilers: &["gcc -std=gnu11"],
        probe: "-E -x c -",
        older: None,
        options: "-O2 -Wall -DONLINE_JUDGE -fgnu89-inline -x c {source} -lm",
        ..CPP
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        package: "Rust, with rustup",
        compilers: &["rustc --edition 2024", "rustc --edition 2021"],
        probe: "--print sysroot",
        older: Some("rustc --edition 2021"),
        options: "-C opt-level=2 --cfg ONLINE_JUDGE --crate-name main {source}",
        system: RUST_SYSTEM,
        is_c_like: false,
        ..CPP
    },
    Language {
        name: "Java",
        extensions: &["java"],
        package: "a JDK, and add its bin folder to PATH",
        compilers: &["javac"],
        probe: "-version",
        older: None,
        options: "-encoding utf8 -J-Duser.language=en {source}",
        system: "",
        output: "-d {folder}",
        // With a small young generation, garbage is collected long before it nears the limit. With
        // reserved pages, which Java 8 does not know, an overflow takes several times the stack.
        run: "java -XX:+UseSerialGC -XX:-UsePerfData -Xmx{heap} -Xms{start} -Xmn{young} \
              -Xss{thread} -XX:+IgnoreUnrecognizedVMOptions -XX:StackReservedPages=0 \
              -DONLINE_JUDGE=true -cp {folder} Main",
        is_c_like: false,
        copy: Some("Main.java"),
    },
    Language {
        name: "Python",
        extensions: &["py"],
        package: "Python 3, and add it to PATH",
        compilers: if cfg!(windows) {
            &["python", "py", "python3"]
        } else {
            &["python3", "python"]
        },
        probe: "-I -c pass",
        older: None,
        options: "-m py_compile {source}",
        system: "",
        output: "",
        run: "{compiler} -B {copy}",
        is_c_like: false,
        copy: Some("main.py"),
    },
];

impl Language {
    /// By the extension, in any letter case.
    pub fn of(path: &Path) -> Option<&'static Self> {
        let found = path.extension()?;
        LANGUAGES.iter().find(|it| it.extensions.iter().any(|it| found.eq_ignore_ascii_case(it)))
    }

    /// The source files that `program` may have been compiled from.
    pub fn sources_beside(program: &Path) -> impl Iterator<Item = std::path::PathBuf> {
        let compiled = LANGUAGES.iter().filter(|language| language.copy.is_none());
        let sources = compiled.flat_map(|it| it.extensions).map(|it| program.with_extension(it));
        sources.filter(|source| source.is_file())
    }
}
