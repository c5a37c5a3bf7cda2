//! The user's own headers, which are copied along with a C or C++ source.

use std::path::{Component, Path, PathBuf};

use super::source::read;

/// Adds to `files` each file that one of them names in quotes on a `#` line, by its path from
/// `home`. That may be more than the compiler will ask for, which does no harm.
pub fn add_included(files: &mut Vec<(PathBuf, Vec<u8>)>, home: &Path) {
    let mut next = 0;
    while let Some((includer, text)) = files.get(next) {
        let text = String::from_utf8_lossy(text);
        let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']);
        let directives = lines.filter(|line| line.trim_start().starts_with('#'));
        let quoted = directives.filter_map(|line| line.split('"').nth(1));
        let folder = includer.with_file_name("");
        let names: Vec<PathBuf> = quoted.map(|name| normalised(&folder.join(name))).collect();
        for name in names {
            if is_relative(&name)
                && files.iter().all(|(known, _)| *known != name)
                && let Ok(text) = read(&home.join(&name))
            {
                files.push((name, text));
            }
        }
        next += 1;
    }
}

/// A folder so deep that none of the `files`, named from there, is outside its top.
pub fn nest_for(files: &[(PathBuf, Vec<u8>)]) -> PathBuf {
    let ascent = |name: &Path| name.components().filter(|it| *it == Component::ParentDir).count();
    let depth = files.iter().map(|(name, _)| ascent(name)).max().unwrap_or_default();
    std::iter::repeat_n("cli-nest", depth).collect()
}

/// `path` without `.`, and with `..` only at its start.
pub fn normalised(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => drop(plain.pop()),
            _ => plain.push(part),
        }
    }
    plain
}

/// Unlike `Path::is_relative`, it is false for `\a` and `C:a` too, which `join` would not append.
fn is_relative(path: &Path) -> bool {
    matches!(path.components().next(), Some(Component::Normal(_) | Component::ParentDir))
}
