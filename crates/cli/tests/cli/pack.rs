//! A packed set is legal, small enough, has every edge, and fails the wrong programs.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::Path;

use banana_core::Tree;
use itertools::Itertools;
use tempfile::tempdir;
use yaml_rust2::{Yaml, YamlLoader};

use crate::shell::*;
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

/// Packs for both judges with one seed, and checks all that does not depend on the problem.
fn check_set(
    problem: &str,
    tests_by_subtask: &[usize],
    scores: &[i64],
    seconds: i64,
) -> Vec<String> {
    let folder = tempdir().unwrap();
    let script = format!(
        "cli pack {problem} luogu --judge luogu --seed 1 && cli pack {problem} set.zip --judge hydro --seed 1"
    );
    assert_eq!(shell(folder.path(), &script).err, "");
    let zip = fs::File::open(folder.path().join("set.zip")).unwrap();
    let zipped = zip.metadata().unwrap().len();
    zip::ZipArchive::new(zip).unwrap().extract(folder.path().join("hydro")).unwrap();
    shell(folder.path(), "diff -r -x 'config.*' luogu hydro").success();
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let yaml = |name| -> Yaml { YamlLoader::load_from_str(&read(name)).unwrap().remove(0) };
    let (luogu, hydro) = (yaml("luogu/config.yml"), yaml("hydro/config.yaml"));
    assert_eq!(hydro["time"].as_str(), Some(format!("{seconds}s").as_str()));
    assert_eq!(hydro["memory"].as_str(), Some("512m"));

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

            let [log, answers] = [input, output].map(|name| read(&format!("luogu/{name}")));
            cli(&format!("validate {problem} --subtask {id}"), &log).success();
            assert!(cli(problem, &log).success() == answers);
            plain += log.len() + answers.len();
            logs.push(log);
        }
    }
    assert_eq!(fs::read_dir(folder.path().join("luogu")).unwrap().count(), 2 * logs.len() + 1);
    assert!(plain < 100_000_000 && zipped < 50_000_000, "{plain} bytes, {zipped} zipped");
    assert!(logs.len() as i64 * seconds <= 60, "Hydro's cap on the total time");
    for sample in files(&root().join("fixtures").join(problem), "in") {
        let is_sample = sample.file_name().unwrap().to_str().unwrap().starts_with("sample");
        assert!(!is_sample || logs.contains(&fs::read_to_string(&sample).unwrap()), "{sample:?}");
    }

    logs
}

#[test]
fn the_relay_set() {
    let logs = check_set("relay", &[3, 3, 3, 2, 3, 3, 4, 3, 3, 3], &[10; 10], 2);
    // The edges that no sample shows are in the first tests of points 8 and 10 alone.
    let is_unfair = |edge: &&str| {
        edge.contains(['=', '>']) || edge.ends_with("today") || edge.ends_with("multiple")
    };
    let unfair = logs.iter().positions(|log| relay_edges(log).iter().any(is_unfair));
    assert_eq!(unfair.collect_vec(), [21, 27]);
    let edges: Edges = logs.iter().flat_map(|log| relay_edges(log)).collect();
    assert_eq!(
        edges.iter().join(", "),
        "composite p, even p, huge p, refill, scale today, sum today, tiny p, \
         x = p, x > p, x a multiple, y = 0, y = p, y > p"
    );
}

#[test]
fn the_banana_set() {
    let logs = check_set("banana", &[10, 11, 10, 10, 16], &[10, 20, 20, 20, 30], 1);
    let edges: Edges = logs.iter().flat_map(|log| banana_edges(log)).collect();
    assert_eq!(edges.iter().join(", "), "head, hub, n = 10^18, on a stump, recut");
}

fn listing(folder: &Path) -> String {
    shell(folder, "find . -mindepth 1 | sort").success()
}

#[test]
fn a_plain_set_is_tests_alone_and_limits_reach_the_configuration() {
    let folder = tempdir().unwrap();
    shell(folder.path(), "cli pack relay .").success();
    let expected = (1..=30).map(|test| format!("./relay{test:03}.in\n./relay{test:03}.out\n"));
    assert_eq!(listing(folder.path()), expected.collect::<String>());
    let script = "cli pack relay h --judge hydro --time-limit 1.5 --memory-limit 64 >&2; head -2 h/config.yaml";
    assert_eq!(shell(folder.path(), script).success(), "time: 1500ms\nmemory: 64m\n");
}

#[test]
fn a_failure_leaves_things_as_they_were() {
    let folder = tempdir().unwrap();
    let here = |script| shell(folder.path(), script);
    here("mkdir full empty; touch full/mine; cli pack relay full")
        .assert_error(2, "full is not empty");
    here("cli pack relay full/mine").assert_error(2, "cannot use full/mine as a folder");
    here("cli pack relay new --time-limit nan").assert_error(2, "number of seconds");
    // The first subtask fits under this limit on a file's size, and the second does not.
    here("trap '' XFSZ; ulimit -f 500; cli pack relay new/deep")
        .assert_error(2, "cannot write new/deep/relay004");
    here("trap '' XFSZ; ulimit -f 500; cli pack relay empty").assert_error(2, "cannot write");
    here("trap '' XFSZ; ulimit -f 500; cli pack relay new/set.zip")
        .assert_error(2, "cannot write new/set.zip");
    here("touch full/mine.zip; cli pack relay full/mine.zip")
        .assert_error(2, "full/mine.zip exists");
    for target in ["new", "empty", "new.zip"].iter().filter(|_| cfg!(target_os = "linux")) {
        shell(folder.path(), &format!("cli pack relay {target} > /dev/full"))
            .assert_error(2, "cannot write to standard output");
    }
    here("cli pack banana new & until [ -d new ]; do sleep 0.01; done; kill $!; wait $!")
        .assert_error(130, "interrupted");
    assert_eq!(listing(folder.path()), "./empty\n./full\n./full/mine\n./full/mine.zip\n");
}

#[test]
fn limits_past_hydros_caps_get_a_warning() {
    let ran =
        shell(tempdir().unwrap().path(), "cli pack relay d --time-limit 2.1 --memory-limit 513");
    ran.assert_error(0, "warning: 30 tests of 2.1 s make 63 s, past Hydro's default cap of 60 s");
    ran.assert_error(0, "warning: 513 MiB is past Hydro's default cap of 512 MiB");
}

#[test]
fn a_closed_pipe_leaves_the_set_in_place() {
    let (folder, closed) = (tempdir().unwrap(), std::io::pipe().unwrap().1);
    assert!(bash(folder.path(), "cli pack relay .").stdout(closed).status().unwrap().success());
    assert_eq!(files(folder.path(), "in").len(), 30);
}
