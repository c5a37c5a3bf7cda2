//! Confines a program with Landlock, which needs no privilege. Its children stay confined.
//!
//! Each restriction that the kernel is too old for is left out.

use std::io;
use std::path::PathBuf;

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, PathBeneath, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};

use crate::process::Confinement;

/// The newest version of Landlock that was tried.
const NEWEST: ABI = ABI::V10;

pub fn confinement() -> Confinement {
    let has = |version: ABI| {
        let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        strict.handle_access(AccessFs::from_all(version)).and_then(Ruleset::create).is_ok()
    };
    match (has(ABI::V1), has(ABI::V3)) {
        (_, true) => Confinement::Full,
        (true, false) => Confinement::AllButTruncating,
        (false, false) => Confinement::None,
    }
}

/// From now on this process writes only in its current folder, and reads only that and the
/// `readable` paths. It reaches no network, and signals no process but its own children.
pub fn confine(readable: &[PathBuf]) -> Result<(), RulesetError> {
    let reading = AccessFs::from_read(NEWEST);
    // It may make no link, pipe or device, since we open what it leaves without being confined.
    let writing = AccessFs::WriteFile
        | AccessFs::Truncate
        | AccessFs::MakeReg
        | AccessFs::MakeDir
        | AccessFs::RemoveFile
        | AccessFs::RemoveDir
        | AccessFs::Refer;
    Ruleset::default()
        .handle_access(AccessFs::from_all(NEWEST))?
        .handle_access(AccessNet::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(path_beneath_rules(readable, reading))?
        .add_rules(path_beneath_rules(["/proc/self"], reading))?
        .add_rules(path_beneath_rules([".", "/dev/null"], reading | writing))?
        // A program may open its input again, as `/dev/stdin`.
        .add_rule(PathBeneath::new(io::stdin(), AccessFs::ReadFile))?
        .restrict_self()
        .map(drop)
}
