//! A packed set is legal, small enough, has every edge, and fails the wrong programs.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::io::Write;
use std::path::Path;

use banana_core::Tree;
use flate2::Compression;
use flate2::write::DeflateEncoder;
use itertools::Itertools;
use tempfile::tempdir;
use yaml_rust2::{Yaml, YamlLoader};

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

/// The first events of a log. A program that is wrong on them is wrong on all of it, and the
/// naive ones are too slow for that.
fn start_of(log: &str) -> String {
    let (_, rest) = log.split_at(log.find([' ', '\n']).unwrap());
    format!("5000{}\n", rest.lines().take(5001).join("\n"))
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
        "cli pack {problem} luogu --judge luogu --seed 1 && cli pack {problem} hydro --judge hydro --seed 1"
    );
    shell(folder.path(), &script).success();
    shell(folder.path(), "diff -r -x 'config.*' luogu hydro").success();
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let yaml = |name| -> Yaml { YamlLoader::load_from_str(&read(name)).unwrap().remove(0) };
    let (luogu, hydro) = (yaml("luogu/config.yml"), yaml("hydro/config.yaml"));
    assert_eq!(hydro["time"].as_str(), Some(format!("{seconds}s").as_str()));
    assert_eq!(hydro["memory"].as_str(), Some("512m"));

    let (mut logs, mut plain, mut zipped) = (Vec::new(), 0, 0);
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
            for text in [&log, &answers] {
                let mut zip = DeflateEncoder::new(Vec::new(), Compression::default());
                zip.write_all(text.as_bytes()).unwrap();
                (plain, zipped) = (plain + text.len(), zipped + zip.finish().unwrap().len());
            }
            logs.push(log);
        }
    }
    assert_eq!(fs::read_dir(folder.path().join("luogu")).unwrap().count(), 2 * logs.len() + 1);
    assert!(plain < 100_000_000 && zipped < 50_000_000, "{plain} bytes, {zipped} zipped");

    let is_wrong = |bug: &str, log: &String| {
        let mut program = std::process::Command::new(flawed(problem));
        program.arg(bug);
        run(program, start_of(log)) != cli(problem, start_of(log))
    };
    assert!(!logs.iter().any(|log| is_wrong("", log)));
    for (_, bug) in BUGS.iter().filter(|bug| bug.0 == problem) {
        assert!(logs.iter().any(|log| is_wrong(bug, log)), "{bug} passes");
    }
    logs
}

#[test]
fn the_relay_set() {
    let logs = check_set("relay", &[1; 10], &[10; 10], 2);
    let edges: Edges = logs.iter().flat_map(|log| relay_edges(log)).collect();
    assert_eq!(
        edges.iter().join(", "),
        "composite p, even p, huge p, refill, scale today, sum today, tiny p, \
         x = p, x > p, x a multiple, y = 0, y = p, y > p"
    );
}

#[test]
fn the_banana_set() {
    let logs = check_set("banana", &[4, 4, 3, 4, 5], &[10, 20, 20, 20, 30], 1);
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
    let expected = (1..=10).map(|test| format!("./relay{test:03}.in\n./relay{test:03}.out\n"));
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
    // The first test fits under this limit on a file's size, and the second does not.
    here("trap '' XFSZ; ulimit -f 500; cli pack relay new/deep")
        .assert_error(2, "cannot write new/deep/relay002");
    here("trap '' XFSZ; ulimit -f 500; cli pack relay empty").assert_error(2, "cannot write");
    here("cli pack banana new & until [ -d new ]; do sleep 0.01; done; kill $!; wait $!")
        .assert_error(130, "interrupted");
    assert_eq!(listing(folder.path()), "./empty\n./full\n./full/mine\n");
}
