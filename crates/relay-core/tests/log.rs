//! Logs from text to text.

use relay_core::log::{Event, Parser};
use relay_core::{Fault, Position, SolveError};

fn solved(log: &str) -> String {
    let (mut whole, mut stepwise) = (Vec::new(), Vec::new());
    relay_core::solve(log.as_bytes(), &mut whole).unwrap();
    relay_core::solve_interactive(log.as_bytes(), &mut stepwise).unwrap();
    assert_eq!(whole, stepwise);
    String::from_utf8(whole).unwrap()
}

#[test]
fn the_latest_answer_is_the_key_when_t_is_1() {
    // Under the key 5, "1 0" joins 5, y' = 6 is 3, and "1 5" drops. The answer 0 is a key too.
    let events = "1 5\n3 1 1 1\n1 0\n2 3 2 2 6\n1 5\n3 3 1 2\n1 7\n3 7 1 2\n";
    assert_eq!(solved(&format!("8 20 1\n{events}")), "5\n0\n12\n");
    assert_eq!(solved("4 20 0\n1 5\n3 1 1 1\n1 5\n3 3 1 2\n"), "5\n10\n");
}

#[test]
fn a_parser_yields_its_events_and_then_at_most_one_error() {
    let events = |log: &str| Parser::new(log.as_bytes()).unwrap().into_iter().collect::<Vec<_>>();
    assert!(matches!(events("1 7 0\n1 5\n")[..], [Ok(Event::Change { strength: 5 })]));
    assert!(matches!(
        events("3 7 0\n1 5\n1\n1 5\n")[..],
        [Ok(_), Err(SolveError::Format(Position { line: 3, .. }, Fault::Missing { .. }))]
    ));
}

#[test]
fn a_borrowed_parser_tells_its_position() {
    let parser = &mut Parser::new("\n 1 7 0".as_bytes()).unwrap();
    assert_eq!(parser.position().to_string(), "2:2");
}
