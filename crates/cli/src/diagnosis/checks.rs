//! Chooses the compiler options for a build with run-time checks. If the compiler lacks some of the
//! checks, the others are kept.

use anyhow::Result;

use crate::errors::Notice;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Build {
    /// All the checks. Some of the library's take time in proportion to a container.
    Thorough,
    /// The checks of memory alone, which are fast enough for a full-size log.
    Memory,
}

/// Something that a checked build can do without.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Feature {
    /// `addr2line` needs them. A compiler that lacks the option gives them anyway.
    FixedAddresses,
    /// Only when it is linked in does the library's `ifstream` call the probe's `fopen`.
    StaticLibrary,
    /// The checks of every access to memory.
    AddressChecks,
    /// The checks of indices, overflows and the like.
    UndefinedChecks,
}

pub struct Options {
    pub options: Vec<&'static str>,
    pub missing: Vec<Feature>,
}

/// The checks of pointers are left out. They nearly double the time of a build, and a null pointer
/// shows anyway once it is used.
const UNDEFINED: &str = "-fsanitize=bounds,vla-bound,signed-integer-overflow,integer-divide-by-zero,\
                         shift,return,unreachable,bool,enum";
const TRAP: &str = "-fsanitize-undefined-trap-on-error";

impl Options {
    /// The best that this system may have.
    pub fn best(build: Build) -> Self {
        let mut options = basics(build);
        options.extend(features(build).iter().flat_map(|(_, ways)| &ways[0]));
        Self { options, missing: Vec::new() }
    }

    /// Each feature in the first way that the compiler `takes`, together with those before it.
    pub fn that_build(build: Build, takes: impl Fn(&[&str]) -> Result<bool>) -> Result<Self> {
        let (mut options, mut missing) = (basics(build), Vec::new());
        'features: for (feature, ways) in features(build) {
            for way in ways {
                let extended = [&options[..], &way].concat();
                if takes(&extended)? {
                    options = extended;
                    continue 'features;
                }
            }
            missing.push(feature);
        }
        Ok(Self { options, missing })
    }
}

fn basics(build: Build) -> Vec<&'static str> {
    // With DWARF 5, addr2line may name the source in place of a header. Level 1 has the lines, and
    // spares a fifth of the build.
    let mut options = vec!["-gdwarf-4", "-g1"];
    options.extend(match build {
        Build::Thorough => &["-O0", "-D_GLIBCXX_DEBUG", "-Wconversion"][..],
        Build::Memory => &["-O1", "-w"],
    });
    if !cfg!(target_os = "macos") {
        options.push("-Wl,--wrap=main,--wrap=fopen,--wrap=fopen64,--wrap=freopen");
    }
    options
}

/// Each with the ways to get it, the best first.
fn features(build: Build) -> Vec<(Feature, Vec<Vec<&'static str>>)> {
    let (mut features, is_linux) = (Vec::new(), cfg!(target_os = "linux"));
    if is_linux {
        features.push((Feature::FixedAddresses, vec![vec!["-no-pie"]]));
        features.push((Feature::StaticLibrary, vec![vec!["-static-libstdc++"]]));
    }
    let address = "-fsanitize=address";
    let undefined = match build {
        Build::Thorough => UNDEFINED,
        Build::Memory => "-fsanitize=bounds",
    };
    let trapping = vec![undefined, TRAP, "-D_GLIBCXX_ASSERTIONS"];
    if is_linux {
        // Only when both sanitizers are linked in do both write to their file.
        let linked_in = vec![undefined, "-static-libasan", "-static-libubsan"];
        features
            .push((Feature::AddressChecks, vec![vec![address, "-static-libasan"], vec![address]]));
        features.push((Feature::UndefinedChecks, vec![linked_in, trapping]));
    } else if cfg!(windows) {
        // MinGW has no sanitizer libraries. It has the checks that need none, which only trap.
        features.push((Feature::UndefinedChecks, vec![trapping]));
    } else {
        features.push((Feature::AddressChecks, vec![vec![address]]));
        features.push((Feature::UndefinedChecks, vec![vec![undefined], trapping]));
    }
    features
}

impl Feature {
    /// What to tell the user if it is missing.
    pub fn notice(self) -> Option<Notice> {
        match self {
            Self::FixedAddresses | Self::StaticLibrary => None,
            Self::AddressChecks => Some(Notice::NoAddressChecks),
            Self::UndefinedChecks => Some(Notice::NoUndefinedChecks),
        }
    }
}
