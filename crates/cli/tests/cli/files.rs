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

/// Each command that writes one file, without the file's name.
const WRITERS: [&str; 6] = [
    "cli gen relay --size 9 --seed 1 --out",
    "cli encrypt 1.in --out",
    "cli decrypt 1.in --out",
    "cli relay 1.in --out",
    "cli banana banana.in --out",
    "cli explain relay 1.in --at 9 >/dev/null --svg",
];
const LOGS: &str = "cli gen relay --size 900 --seed 1 --out 1.in; cli gen banana --size 9 --seed 1 --out banana.in";

#[test]
fn no_file_is_replaced_without_force() {
    for writer in WRITERS {
        let folder = folder_with(&format!(
            "{LOGS}; {writer} earlier; touch empty; echo mine > notes; ln -s notes link; ln -s none broken"
        ));
        for name in ["earlier", "empty", "notes", "link", "broken"] {
            without_a_trace(&folder, &format!("{writer} {name}"))
                .assert_error(2, &format!("{name} exists: add --force to replace it"));
        }
        let script = format!(
            "chmod 640 notes; {writer} link --force && cmp earlier notes && {writer} /dev/null
             stat -c %a notes; readlink link"
        );
        assert_eq!(shell(folder.path(), &script).success(), "640\nnotes\n", "{writer}");
    }
}

#[test]
fn not_even_force_replaces_a_commands_input() {
    let folder = folder_with(&format!("{LOGS}; ln 1.in hard; ln -s 1.in soft"));
    for command in ["decrypt", "encrypt", "relay", "explain relay"] {
        let out = if command.starts_with("explain") { "--svg" } else { "--out" };
        for files in ["1.in 1.in", "./1.in < 1.in", "hard 1.in", "soft 1.in"] {
            without_a_trace(&folder, &format!("cli {command} --force {out} {files}"))
                .assert_error(2, " is the input");
        }
    }
}

#[test]
fn a_command_that_fails_leaves_no_file_and_spoils_none() {
    let folder = folder_with(&format!("{LOGS}; (cat 1.in; echo notes) > bad.in; mkdir folder"));
    for (script, code, message) in [
        ("cli relay bad.in --out new", 1, "bad.in:902:1"),
        ("cli banana bad.in --out 1.in --force", 1, "bad.in:1:"),
        ("cli decrypt bad.in --out 1.in --force", 1, "bad.in:902:1"),
        ("ulimit -f 1; cli gen relay --size 900 --out 1.in --force", 2, "cannot write 1.in"),
        ("cli relay 1.in --out folder --force", 2, "is a folder"),
        (&format!("{DRAW} --svg a.png"), 2, "name it a.svg"),
        (&format!("{DRAW} --svg b.JPG"), 2, "name it b.svg"),
    ] {
        without_a_trace(&folder, script).assert_error(code, message);
    }
}

#[test]
fn answers_go_to_a_file_as_they_would_be_printed() {
    let script = "for it in relay banana; do
            sample=$ROOT/fixtures/$it/sample-2
            cli $it $sample.in --out $it.out && cmp $it.out $sample.out || exit
        done";
    assert_eq!(shell(tempdir().unwrap().path(), script).success(), "");
}

#[test]
fn ctrl_c_while_a_file_is_written_leaves_nothing() {
    let folder = folder_with(LOGS);
    for writer in WRITERS
        .into_iter()
        .map(|it| format!("{it} new"))
        .chain(["cli stress relay -- false".to_owned()])
    {
        // A first run tells which call creates the draft, and the signal comes with that call.
        let script = format!(
            "trace=$(mktemp); strace -o $trace -e trace=openat {writer}
             rm -f new counterexample.*; call=$(grep -n -m1 unfinished- $trace | cut -d: -f1); rm $trace
             strace -o /dev/null -e inject=openat:signal=INT:when=$call {writer}"
        );
        assert_eq!(without_a_trace(&folder, &script).code, Some(130), "{writer}");
    }
}

#[test]
fn ctrl_c_while_compiling_leaves_nothing() {
    // The compiler has made its temporary file, and waits for this header until it is killed.
    let folder =
        folder_with("mkdir tmp; mkfifo wait.h; echo \"#include <$PWD/wait.h>\" > main.cpp");
    for command in ["score relay", "stress relay --out new/folder"] {
        let script = format!(
            "TMPDIR=$PWD/tmp timeout -s KILL 100 cli {command} main.cpp &
             exec 3> wait.h; find tmp -name 'cc*' | grep -q . || exit; kill -INT $!; wait $!"
        );
        assert_eq!(without_a_trace(&folder, &script).code, Some(130), "{command}");
    }
}

#[test]
fn ctrl_c_while_the_checks_are_built_leaves_nothing() {
    let folder = folder_with(
        r#"mkdir tmp; mkfifo wait.h
           printf '#ifdef __SANITIZE_ADDRESS__\n#include <%s>\n#endif\n' $PWD/wait.h |
               cat - $ROOT/scripts/baselines/banana.cpp > main.cpp"#,
    );
    let script = "TMPDIR=$PWD/tmp timeout -s KILL 100 cli stress banana --time-limit 60 main.cpp &
                  exec 3> wait.h; kill -INT $!; wait $!";
    assert_eq!(without_a_trace(&folder, script).code, Some(130));
}

#[test]
fn with_force_a_set_replaces_its_own_files_and_no_others() {
    let folder = folder_with(
        "mkdir -p set/{source/ann,data/banana}; echo mine | tee set/source/ann/a.cpp set/data/banana/{notes,banana001.in} > set.zip",
    );
    let script = "cli pack banana set --judge lemon --force >/dev/null && cli pack banana set.zip --force >/dev/null
        cat set/source/ann/a.cpp set/data/banana/notes; head -qc2 set/data/banana/banana001.in set.zip; ls -A . set";
    let expected = "mine\nmine\n10PK.:\nset\nset.zip\n\nset:\nbanana.cdf\ndata\nsource\n";
    assert_eq!(shell(folder.path(), script).success(), expected);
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
    // The signal comes with one of the first files.
    let script =
        "strace -o /dev/null -e inject=write:signal=INT:when=9 cli pack relay new/set --seed 1";
    assert_eq!(without_a_trace(&folder, script).code, Some(130));
}

#[test]
fn a_pack_that_is_killed_leaves_no_part_of_a_set() {
    let folder = folder_with("mkdir -m 750 empty");
    let script = "for target in new empty; do
            strace -o /dev/null -e inject=write:signal=KILL:when=20 cli pack relay $target --seed 1
        done; ls . empty; ls -d {.,empty}/.unfinished-*/relay001.in | wc -l; rm -r empty/.unfinished-*
        cli pack relay empty >/dev/null; stat -c %a empty; ls -A empty | wc -l";
    let found = shell(folder.path(), script).success();
    assert_eq!(found, ".:\nempty\n\nempty:\n2\n750\n60\n");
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
