//! Drives the real binary and the scripts. Shell tools are assumed, so this runs on Unix alone.

#![cfg(unix)]

mod fixtures;
mod solve;
mod support;
