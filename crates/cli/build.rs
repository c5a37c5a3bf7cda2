//! Links the binary at a fixed address on Linux, so that the solvers start sooner.
//!
//! Otherwise the loader must adjust about 8,700 pointers at every start, which takes a tenth of a tiny
//! log's time. Half of them are in the Markdown parser's tables, which no solver uses. The stack, the
//! heap and the system's libraries still get random addresses.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = |key: &str| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    // The option would undo a static link.
    if target("OS") == "linux"
        && target("ENV") == "gnu"
        && !target("FEATURE").contains("crt-static")
    {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
