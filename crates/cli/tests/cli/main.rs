//! Drives the real binary and the scripts. Shell tools are assumed, so this runs on Unix alone.

#![cfg(unix)]

mod bench;
mod bundle;
mod convert;
mod explain;
mod fixtures;
mod generate;
mod manual;
mod naive;
mod pack;
mod solve;
mod stress;
mod stress_processes;
mod support;
mod validate;
