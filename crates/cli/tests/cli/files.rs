//! Nothing of the user's is lost, and no file is left half written.

use tempfile::{TempDir, tempdir};

use crate::shell::*;
use crate::support::*;

const DRAW: &str = "cli explain banana $ROOT/fixtures/banana/sample-1.in";

/// A folder with the files that `script` makes.
fn folder_with(script: &str) -> TempDir {
    let folder = tempdir().unwrap();
    shell(folder.path(), script).success();
    folder
}

/// Runs a `script` that must leave everything in `folder` as it is.
fn without_a_trace(folder: &TempDir, script: &str) -> Ran {
    let look = || shell(folder.path(), "find . | sort; find . -type f -exec cksum {} +").success();
    let (before, ran) = (look(), shell(folder.path(), script));
    assert_eq!(look(), before, "{script}");
    ran
}

#[test]
fn a_picture_replaces_nothing_but_an_earlier_picture() {
    let folder = folder_with(
        "cp $ROOT/fixtures/banana/sample-1.in x.in; ln -s x.in soft; ln x.in hard; mkdir folder
         echo 'int main() {}' > main.cpp; echo '<svg></svg>' > logo.svg",
    );
    for args in [
        "x.in --svg x.in",
        "--svg ./x.in < x.in",
        "x.in --svg soft",
        "hard --svg x.in",
        "<(cat x.in) --svg x.in",
        "x.in --svg main.cpp",
        "x.in --svg logo.svg",
    ] {
        without_a_trace(&folder, &format!("cli explain banana {args}"))
            .assert_error(2, "exists, and is not a picture that explain drew");
    }
    for (name, message) in
        [("a.png", "name it a.svg"), ("b.JPG", "name it b.svg"), ("folder", "is a folder")]
    {
        without_a_trace(&folder, &format!("{DRAW} --svg {name}")).assert_error(2, message);
    }
}

#[test]
fn an_earlier_picture_is_replaced_whole_or_not_at_all() {
    let folder = folder_with(&format!(
        "touch old.svg; {DRAW} --at 0 --svg old.svg; chmod 640 old.svg; ln -s old.svg link"
    ));
    without_a_trace(&folder, &format!("ulimit -f 1; {DRAW} --svg link"))
        .assert_error(2, "cannot write link");
    let script = format!("{DRAW} --svg link >/dev/null; stat -c %a old.svg; grep after old.svg");
    assert_eq!(shell(folder.path(), &script).success(), "640\nbanana after event 23\n");
}

#[test]
fn a_log_replaces_nothing_but_an_earlier_log() {
    let folder = folder_with(
        "cli gen relay --size 900 --seed 1 --out 1.in; ln 1.in hard; echo 'int x;' > main.cpp
         (cat 1.in; echo my notes) > notes; cli gen banana --size 9 --seed 1 --out banana.in",
    );
    for command in ["gen relay --size 9", "encrypt 1.in", "decrypt 1.in"] {
        for name in ["main.cpp", "notes", "banana.in"] {
            without_a_trace(&folder, &format!("cli {command} --out {name}"))
                .assert_error(2, "exists, and is not a relay log");
        }
    }
    for (script, code, message) in [
        ("cli decrypt 1.in --out hard", 2, "hard is the input"),
        ("cli decrypt --out 1.in < 1.in", 2, "1.in is the input"),
        ("cli decrypt notes --out 1.in", 1, "notes:902:1"),
        ("ulimit -f 1; cli gen relay --size 900 --out 1.in", 2, "cannot write 1.in"),
    ] {
        without_a_trace(&folder, script).assert_error(code, message);
    }
}

#[test]
fn pack_removes_only_what_it_made() {
    let folder = folder_with("mkdir keep");
    for target in ["nope/../keep", "nope/../keep/new", "nope/../keep/../set.zip"] {
        without_a_trace(&folder, &format!("cli pack relay {target} > /dev/full"))
            .assert_error(2, "cannot write to standard output");
    }
}

#[test]
fn a_pack_that_fails_leaves_things_as_they_were() {
    let folder = folder_with("mkdir empty");
    // The first subtask fits under this limit on a file's size, and the second does not.
    for (target, file) in [("new/deep", "/relay004"), ("empty", "/relay004"), ("new/set.zip", "")] {
        without_a_trace(&folder, &format!("ulimit -f 500; cli pack relay {target}"))
            .assert_error(2, &format!("cannot write {target}{file}"));
    }
    // A full pipe holds it, at the report of its seed or at its listing, until the signal comes.
    for (stream, sign) in [(2, "new"), (1, "new/.unfinished-*/relay030.in")] {
        let script = format!(
            "{FULL_PIPE}; timeout -s KILL 100 cli pack relay new/set {stream}>&3 &
             until [ -e {sign} ]; do kill -0 $! || exit; sleep 0.01; done; kill $!; wait $!"
        );
        assert_eq!(without_a_trace(&folder, &script).code, Some(130));
    }
}

#[test]
fn a_pack_that_is_killed_leaves_no_part_of_a_set() {
    let folder = folder_with("mkdir -m 750 empty");
    let script = "for target in new empty; do
            strace -o /dev/null -e inject=write:signal=KILL:when=20 cli pack relay $target --seed 1
        done; find * .unfinished-*/relay001.in | grep -o '[a-z][a-z0-9.]*$'
        cli pack relay empty >/dev/null; stat -c %a empty; ls -A empty | wc -l";
    let found = shell(folder.path(), script).success();
    assert_eq!(found, "empty\nrelay001.in\nrelay001.in\n750\n60\n");
}

#[test]
fn a_shared_folder_takes_every_kind_of_file() {
    let shared = "strace -f -y -o trace -e trace=close,link,linkat,rename,renameat,renameat2,unlink \
                  -e inject=renameat2:error=EINVAL -e inject=linkat:error=EPERM";
    let folder = folder_with("echo mine > counterexample.in");
    for (command, code, file) in [
        ("cli stress banana --seed 1 --shrink-time 0 -- true", 1, "counterexample-2.out"),
        ("cli pack relay set.zip", 0, "set.zip"),
        ("cli gen relay --size 5 --out 1.in", 0, "1.in"),
        (&format!("{DRAW} --svg a.svg"), 0, "a.svg"),
    ] {
        assert_eq!(shell(folder.path(), &format!("{shared} {command}")).code, Some(code));
        let trace = shell(folder.path(), &format!("test -s {file} && grep unfinished- trace"));
        // Such a folder also refuses to rename or remove a file that is open.
        let mut closed = Vec::new();
        for line in trace.success().lines() {
            let name = &line.split_once(".unfinished-").unwrap().1[..6];
            closed.extend(line.contains("close(").then_some(name));
            assert!(closed.contains(&name), "{line}");
        }
    }
    assert_eq!(shell(folder.path(), "cat counterexample.in; ls -A | wc -l").success(), "mine\n7\n");
}
