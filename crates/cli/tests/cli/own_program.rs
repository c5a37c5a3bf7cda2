//! The program that is judged is the one that the user meant, and it cannot touch the user's files.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use crate::contestant::*;
#[cfg(unix)]
use crate::shell::shell;
use crate::sources::has_python;
use crate::support::*;

const ONCE: &str = "stress relay --input - --shrink-time 0 --time-limit 60";

/// A folder with `main.cpp`, and the executable that is built from it under that `name`.
fn built(name: &str, text: &str) -> Contestant {
    let contestant = Contestant::with("main.cpp", text);
    let name = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    compile(&contestant.path().join("main.cpp"), &contestant.path().join(name), "-w");
    contestant
}

#[test]
fn an_executable_older_than_its_source_is_refused() {
    let contestant = built("main", ANSWERS);
    contestant.cli(&format!("{ONCE} main")).success();
    for source in ["main.CC", "main.rs", "main.cpp"] {
        let file = File::create(contestant.path().join(source)).unwrap();
        file.set_modified(SystemTime::now() + Duration::from_secs(60)).unwrap();
        drop(file);
        for command in [ONCE, "score relay"] {
            let ran = contestant.cli(&format!("{command} main"));
            ran.assert_error(2, &format!("is older than its source: pass {source} in its place"));
        }
        fs::remove_file(contestant.path().join(source)).unwrap();
    }
}

#[test]
fn a_bare_name_is_a_file_here_and_never_a_tool_on_the_path() {
    let contestant = built("test", ANSWERS);
    contestant.cli(&format!("{ONCE} test")).success();
    for tool in ["sum", "g++"] {
        contestant
            .cli(&format!("{ONCE} {tool}"))
            .assert_error(2, &format!("cannot start {tool}: "));
    }
}

#[test]
fn neither_a_source_nor_an_executable_reaches_the_users_files() {
    let contestant = built("main", &with_prelude("", "freopen(\"a.out\", \"w\", stdout);"));
    contestant.write("a.out", "mine");
    for program in ["main.cpp", "main"] {
        let ran = contestant.cli(&format!("{ONCE} {program}"));
        ran.assert_verdict("file:    it made a.out, and wrote 0 bytes to standard output\n");
        assert_eq!(contestant.read("a.out"), "mine");
    }
}

#[test]
fn each_run_starts_in_an_empty_folder() {
    let start = "if (fopen(\"seen\", \"r\") || !fopen(\"seen\", \"w\")) return 1; int days,";
    let contestant = Contestant::with("main.c", planted("relay.c", "int days,", start));
    contestant.cli("score relay --subtask 1 --time-limit 60 main.c").success();
}

#[test]
#[cfg(unix)]
fn saving_a_source_or_an_executable_during_a_run_changes_nothing() {
    let contestant = Contestant::with("main.cpp", "");
    let home = contestant.path().display();
    let spoil = format!("system(\"cd {home}; rm -f main; echo spoilt | tee main.cpp > main\");");
    let prelude = "#include <stdlib.h>\nint a[4]; int at(volatile int i) { return a[i] + 3; }";
    let text = with_prelude(prelude, &format!("{spoil} return at(4);"));
    for program in ["main.cpp", "main"] {
        contestant.write("main.cpp", &text);
        compile(&contestant.path().join("main.cpp"), &contestant.path().join("main"), "-w");
        let ran = contestant.cli(&format!("stress relay --seed 1 --time-limit 60 {program}"));
        assert_eq!(contestant.read("main.cpp"), "spoilt\n");
        ran.assert_verdict("crash: exit code 3\n");
        assert_eq!(ran.out.contains("  main.cpp:2 in at: int a[4]; "), program == "main.cpp");
        assert!(!ran.out.contains("stopped early"), "{ran:?}");
    }
}

#[test]
fn python_gets_no_module_from_beside_its_source() {
    if !has_python() {
        return;
    }
    let contestant = Contestant::with("main.py", "import random\nprint('7\\n0')\n");
    contestant.write("random.py", "raise SystemExit(9)");
    contestant.write("abc.py", "raise SystemExit(9)");
    contestant.once("").success();
    contestant.write("helper.py", "print('7\\n0')");
    contestant.write("main.py", "import helper");
    contestant.once("").assert_verdict("No module named 'helper'");
}

#[test]
fn a_source_is_compiled_alone() {
    for header in ["a.h", "../b.h"] {
        let contestant = Contestant::with("sub/main.cpp", format!("#include \"{header}\"\n"));
        contestant.write("sub/a.h", ANSWERS);
        contestant.write("b.h", ANSWERS);
        contestant
            .once("")
            .assert_verdict("\nnext:    a judge gets one file, so paste the header in\n");
    }
}

#[test]
#[cfg(unix)]
fn a_program_runs_in_a_private_folder_with_nothing_beside_it() {
    let script = "stat -c %a .. >&2 || stat -f %Lp .. >&2; ls -A .. >&2; exit 3";
    let contestant = Contestant::with("main", format!("#!/bin/sh\n{script}\n"));
    let ran =
        shell(contestant.path(), "chmod +x main; umask 0; cli stress relay --shrink-time 0 main");
    ran.assert_verdict("\n  700\n  run\nsaved:");
}

#[test]
fn a_source_that_is_huge_or_of_another_language_is_refused() {
    let contestant = Contestant::with("main.pas", "begin end.");
    contestant.once("").assert_error(
        2,
        "main.pas is neither an executable nor a source in a language that cli builds: \
         C++ (.cpp .cc .cxx .c++), C (.c), Java (.java), Python (.py), Rust (.rs)\n",
    );
    File::create(contestant.path().join("big.cpp")).unwrap().set_len((4 << 20) + 1).unwrap();
    contestant.cli("score relay big.cpp").assert_error(2, "the limit for a source is 4 MiB");
}

#[test]
#[cfg(unix)]
fn a_pipe_or_a_device_is_refused_unopened() {
    let folder = tempfile::tempdir().unwrap();
    shell(folder.path(), "mkfifo pipe.cpp pipe; ln -s /dev/zero zero.py").success();
    for name in ["pipe.cpp", "pipe", "zero.py"] {
        shell(folder.path(), &format!("timeout -s KILL 100 cli score relay {name}"))
            .assert_error(2, &format!("{name} is not a regular file"));
    }
}
