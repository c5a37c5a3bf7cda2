use banana_core::log::{Event, Parser};
use banana_core::{MAX_NODES, Tree};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::{batch, seeded};

fn online(text: &str) -> (String, Option<String>) {
    let mut output = Vec::new();
    let error = banana_core::solve_interactive(text.as_bytes(), &mut output).err();
    (String::from_utf8(output).unwrap(), error.map(|error| error.to_string()))
}

type Step = (u8, Index, u64, u64, u8);

/// Names nodes at or beside those named before, where the engines' boundary cases lie. Of the
/// illegal events that this makes, it keeps the one numbered `mistake` and all later ones.
fn log(steps: &[Step], mistake: usize) -> String {
    let (mut tree, mut named, mut mistakes) = (Tree::new(), vec![1], 0);
    let mut lines = Vec::new();
    for (index, &(kind, pick, a, b, layout)) in steps.iter().enumerate() {
        let node = (*pick.get(&named) + a % 3).saturating_sub(1);
        let room = (MAX_NODES - tree.newest()) / (steps.len() - index).min(50) as u64;
        let count = (a >> (b % 64)) % room.max(1) + 1;
        let length = if kind == 0 { 1 + b % 3 } else { (room / count).max(1) };
        let event = match kind {
            0..2 => Event::Grow { node, length, count },
            2..4 => Event::Grow { node, length: (room / 4).max(1), count: 1 + a % 4 },
            4..7 => Event::Cut { node },
            _ => Event::Query,
        };
        let newest = tree.newest();
        if event.apply(&mut tree).is_err() {
            mistakes += 1;
            if mistakes <= mistake {
                continue;
            }
        } else if tree.newest() > newest {
            named.extend([newest + 1, tree.newest(), newest + 1 + b % (tree.newest() - newest)]);
        }
        let before = ["\n\n", " ", "\r\n\t"].get(usize::from(layout)).unwrap_or(&"\n");
        lines.push(format!("{before}{event}"));
    }
    format!("{}{}\n", lines.len(), lines.concat())
}

fn steps(count: usize) -> impl Strategy<Value = Vec<Step>> {
    prop::collection::vec((0..9_u8, any::<Index>(), any::<u64>(), any::<u64>(), 0..30_u8), 1..count)
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn they_agree_on_illegal_logs(steps in steps(80), mistake in 0..20_usize) {
        let text = log(&steps, mistake);
        prop_assert_eq!(batch(&text), online(&text), "{}", text);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn they_agree_on_legal_logs(steps in steps(6000)) {
        let text = log(&steps, usize::MAX);
        let (answers, error) = online(&text);
        prop_assert_eq!(error, None);
        prop_assert_eq!(batch(&text), (answers, None));
    }
}

#[test]
fn bunches_nest_deeper_than_the_room_that_is_set_aside() {
    // Bunch i hangs two nodes from node 2i. The cut leaves the root and node 3.
    let growth: String = (1..=120_000).map(|i| format!("1 {} 1 2\n", (2 * i - 2).max(1))).collect();
    let text = format!("120003\n{growth}3\n2 2\n3\n");
    assert_eq!(batch(&text), ("2\n1\n".to_owned(), None));
    assert_eq!(online(&text), batch(&text));
}

#[test]
fn each_of_a_few_depths_with_many_bunches_can_be_the_fullest() {
    // Nodes 2 to 4 are a chain. Then 50 leaves go on the root, 100 on node 2, and so on.
    let leaves = |node: usize| format!("{}3\n", format!("1 {node} 1 1\n").repeat(50 * node));
    let text = format!("505\n1 1 3 1\n{}", [1, 2, 3, 4].map(leaves).concat());
    assert_eq!(batch(&text), ("51\n101\n151\n200\n".to_owned(), None));
}

#[test]
fn a_fallen_node_is_reported_before_a_later_fault() {
    let error = "5:3: node 3 was cut and is no longer on the tree".to_owned();
    for later in ["x", "2 1", "2 99", ""] {
        let text = format!("5\n1 1 2 2\n2 2\n3\n2 3\n{later}\n");
        assert_eq!(batch(&text), ("1\n".to_owned(), Some(error.clone())));
    }
}

/// The cuts of one chain that come after the fault must not change the answers before it.
#[test]
fn a_cut_below_an_earlier_one_changes_no_earlier_answer() {
    let text = "7\n1 1 9 1\n1 1 6 1\n1 16 3 4\n2 4\n3\n2 6\n3\n";
    let error = "7:3: node 6 was cut and is no longer on the tree".to_owned();
    assert_eq!(batch(text), ("4\n".to_owned(), Some(error)));
}

#[test]
fn a_fallen_node_is_reported_before_too_many_nodes_on_the_same_line() {
    for (node, cause) in [(2, "4:3: node 2 was cut"), (1, "4:5: l*k"), (3, "4:5: l*k")] {
        let text = format!("3\n1 1 1 2\n2 2\n1 {node} {MAX_NODES} 2\n");
        assert!(batch(&text).1.unwrap().starts_with(cause), "{node}");
        assert_eq!(batch(&text), online(&text));
    }
}

/// Among this many, sorting may swap two cuts of one node.
#[test]
fn a_second_cut_of_a_node_is_refused_among_many() {
    let cuts: String = (0..500).map(|i| format!("2 {}\n", 2 + i * 137 % 500)).collect();
    for node in 2..502 {
        let error = format!("503:3: node {node} was cut and is no longer on the tree");
        assert_eq!(batch(&format!("502\n1 1 1 500\n{cuts}2 {node}\n")).1, Some(error));
    }
}

#[test]
fn a_parser_yields_its_events_and_then_at_most_one_error() {
    use banana_core::{Fault, Position, SolveError};
    let events = |log: &str| Parser::new(log.as_bytes()).unwrap().into_iter().collect::<Vec<_>>();
    assert!(matches!(events("2\n2 5\n3\n")[..], [Ok(Event::Cut { node: 5 }), Ok(Event::Query)]));
    assert!(matches!(
        events("3\n3\n2\n3\n")[..],
        [Ok(_), Err(SolveError::Format(Position { line: 3, .. }, Fault::Missing { .. }))]
    ));
}

#[test]
fn a_borrowed_parser_tells_its_position() {
    let parser = &mut Parser::new("\n 1".as_bytes()).unwrap();
    assert_eq!(parser.position().to_string(), "2:2");
}
