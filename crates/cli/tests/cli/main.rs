//! Drives the real binary and the scripts. What needs bash or Unix signals runs on Unix alone.

#[cfg(unix)]
mod bench;
mod bounds;
#[cfg(unix)]
mod bundle;
#[cfg(target_os = "linux")]
mod checks;
mod chinese;
#[cfg(target_os = "linux")]
mod clang;
mod class;
#[cfg(target_os = "linux")]
mod confinement;
mod contest;
mod contestant;
mod convert;
mod diagnosis;
#[cfg(unix)]
mod editorials;
mod explain;
mod file_io;
#[cfg(target_os = "linux")]
mod files;
#[cfg(unix)]
mod fixtures;
mod generate;
mod judges;
#[cfg(unix)]
mod ladder;
#[cfg(unix)]
mod limits;
#[cfg(unix)]
mod manual;
mod mark;
mod misleading;
mod modules;
mod naive;
mod own_program;
mod pack;
#[cfg(target_os = "linux")]
mod safety;
mod score;
mod sets;
#[cfg(unix)]
mod shell;
mod shrink;
mod slow;
mod solve;
mod sources;
#[cfg(unix)]
mod steps;
#[cfg(unix)]
mod streams;
#[cfg(unix)]
mod stress;
#[cfg(unix)]
mod stress_processes;
mod support;
#[cfg(target_os = "linux")]
mod surroundings;
mod validate;
mod verdicts;
#[cfg(target_os = "linux")]
mod waits;
#[cfg(windows)]
mod windows;
