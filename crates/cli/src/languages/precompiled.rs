//! Precompiles `<bits/stdc++.h>` once for a whole class, because that header takes most of a
//! compilation's time.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::Result;
use tempfile::TempDir;

use crate::streams::files::scratch_folder;

pub const HEADER: &str = "bits/stdc++.h";
/// Precompiling takes about as long as so many compilations save, so fewer are not worth it.
const FIRST_USE: usize = 3;

/// The header for each set of options. All are gone when this is dropped.
#[derive(Default)]
pub struct Precompiled(Mutex<HashMap<Vec<OsString>, Uses>>);

#[derive(Default)]
struct Uses {
    count: usize,
    folder: Option<TempDir>,
}

impl Precompiled {
    /// The folder to include for these `options`, if it is ready. One caller gets to `make` it,
    /// which tells whether that worked. Meanwhile the others go without.
    pub fn folder(
        &self,
        options: &[OsString],
        make: impl FnOnce(&Path) -> Result<bool>,
    ) -> Option<PathBuf> {
        let count = self.with(options, |uses| {
            uses.count += 1;
            uses.count
        })?;
        if count == FIRST_USE {
            let folder = scratch_folder().ok().filter(|it| make(it.path()).unwrap_or(false));
            self.with(options, |uses| uses.folder = folder);
        }
        self.with(options, |uses| Some(uses.folder.as_ref()?.path().to_owned()))?
    }

    fn with<T>(&self, options: &[OsString], work: impl FnOnce(&mut Uses) -> T) -> Option<T> {
        Some(work(self.0.lock().ok()?.entry(options.to_vec()).or_default()))
    }
}

/// Whether only blanks and comments come before the header. Then no macro or pragma of the source
/// can change what it means.
pub fn starts_with_it(source: &str) -> bool {
    let mut rest = source.trim_start_matches('\u{feff}').trim_ascii_start();
    loop {
        let comment_and_after = match rest.split_at_checked(2) {
            Some(("//", comment)) => comment.split_once(['\r', '\n']),
            Some(("/*", comment)) => comment.split_once("*/"),
            _ => break,
        };
        // A backslash may carry a comment on into the next line.
        let Some((_, after)) = comment_and_after.filter(|(comment, _)| !comment.contains('\\'))
        else {
            return false;
        };
        rest = after.trim_ascii_start();
    }
    let line = rest.split(['\r', '\n']).next().unwrap_or_default().replace([' ', '\t'], "");
    line.starts_with(&format!("#include<{HEADER}>"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_comments_may_come_before_the_header() {
        for (start, is_first) in [
            ("", true),
            ("\u{feff}// 中文\r\n/* a\nb */ ", true),
            ("#define _GLIBCXX_DEBUG\n", false),
            ("#pragma GCC optimize(3)\n", false),
            ("// goes on \\\n", false),
            ("/* open\n", false),
        ] {
            assert_eq!(
                starts_with_it(&format!("{start}#include <bits/stdc++.h>\n")),
                is_first,
                "{start}"
            );
        }
    }
}
