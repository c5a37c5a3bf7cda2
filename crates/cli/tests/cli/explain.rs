//! Explanations agree with the statements' own, and pictures are tidy.

use std::fs;

use itertools::Itertools;
use tempfile::tempdir;

use crate::support::*;

#[track_caller]
fn assert_tells(args: &str, input: &str, lines: &[&str]) {
    let told = cli(&format!("explain {args}"), input).success();
    lines.iter().for_each(|line| assert!(told.contains(line), "no {line:?} in\n{told}"));
}

#[test]
fn relay_follows_the_statements_explanation() {
    let lines = [
        "event 3: 1 0\n  #2 leaves rank 2, with strength 3 (mod 10)\n",
        "  #1: 7 -> 4, #4: 4 -> 8 (mod 10)\n",
        "  4 (#1) + 3 (#2)\n  answer: 7 (mod 10)\n",
        "  2 (#1) + 8 (#4)\n  answer: 0 (mod 10)\n",
    ];
    assert_tells("relay", &fixture("relay/sample-1.in"), &lines);
    let keys = [
        "x = 0 xor key 5 = 5\n  #3 joins",
        "x = 5 xor key 5 = 0\n  #3 leaves",
        "y = 7 xor key 5 = 2\n",
    ];
    assert_tells("relay", &fixture("relay/key-turns-drop-and-join.in"), &keys);
    assert_tells("relay", &fixture("relay/drop-from-empty-roster.in"), &["nobody leaves"]);
}

#[test]
fn banana_counts_from_depth_0_and_takes_the_shallowest_of_a_tie() {
    let lines = [
        "adds nodes 2 to 7\n  counts  0: 1 | 1-2: 3\nevent 3: 3\n  answer: 3, at depth 1\n",
        "cuts node 7, at depth 2, and removes 3 nodes\n",
    ];
    assert_tells("banana", &fixture("banana/sample-1.in"), &lines);
}

#[test]
fn at_shows_one_event_and_the_state() {
    let log = fixture("relay/sample-1.in");
    assert_tells(
        "relay --at 5",
        &log,
        &["after event 5:\n  the roster has 2 runners", "#1: 4\n    #4: 8\n"],
    );
    assert_eq!(cli("explain relay --at 5", &log).out.matches("\nevent ").count(), 1);
    assert_tells("relay --at 0", &log, &["the roster has 0 runners"]);
    cli("explain relay --at 9", &log).assert_error(2, "the log has 8 events");
}

#[test]
fn a_faulty_log_is_explained_up_to_its_fault() {
    let ran = cli("explain banana", fixture("banana/refused-was-cut.in"));
    assert!(ran.out.ends_with("answer: 2, at depth 1\n"));
    ran.assert_error(1, &fixture("banana/refused-was-cut.err"));
}

#[test]
fn a_full_size_log_has_readable_lines_and_the_solvers_answers() {
    for problem in PROBLEMS {
        let log = cli_large(&format!("gen {problem} --seed 1"), "");
        let told = cli_large(&format!("explain {problem}"), &log);
        assert!(told.lines().all(|line| line.len() <= 120));
        let answers = told
            .lines()
            .filter_map(|line| line.strip_prefix("  answer: ")?.split([' ', ',']).next());
        assert!(answers.eq(cli_large(problem, &log).lines()));
    }
}

/// A node's x, y, width and height, its fill, and whether it is marked.
type NodeBox = ([u32; 4], String, bool);

/// The picture of a log as its boxes and its texts.
fn draw(args: &str, log: &str) -> (Vec<NodeBox>, Vec<String>) {
    let folder = tempdir().unwrap();
    cli_in(folder.path(), &format!("explain {args} --svg tree.svg"), log).success();
    let svg = fs::read_to_string(folder.path().join("tree.svg")).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let number =
        |node: roxmltree::Node, name| node.attribute(name).unwrap().parse::<u32>().unwrap();
    let boxes =
        document.descendants().filter(|node| node.has_attribute("stroke-width")).map(|node| {
            let frame = ["x", "y", "width", "height"].map(|name| number(node, name));
            assert!(frame[0] + frame[2] <= number(document.root_element(), "width"));
            assert!(frame[1] + frame[3] <= number(document.root_element(), "height"));
            (frame, node.attribute("fill").unwrap().to_owned(), number(node, "stroke-width") > 1)
        });
    let boxes = boxes.collect_vec();
    for [(a, ..), (b, ..)] in boxes.iter().array_combinations() {
        let is_apart =
            |axis: usize| a[axis] + a[axis + 2] < b[axis] || b[axis] + b[axis + 2] < a[axis];
        assert!(is_apart(0) || is_apart(1), "{a:?} overlaps {b:?}");
    }
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    (boxes, texts.map(|node| node.text().unwrap().trim().to_owned()).collect())
}

#[test]
fn pictures_show_the_nodes_without_overlaps() {
    let (boxes, texts) = draw("banana --at 6", &fixture("banana/sample-1.in"));
    assert_eq!(
        boxes.iter().dedup_by_with_count(|a, b| a.1 == b.1).map(|it| it.0).collect_vec(),
        [1, 6, 4, 4]
    );
    assert!(texts.contains(&"depth 3: 6 nodes".to_owned()));

    let (boxes, texts) = draw("relay --at 6", &fixture("relay/sample-1.in"));
    assert_eq!(boxes.iter().map(|it| it.2).collect_vec(), [true, true, false]);
    assert!(boxes[0].1 == boxes[2].1 && boxes[0].1 != boxes[1].1);
    assert!(texts.ends_with(&["#1", "4", "#2", "3", "#4", "8"].map(String::from)));

    for (problem, shape) in [("relay", "churn --size 500"), ("banana", "small --size 70")] {
        let log = cli(&format!("gen {problem} --seed 1 --shape {shape}"), "").success();
        assert!(draw(problem, &log).0.len() > 30);
    }
    assert_eq!(draw("relay --at 0", &fixture("relay/sample-1.in")).0.len(), 0);
}

const GREY: &str = "#f3f4f6";

#[test]
fn big_bunches_are_folded_and_what_was_cut_is_grey() {
    let (boxes, texts) = draw("banana", "3\n1 1 1000 3000000000\n2 1501\n3\n");
    let shown = "1|root|2 to 1001|1000 nodes|e1|1002 to 1500|499 nodes|e1|1501|e1|1502 to 2001|500 nodes|e1|\
                 2002|to 3000000000001|2999999998 chains|of length 1000|e1";
    assert!(texts.join("|").ends_with(shown), "{texts:?}");
    assert_eq!(boxes.iter().positions(|it| it.1 == GREY).collect_vec(), [3, 4]);
    for row in ["depths 1 to 499:|3000000000 nodes each", "depth 500: 2999999999 nodes"] {
        assert!(texts.join("|").contains(row), "{texts:?}");
    }
}

#[test]
fn a_tall_roster_is_folded_around_its_range() {
    let (boxes, texts) =
        draw("relay", &format!("101 1000 0\n{}3 100 41 60\n", "1 2\n".repeat(100)));
    assert_eq!(boxes.iter().map(|it| it.2).collect_vec(), [false, true, false]);
    assert!(texts.join("|").contains("#41 to #60|20 runners|sum 40"), "{texts:?}");
    assert!(draw("relay", &fixture("relay/sample-2.in")).0.iter().all(|it| it.0[1] < 700));
}

#[test]
fn any_log_of_a_few_dozen_events_has_a_picture() {
    for problem in PROBLEMS {
        for shape in shapes(problem) {
            let log =
                cli(&format!("gen {problem} --seed 1 --size 72 --shape {shape}"), "").success();
            assert!(!draw(problem, &log).0.is_empty(), "{shape}");
        }
    }
}

#[test]
fn too_many_boxes_are_refused() {
    let folder = tempdir().unwrap();
    for (problem, log) in [
        ("banana", format!("500\n{}", "1 1 1 1\n".repeat(500))),
        ("relay", format!("1002 7 0\n{}", "1 1\n1 0\n".repeat(501))),
    ] {
        cli_in(folder.path(), &format!("explain {problem} --svg tree.svg"), log)
            .assert_error(2, "too many nodes to draw");
    }
    assert!(!folder.path().join("tree.svg").exists());
}

#[test]
fn a_fault_is_the_solvers_wherever_it_stands() {
    for (problem, name) in
        [("relay", "refused-r"), ("relay", "refused-l-above-r"), ("banana", "refused-was-cut")]
    {
        let log = fixture(&format!("{problem}/{name}.in"));
        for at in
            ["", "--at 0", "--at 1", &format!("--at {}", log.split_whitespace().next().unwrap())]
        {
            cli(&format!("explain {problem} {at}"), &log)
                .assert_error(1, &fixture(&format!("{problem}/{name}.err")));
        }
    }
    // The rest of the log sees event 1 carried out exactly once.
    cli("explain banana --at 1", "5\n1 1 1 1\n3\n3\n2 2\n2 3\n")
        .assert_error(1, "6:3: node 3 never existed");
}
