//! Tests of `stress` whose programs or surroundings need a shell to set up.

use tempfile::tempdir;

use crate::shell::*;

#[test]
fn the_printed_command_repeats_the_run_and_no_file_is_overwritten() {
    let folder = tempdir().unwrap();
    let script = "mkdir 'a b'; echo mine > 'a b/counterexample.out'
                  cli stress banana --out 'a b' -- sh -c 'echo \"$1\"' $'\\e' \"it's\"";
    let first = shell(folder.path(), script).out;
    assert!(first.contains("actual:   it's") && !first.contains('\x1b'), "{first}");
    let second =
        shell(folder.path(), first.lines().find_map(|it| it.strip_prefix("repeat:")).unwrap()).out;
    assert_eq!(second, first);
    let names = shell(folder.path(), "cd 'a b'; cat counterexample.out; ls | wc -l").success();
    assert_eq!(names.split_whitespace().collect::<Vec<_>>(), ["mine", "3"]);
}

#[test]
fn output_is_compared_by_line_as_the_judges_do() {
    let folder = tempdir().unwrap();
    let stress = |program: &str| {
        let input = "--input $ROOT/fixtures/banana/sample-1.in --time-limit 60";
        shell(folder.path(), &format!("cli stress banana {input} -- sh -c '{program}'"))
    };
    for forgiven in ["sed s/$/\\\\r/", "sed \"s/$/ \\t /\"", "head -c -1", "cat; echo; echo \" \""]
    {
        stress(&format!("cli banana | {forgiven}")).success();
    }
    for misplaced in ["xargs", "sed \"s/^/ /\"", "sed G", "{ echo; cat; }", "tr \"\\n\" \"\\r\""] {
        stress(&format!("cli banana | {misplaced}"))
            .assert_verdict("wrong answer: the numbers are right, but the lines are not");
    }
    for (encoding, printed) in [
        ("UTF-8", "printf \"\\357\\273\\277\"; cli banana"),
        ("UTF-16", "cli banana | iconv -t UTF-16"),
    ] {
        stress(printed).assert_verdict(&format!("{encoding} byte-order mark (BOM)"));
    }
    stress("cli banana | sed s/^/0/").assert_verdict("expected: 1\n  actual:   01");
    assert!(stress("true").out.contains("expected: 1\n  actual:   (nothing"));
    assert!(stress("cli banana; echo 7").out.contains("expected: (nothing)\n  actual:   7"));
}

#[test]
fn only_the_programs_faults_exit_with_1() {
    let folder = tempdir().unwrap();
    let here = |script| shell(folder.path(), script);
    here("cli stress relay -- ./absent").assert_error(2, "cannot start ./absent");
    here("cli stress relay").assert_error(2, "<PROGRAM>");
    here("cli stress relay --input $ROOT/fixtures/relay/refused-r.in -- true")
        .assert_error(2, "5:7: rank 5");
    here("cli stress relay --input $ROOT/fixtures/relay/sample-1.in --subtask 9 -- true")
        .assert_error(2, "T is 0");
    here("cli stress relay --input $ROOT/fixtures/relay/text-crlf.in -- cli relay")
        .assert_error(0, "strict format");
    for (program, code) in [("false", 1), ("cli banana", 0)] {
        let script = format!("cli stress banana --seed 1 --cases 1 -- {program}");
        let closed = std::io::pipe().unwrap().1;
        assert_eq!(
            bash(folder.path(), &script).stdout(closed).status().unwrap().code(),
            Some(code)
        );
    }
}

#[test]
fn a_program_that_cannot_start_gets_its_name_and_the_systems_error() {
    let folder = tempdir().unwrap();
    let setting = r"printf '#!/bin/sh\n' > locked; printf 'MZ\0' > a.exe; chmod +x a.exe";
    shell(folder.path(), setting).success();
    for (program, error) in [
        ("./locked", "Permission denied"),
        ("./a.exe", "Exec format error"),
        ("no-such-program", "No such file or directory"),
    ] {
        for command in ["stress banana", "stress banana --judge hydro", "score banana --"] {
            let ran = shell(folder.path(), &format!("cli {command} {program}"));
            ran.assert_error(2, &format!("error: cannot start {program}: {error}"));
            assert_eq!(ran.out, "");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_folder_that_takes_no_counterexample_is_refused_before_the_first_run() {
    let folder = tempdir().unwrap();
    for out in ["/proc", "/proc/new/folder", "/dev/null/x"] {
        let script = format!("cli stress banana --out {out} -- touch ran");
        shell(folder.path(), &script).assert_error(2, &format!(" {out}"));
    }
    assert_eq!(crate::support::names(folder.path()), [""; 0]);
}
