//! A packed set is legal, small enough, has every edge, and fails the wrong programs.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::Path;

use banana_core::Tree;
use itertools::Itertools;
use tempfile::tempdir;
use yaml_rust2::{Yaml, YamlLoader};

use crate::sets::{SEED, packed};
use crate::sources::{PYTHON, has_python};
use crate::support::*;

type Edges = BTreeSet<&'static str>;

fn note(edges: &mut Edges, found: &[(&'static str, bool)]) {
    edges.extend(found.iter().filter(|(_, holds)| *holds).map(|(name, _)| name));
}

fn relay_edges(log: &str) -> Edges {
    let rows = rows(&cli("decrypt", log).success());
    let (p, mut size, mut edges) = (rows[0][1], 0, Edges::new());
    let odd_composite = p % 2 == 1 && (3..p.isqrt()).any(|divisor| p % divisor == 0);
    note(&mut edges, &[("tiny p", p < 10), ("even p", p % 2 == 0 && p > 10)]);
    note(&mut edges, &[("composite p", odd_composite), ("huge p", p > (1 << 30) - 100)]);
    for (today, row) in (1..).zip(&rows[1..]) {
        match row[..] {
            [1, 0] => size -= 1,
            [1, x] => {
                note(
                    &mut edges,
                    &[("x = p", x == p), ("x > p", x > p), ("refill", size == 0 && today > 1)],
                );
                note(&mut edges, &[("x a multiple", x > p && x % p == 0)]);
                size += 1;
            }
            [2, s, _, _, y] => {
                note(&mut edges, &[("scale today", s == today), ("y = 0", y == 0)]);
                note(&mut edges, &[("y = p", y == p), ("y > p", y > p)]);
            }
            _ => note(&mut edges, &[("sum today", row[1] == today)]),
        }
    }
    edges
}

fn banana_edges(log: &str) -> Edges {
    let (mut tree, mut edges) = (Tree::new(), Edges::new());
    let (mut bunches, mut shortened, mut hung) = (vec![(1, 1)], BTreeSet::new(), HashMap::new());
    for row in rows(log).iter().skip(1).filter(|row| row.len() > 1) {
        let node = row[1];
        let (first, length) = bunches[bunches.partition_point(|bunch| bunch.0 <= node) - 1];
        let head = node - (node - first) % length;
        if let [1, _, length, count] = row[..] {
            bunches.push((*tree.grow(node, length, count).unwrap().start(), length));
            let siblings = hung.entry(node).and_modify(|count| *count += 1).or_insert(1);
            note(
                &mut edges,
                &[("on a stump", shortened.contains(&head)), ("hub", *siblings > 1000)],
            );
        } else {
            tree.cut(node).unwrap();
            note(
                &mut edges,
                &[("head", node == head && length > 1), ("recut", !shortened.insert(head))],
            );
        }
    }
    note(&mut edges, &[("n = 10^18", tree.newest() == 10_u64.pow(18))]);
    edges
}

/// Unpacks a zip into a new folder, and checks its checksums.
pub fn unzip(zip: &Path, folder: &Path) {
    let zip = rawzip::ZipArchive::from_slice(fs::read(zip).unwrap()).unwrap();
    fs::create_dir(folder).unwrap();
    for entry in zip.entries().map(Result::unwrap) {
        let path = folder.join(str::from_utf8(entry.file_path().as_ref()).unwrap());
        if entry.is_dir() {
            fs::create_dir_all(path).unwrap();
            continue;
        }
        let packed = zip.get_entry(entry.wayfinder()).unwrap();
        let bytes = miniz_oxide::inflate::decompress_to_vec(packed.data()).unwrap();
        assert_eq!(rawzip::crc32(&bytes), entry.crc32());
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
}

/// Packs for both judges with one seed, and checks all that does not depend on the problem.
fn check_set(
    problem: &str,
    tests_by_subtask: &[usize],
    scores: &[i64],
    seconds: i64,
) -> Vec<String> {
    let folder = tempdir().unwrap();
    for target in ["luogu --judge luogu", "set.zip --judge hydro"] {
        let ran = cli_in(folder.path(), &format!("pack {problem} {target} --seed 1"), "");
        assert_eq!((ran.code, ran.err.as_str()), (Some(0), ""));
    }
    let zipped = folder.path().join("set.zip").metadata().unwrap().len();
    unzip(&folder.path().join("set.zip"), &folder.path().join("hydro"));
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let yaml = |name| -> Yaml { YamlLoader::load_from_str(&read(name)).unwrap().remove(0) };
    let (luogu, hydro) = (yaml("luogu/config.yml"), yaml("hydro/config.yaml"));
    assert_eq!(hydro["time"].as_str(), Some(format!("{seconds}s").as_str()));
    assert_eq!(hydro["memory"].as_str(), Some("512m"));
    for language in ["java", "kt", "kt.jvm"] {
        assert_eq!(hydro["time_limit_rate"][language].as_i64(), Some(1), "Hydro would double it");
    }

    let (mut logs, mut plain) = (Vec::new(), 0);
    assert_eq!(hydro["subtasks"].as_vec().unwrap().len(), scores.len());
    for (id, (&tests, &score)) in (1..).zip(tests_by_subtask.iter().zip(scores)) {
        let group = &hydro["subtasks"][id as usize - 1];
        assert_eq!([group["id"].as_i64(), group["score"].as_i64()], [Some(id), Some(score)]);
        assert_eq!(
            (group["type"].as_str(), group["cases"].as_vec().unwrap().len()),
            (Some("min"), tests)
        );
        for case in group["cases"].as_vec().unwrap() {
            let [input, output] =
                ["in", "out"].map(|kind| format!("{problem}{:03}.{kind}", logs.len() + 1));
            assert_eq!(
                [case["input"].as_str(), case["output"].as_str()],
                [Some(&*input), Some(&*output)]
            );
            let entry = ["timeLimit", "memoryLimit", "score", "subtaskId"]
                .map(|key| luogu[&*input][key].as_i64());
            assert_eq!(entry, [seconds * 1000, 512 * 1024, score, id].map(Some));

            let zipped_pair = [&input, &output].map(|name| read(&format!("hydro/{name}")));
            let [log, answers] = [input, output].map(|name| read(&format!("luogu/{name}")));
            assert!(zipped_pair == [&*log, &*answers]);
            cli(&format!("validate {problem} --subtask {id}"), &log).success();
            assert!(cli(problem, &log).success() == answers);
            plain += log.len() + answers.len();
            logs.push(log);
        }
    }
    for judge in ["luogu", "hydro"] {
        assert_eq!(names(&folder.path().join(judge)).len(), 2 * logs.len() + 1);
    }
    assert!(plain < 100_000_000 && zipped < 50_000_000, "{plain} bytes, {zipped} zipped");
    assert!(2 * logs.len() + 1 + 4 < 100, "Hydro's cap on files, with four attachments");
    assert!(logs.len() as i64 * seconds <= 60, "Hydro's cap on the total time");
    for sample in files(&root().join("fixtures").join(problem), "in") {
        let is_sample = sample.file_name().unwrap().to_str().unwrap().starts_with("sample");
        assert!(!is_sample || logs.contains(&fs::read_to_string(&sample).unwrap()), "{sample:?}");
    }

    logs
}

#[test]
#[cfg_attr(windows, ignore = "Wine's pipes are too slow for 100 MB")]
fn the_relay_set() {
    let logs = check_set("relay", &[3, 3, 3, 2, 3, 3, 4, 3, 3, 3], &[10; 10], 2);
    // The edges that no sample shows are in the first tests of points 8 and 10 alone.
    let is_unfair = |edge: &&str| {
        edge.contains(['=', '>']) || edge.ends_with("today") || edge.ends_with("multiple")
    };
    let edges = logs.iter().map(|log| relay_edges(log)).collect_vec();
    let unfair = edges.iter().positions(|edges| edges.iter().any(is_unfair));
    assert_eq!(unfair.collect_vec(), [21, 27]);
    let edges: Edges = edges.into_iter().flatten().collect();
    assert_eq!(
        edges.iter().join(", "),
        "composite p, even p, huge p, refill, scale today, sum today, tiny p, \
         x = p, x > p, x a multiple, y = 0, y = p, y > p"
    );
}

#[test]
#[cfg_attr(windows, ignore = "Wine's pipes are too slow for 100 MB")]
fn the_banana_set() {
    let logs = check_set("banana", &[6, 9, 9, 9, 14], &[10, 20, 20, 20, 30], 1);
    let edges: Edges = logs.iter().flat_map(|log| banana_edges(log)).collect();
    assert_eq!(edges.iter().join(", "), "head, hub, n = 10^18, on a stump, recut");
}

#[test]
fn a_plain_set_is_tests_alone_in_a_folder_or_a_zip() {
    let folder = tempdir().unwrap();
    cli_in(folder.path(), &format!("pack relay set.ZIP --seed {SEED}"), "").success();
    let expected = (1..=30)
        .flat_map(|test| ["in", "out"].map(|it| format!("relay{test:03}.{it}")))
        .collect_vec();
    let (plain, unpacked) = (&packed("relay").folder, folder.path().join("unpacked"));
    unzip(&folder.path().join("set.ZIP"), &unpacked);
    assert_eq!([&names(plain), &names(&unpacked)], [&expected; 2]);
    for name in expected {
        assert!(fs::read(plain.join(&name)).unwrap() == fs::read(unpacked.join(&name)).unwrap());
    }
    // Another's reader must take it too.
    if has_python() {
        let mut python = std::process::Command::new(PYTHON);
        python.args(["-m", "zipfile", "-t", "set.ZIP"]).current_dir(folder.path());
        assert_eq!(run(python, "").success().trim(), "Done testing");
    }
}

#[test]
#[cfg_attr(windows, ignore = "Wine takes too long over a fourth set")]
fn a_lemon_contest_scores_each_subtask_as_one_case() {
    let folder = tempdir().unwrap();
    for target in ["contest", "set.zip"] {
        let args = format!("pack banana {target} --judge lemon --time-limit 1.5 --seed 1");
        let ran = cli_in(folder.path(), &args, "");
        assert_eq!((ran.code, ran.err.as_str()), (Some(0), ""), "Hydro's caps do not apply");
    }
    unzip(&folder.path().join("set.zip"), &folder.path().join("unpacked"));
    for contest in ["contest", "unpacked"].map(|name| folder.path().join(name)) {
        assert_eq!(names(&contest), ["banana.cdf", "data", "source"]);
        assert_eq!(names(&contest.join("source")), [""; 0]);
        let origin = text_of(&contest.join("data/banana/origin.txt"));
        assert!(origin.ends_with("TARGET --judge lemon --seed 1 --time-limit 1.5\n"), "{origin}");
        let text = fs::read_to_string(contest.join("banana.cdf")).unwrap();
        assert!(text.starts_with('{'));
        let mut cdf = jzon::parse(&text).unwrap();
        let cases = cdf["tasks"][0].remove("testCases");
        let expected = jzon::object! {
            version: "1.0", contestTitle: "banana", contestants: [],
            tasks: [{
                problemTitle: "banana", sourceFileName: "banana", taskType: 0,
                inputFileName: "banana.in", outputFileName: "banana.out",
                standardInputCheck: true, standardOutputCheck: true, subFolderCheck: false,
                comparisonMode: 1, diffArguments: "--ignore-space-change --text --brief",
                realPrecision: 3, specialJudge: "", answerFileExtension: "out",
                compilerConfiguration: {
                    gcc: "default", "g++": "C++14 O2", fpc: "default", jdk: "default",
                    python: "default",
                },
            }],
        };
        assert_eq!(cdf, expected);
        let subtasks = [(10, 1..7), (20, 7..16), (20, 16..25), (20, 25..34), (30, 34..48)];
        for (case, (score, tests)) in cases.members().zip_eq(subtasks) {
            let [inputs, outputs] = ["in", "out"].map(|kind| {
                tests.clone().map(|test| format!("banana/banana{test:03}.{kind}")).collect_vec()
            });
            assert!(
                inputs.iter().chain(&outputs).all(|it| contest.join("data").join(it).is_file())
            );
            let expected = jzon::object! {
                fullScore: score, timeLimit: 1500, memoryLimit: 512,
                inputFiles: inputs, outputFiles: outputs,
            };
            assert_eq!(case, &expected);
        }
    }
}

#[test]
fn limits_reach_the_configuration_and_those_past_hydros_caps_get_a_warning() {
    let folder = tempdir().unwrap();
    let ran =
        cli_in(folder.path(), "pack relay . --judge hydro --time-limit 2.1 --memory-limit 513", "");
    ran.assert_error(0, "warning: 30 tests of 2.1 s make 63 s, past Hydro's default cap of 60 s");
    ran.assert_error(0, "warning: 513 MiB is past Hydro's default cap of 512 MiB");
    let configuration = fs::read_to_string(folder.path().join("config.yaml")).unwrap();
    assert!(configuration.contains("\ntime: 2100ms\nmemory: 513m\n"), "{configuration}");
}

#[test]
#[cfg_attr(windows, ignore = "Wine takes too long over more sets")]
fn a_set_records_the_command_that_repeats_it() {
    let folder = tempdir().unwrap();
    let ran = cli_in(folder.path(), "pack relay first.zip --judge hydro --memory-limit 256", "");
    let first = fs::read(folder.path().join("first.zip")).unwrap();
    unzip(&folder.path().join("first.zip"), &folder.path().join("unpacked"));
    let configuration = text_of(&folder.path().join("unpacked/config.yaml"));
    let origin = configuration.lines().next().unwrap().strip_prefix("# ").unwrap();
    assert!(first.ends_with(origin.as_bytes()), "it is the zip's comment too");

    let version = env!("CARGO_PKG_VERSION");
    let args = origin.strip_prefix(&format!("Made by cli {version}: cli ")).unwrap();
    let printed = format!("repeat with version {version}: ");
    let line = ran.out.lines().find(|line| line.starts_with(&printed)).unwrap();
    assert!(line.ends_with(&args.replace("TARGET", "first.zip")), "{line}");
    cli_in(folder.path(), &args.replace("TARGET", "second.zip"), "").success();
    assert!(fs::read(folder.path().join("second.zip")).unwrap() == first);
}

#[test]
fn a_target_that_holds_anything_is_refused() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("mine.zip"), "mine").unwrap();
    for (args, message) in [
        (".", ". is not empty, it holds mine.zip: add --force"),
        ("mine.zip", "mine.zip exists: add --force"),
        ("mine.zip/set", "cannot use mine.zip as a folder"),
        ("new --time-limit nan", "number of seconds"),
    ] {
        cli_in(folder.path(), &format!("pack relay {args}"), "").assert_error(2, message);
        assert_eq!(names(folder.path()), ["mine.zip"]);
        assert_eq!(fs::read(folder.path().join("mine.zip")).unwrap(), b"mine");
    }
}

#[test]
fn a_closed_pipe_leaves_the_set_in_place() {
    let (folder, closed) = (tempdir().unwrap(), std::io::pipe().unwrap().1);
    let mut pack = std::process::Command::new(CLI);
    pack.args(["pack", "relay", ".", "--seed", "1"]).current_dir(folder.path()).stdout(closed);
    assert!(pack.status().unwrap().success());
    assert_eq!(files(folder.path(), "in").len(), 30);
}
