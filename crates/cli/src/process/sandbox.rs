//! Lists the paths that a confined program may read: those of the system and of its language, without
//! any that are secret.
//!
//! The kernel accepts only a list of what is allowed. So if a secret lies inside an allowed folder,
//! that folder is replaced on the list by its other entries, level by level.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};

use itertools::{Itertools, chain};

/// The folders of the system that are laid out as any installed language is.
const SYSTEM_PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];
/// Below such a prefix, the folders that programs need. The prefix itself may be somebody's home.
const CODE_FOLDERS: [&str; 7] = ["bin", "conf", "include", "lib", "lib32", "lib64", "libexec"];
/// How the names start of the settings in `/etc` that the loader and the runtimes read.
const SETTINGS: [&str; 5] = ["crypto-policies", "java", "ld.so", "localtime", "python"];
const SYSTEM_FILES: [&str; 7] = [
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/nix/store",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
];

/// How far this system can confine a program.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux confines"))]
pub enum Confinement {
    Full,
    /// Before Linux 6.2, a program can still cut any of the user's files short.
    AllButTruncating,
    None,
}

pub struct Sandbox {
    /// Real paths.
    secrets: Vec<PathBuf>,
}

impl Sandbox {
    /// No program will read the `secrets`, nor anything below them that is not its language's.
    pub fn hiding(secrets: impl IntoIterator<Item = PathBuf>) -> Self {
        Self { secrets: real_paths(secrets) }
    }

    /// All that a program may read, if its language is installed under these `prefixes`.
    pub fn readable(&self, prefixes: Vec<PathBuf>) -> Vec<PathBuf> {
        // GCC keeps its linker in a folder that is named for the target.
        let is_code = |name: &str| CODE_FOLDERS.contains(&name) || name.contains("-linux-gnu");
        let is_setting = |name: &str| SETTINGS.iter().any(|start| name.starts_with(start));
        let mut wanted = entries(Path::new("/etc"), is_setting);
        for prefix in chain(SYSTEM_PREFIXES.map(PathBuf::from), prefixes) {
            wanted.extend(entries(&prefix, is_code));
        }
        wanted.extend(SYSTEM_FILES.map(PathBuf::from));
        let libraries = env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
        wanted.extend(env::split_paths(&libraries).filter(|folder| folder.is_absolute()));
        real_paths(wanted).into_iter().flat_map(|path| self.without_secrets(path)).collect()
    }

    fn without_secrets(&self, path: PathBuf) -> Vec<PathBuf> {
        if self.secrets.contains(&path) {
            return Vec::new();
        }
        if !self.secrets.iter().any(|secret| secret.starts_with(&path)) {
            return vec![path];
        }
        // A link needs no permission of its own, and one for it would open up its target.
        let inner = entries(&path, |_| true).into_iter().filter(|entry| !entry.is_symlink());
        inner.flat_map(|entry| self.without_secrets(entry)).collect()
    }
}

/// Those that exist, with their links resolved.
fn real_paths(paths: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    paths.into_iter().flat_map(fs::canonicalize).unique().collect()
}

fn entries(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let all = fs::read_dir(folder).into_iter().flatten().flatten();
    all.filter(|it| is_wanted(&it.file_name().to_string_lossy())).map(|it| it.path()).collect()
}
