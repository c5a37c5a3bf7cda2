//! Makes one small Rust file of io-fast and a core.
//!
//! It works on tokens and syntax trees, and guesses nothing about what a name means: the compiler
//! says which items are dead, and which names belong to `std` and so cannot be shortened.

mod assemble;
mod inline;
mod print;
mod prune;
mod rustc;
mod shorten;

use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::rustc::Rustc;

fn main() -> Result<()> {
    let folders: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [io_fast, core, scratch] = &folders[..] else {
        bail!("usage: bundle IO_FAST CORE SCRATCH")
    };
    let rustc = Rustc { scratch };
    let whole = assemble::assemble(&io_fast.join("src"), &core.join("src"))?;
    let pruned = prune::prune(whole, &rustc)?;
    let short = shorten::shorten(pruned, &rustc)?;
    println!("#![allow(warnings)]{}", print::squeezed(inline::abbreviate(short)?));
    Ok(())
}
