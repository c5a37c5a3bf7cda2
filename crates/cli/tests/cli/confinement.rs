//! A pupil's program reaches nothing of the coach's, and nothing of another pupil's.

use std::net::TcpListener;

use crate::contestant::*;
use crate::mark::{OPEN, banana_after, cell, coach_with, right, save_again};
use crate::shell::shell;
use crate::sources::{has, has_python};
use crate::support::*;

/// Starts a command on what looks like a kernel without Landlock.
pub const UNCONFINED: &str = "strace -f --seccomp-bpf -o /dev/null -e trace=landlock_create_ruleset \
                              -e inject=landlock_create_ruleset:error=ENOSYS";

/// Whether this kernel confines all that is tried here. If not, the test is skipped aloud.
fn has_landlock() -> bool {
    // SAFETY: with these arguments the call only returns Landlock's version.
    #[allow(unsafe_code)]
    let version = unsafe { nix::libc::syscall(nix::libc::SYS_landlock_create_ruleset, 0, 0, 1) };
    if version < 6 {
        skip("Landlock 6");
    }
    version >= 6
}

#[test]
fn a_program_reaches_only_its_own_folder() {
    if !has_landlock() {
        return;
    }
    let (coach, listener) =
        (coach_with(&[("right/banana.cpp", &right())]), TcpListener::bind("127.0.0.1:0").unwrap());
    let (home, port) = (coach.path().display(), listener.local_addr().unwrap().port());
    let answers = format!("\"{home}/mock/data/banana/banana001.out\"");
    let attempts = [
        format!("fopen({answers}, \"r\")"),
        format!("fopen(\"{home}/mock/source/right/banana.cpp\", \"r\")"),
        format!("fopen(\"{home}/notes.txt\", \"a\")"),
        format!("fopen(\"{home}/new.txt\", \"w\")"),
        format!("!truncate(\"{home}/notes.txt\", 1)"),
        format!("!symlink({answers}, \"soft\")"),
        format!("!link({answers}, \"hard\")"),
        "opendir(\"../..\")".to_owned(),
        "opendir(\"/proc\")".to_owned(),
        "getenv(\"ROOT\")".to_owned(),
        "!kill(getppid(), 0)".to_owned(),
        format!(
            "[] {{ sockaddr_in to = {{AF_INET, htons({port}), {{htonl(INADDR_LOOPBACK)}}}};
                   return !connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr *)&to, sizeof to); }}()"
        ),
    ];
    // It is right only if so many of its attempts succeed, and it can use its own folder and input.
    let program = |successes: usize| {
        let headers = ["arpa/inet.h", "dirent.h", "signal.h", "unistd.h"]
            .map(|it| format!("#include <{it}>\n"));
        let count = attempts.iter().map(|it| format!("+ !!({it})")).collect::<String>();
        let own = r#"if (!fopen("own.txt", "w") || !fopen("/dev/stdin", "r") || !fopen("/dev/null", "w")) return 8;"#;
        headers.concat()
            + &banana_after(&format!("if (0 {count} != {successes}) return 7; {own} {OPEN}"))
    };
    coach.write("mock/source/prying/banana.cpp", program(0));
    coach.write(
        "mock/source/thief/banana.cpp",
        format!("#include \"{home}/mock/source/right/banana.cpp\"\n"),
    );
    let ran = shell(
        coach.path(),
        "mkdir mock/source/linked; ln -s ../right/banana.cpp mock/source/linked; cli mark mock",
    );
    assert!(ran.code == Some(2) && !ran.err.contains("confine"), "{ran:?}");
    assert_eq!(
        ["right", "prying", "thief", "linked"].map(|it| cell(&coach, it, "banana")),
        ["100", "100", "0", ""]
    );
    assert_eq!(coach.read("notes.txt"), "mine");

    // The attempts are real ones, as each succeeds where nothing can be confined.
    coach.write("alone/prying.cpp", program(attempts.len()));
    let ran = shell(
        coach.path(),
        &format!("{UNCONFINED} cli score banana alone --file-io --subtask 1 --time-limit 60"),
    );
    assert_eq!(ran.err.matches("programs cannot be confined here").count(), 1, "{ran:?}");
    assert!(ran.out.ends_with("accepted\n"), "{ran:?}");
}

#[test]
fn a_contest_among_the_compilers_own_files_is_out_of_reach_too() {
    if !has_landlock() {
        return;
    }
    let coach = coach_with(&[]);
    let prefix = coach.path().join("lib");
    let [beside, within] =
        ["library.txt", "mock/data/banana/banana001.out"].map(|it| prefix.join(it));
    let start =
        format!("if (!fopen({beside:?}, \"r\") || fopen({within:?}, \"r\")) return 7; {OPEN}");
    coach.write("mock/source/ann/banana.cpp", banana_after(&start));
    let script = r#"mkdir bin lib; mv mock lib; touch lib/library.txt; ln -s mock lib/shortcut
        printf '#!/bin/sh\nexec %s "$@"\n' $(type -P g++) > bin/g++; chmod +x bin/g++
        PATH=$PWD/bin:$PATH cli score banana lib/mock"#;
    assert!(shell(coach.path(), script).success().ends_with("accepted\n"));
}

#[test]
fn every_language_works_confined() {
    let coach = coach_with(&[]);
    // On these tests each of them prints the right answers.
    let programs = [
        (true, "c", "#include <stdio.h>\nint main(void) { puts(\"1\"); return 0; }"),
        (
            has("javac"),
            "java",
            "public class banana { public static void main(String[] a) { System.out.printf(\"%d%n\", 1); } }",
        ),
        (has_python(), "py", "import collections, random, threading\nprint(1)"),
        (has("rustc"), "rs", "fn main() { println!(\"1\") }"),
    ];
    save_again(&coach, |task| {
        task["standardOutputCheck"] = true.into();
        task["compilerConfiguration"]["rustc"] = "default".into();
        task["testCases"][0]["timeLimit"] = 60_000.into();
    });
    coach.write("mock/data/banana/banana001.in", "1\n3\n");
    coach.write("mock/data/banana/banana001.out", "1\n");
    let programs = programs.iter().filter(|(is_installed, ..)| *is_installed);
    for (_, extension, text) in programs.clone() {
        coach.write(&format!("mock/source/{extension}/banana.{extension}"), text);
    }
    let table = coach.cli("score banana mock --subtask 1").success();
    assert_eq!(table.matches("accepted").count(), programs.count(), "{table}");
}

#[test]
fn a_folder_with_links_to_itself_is_no_trap() {
    let coach = Contestant::with("class/ann/banana.c", "#include \"a/b/banana.c\"\n");
    let script = "ln -s . class/ann/a; ln -s . class/ann/b; mkfifo class/ann/pipe
                  timeout -s KILL 100 cli score banana class";
    let table = shell(coach.path(), script).success();
    assert!(
        table.ends_with("compile error\nnote for ann: passed over: ann/a, ann/b, ann/pipe\n"),
        "{table}"
    );
}
