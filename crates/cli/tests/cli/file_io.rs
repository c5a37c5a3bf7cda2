//! `--file-io`: the program reads `relay.in` and writes `relay.out`.

use crate::contestant::*;
use crate::support::*;

const OPEN: &str = r#"if (!freopen("relay.in", "r", stdin) || getchar() != '8') return 9;
    if (!freopen("relay.out", "w", stdout)) return 9;"#;

fn once(start: &str) -> Ran {
    Contestant::with("main.c", with_prelude("", start)).once("--file-io")
}

#[test]
fn the_answers_are_those_in_the_file_and_the_users_files_stay() {
    let contestant = Contestant::with(
        "main.c",
        with_prelude("", &format!("puts(\"debug\"); fflush(stdout); {OPEN}")),
    );
    contestant.write("relay.in", "mine");
    contestant.once("--file-io").assert_error(0, "judge: LemonLime, ");
    compile(&contestant.path().join("main.c"), &contestant.path().join("built.exe"), "-O0");
    for program in ["built.exe", "-- ./built.exe"] {
        contestant
            .cli(&format!(
                "stress relay --input - --time-limit 60 --file-io --judge hydro {program}"
            ))
            .success();
    }
    assert_eq!(names(contestant.path()), ["built.exe", "main.c", "relay.in"]);
    assert_eq!(contestant.read("relay.in"), "mine");
}

#[test]
fn a_program_that_writes_no_such_file_is_told_so() {
    let ran = once("");
    ran.assert_verdict("wrong answer: it wrote no file relay.out\n");
    ran.assert_verdict(" bytes to standard output\n");
    ran.assert_verdict(" --file-io main.c\n");
    assert!(!ran.out.contains("stdin:"), "{ran:?}");

    let ran = once(r#"fopen("a.in", "r"); fopen("a.out", "w"); return 3;"#);
    ran.assert_verdict("\nfile:    it wrote no file relay.out, and 0 bytes to");
    ran.assert_verdict(if cfg!(windows) {
        "tried to read a.in\n"
    } else {
        "never read relay.in, and opened a.in\n"
    });
    ran.assert_verdict("\nfile:    it made a.out, and ");
}

#[test]
fn the_file_is_compared_and_limited_as_standard_output_is() {
    let ran = once(&format!("{OPEN} puts(\"8\");"));
    ran.assert_verdict("expected: 7\n  actual:   8\n");
    assert!(!ran.out.contains("file:"), "{ran:?}");
    // It stops short of a full disk, and then it waits to be stopped.
    once(&format!("{OPEN} for (int i = 0;;) if (i < 9999) printf(\"%9999d\", i++);"))
        .assert_verdict("output limit: it wrote more than 32 MiB to relay.out\n");
}

#[test]
fn all_that_a_run_writes_is_limited() {
    // Each stops short of a full disk, and then it waits to be stopped.
    let one = "FILE *file = fopen(\"debug.txt\", \"w\"); for (int i = 0;;) if (i < 30000) fprintf(file, \"%9999d\", i++);";
    let many = "for (int i = 0;;) if (i < 300) { char name[99]; sprintf(name, \"%d.txt\", i++);
        FILE *file = fopen(name, \"w\"); fprintf(file, \"%999999d\", 1); fclose(file); }";
    let nameless = "for (int i = 0;;) if (i < 300) fprintf(tmpfile(), \"%999999d\", i++);";
    for start in
        [one, many, nameless].into_iter().take(if cfg!(target_os = "linux") { 3 } else { 2 })
    {
        once(start).assert_verdict("output limit: it wrote more than 64 MiB to files\n");
    }
    once(&format!("fprintf(fopen(\"debug.txt\", \"w\"), \"%40000000d\", 1); {OPEN}")).success();
}

#[test]
#[cfg(unix)]
fn a_command_finds_the_files_that_it_names() {
    let contestant = Contestant::with("run.sh", format!("'{CLI}' relay relay.in > relay.out"));
    let ran =
        contestant.cli("score relay --seed 1 --subtask 1 --time-limit 60 --file-io -- sh run.sh");
    assert!(ran.success().ends_with("score: 10 of 10\n"));
    assert_eq!(names(contestant.path()), ["run.sh"]);
}

#[test]
fn luogu_has_no_such_mode() {
    let contestant = Contestant::with("main.c", ANSWERS);
    for command in ["pack relay set", "score relay main.c", "stress relay main.c"] {
        let ran = contestant.cli(&format!("{command} --judge luogu --file-io"));
        ran.assert_error(2, "Luogu has no file input and output");
        assert_eq!(names(contestant.path()), ["main.c"]);
    }
}
