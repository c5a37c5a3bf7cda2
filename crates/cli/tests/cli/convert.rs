//! Encrypting and decrypting keep the answers and lose nothing.

use crate::support::*;

#[test]
fn a_worked_example_keeps_its_operands_unreduced() {
    // The answer 2 is the key: 20 xor 2 = 22, 9 xor 2 = 11 and 0 xor 2 = 2.
    let plain = "5 7 0\n1 9\n3 1 1 1\n1 20\n2 3 1 2 9\n1 0\n";
    let encrypted = "5 7 1\n1 9\n3 1 1 1\n1 22\n2 3 1 2 11\n1 2\n";
    for input in [plain, encrypted] {
        assert_eq!(cli("encrypt", input).success(), encrypted);
        assert_eq!(cli("decrypt", input).success(), plain);
        assert_eq!(cli("decrypt", input.replace('\n', " \r\n")).success(), plain);
    }
}

#[test]
fn every_shape_round_trips() {
    for shape in shapes("relay") {
        let log = cli(&format!("gen relay --shape {shape} --size 700 --seed 1"), "").success();
        let plain = cli("decrypt", &log).success();
        assert_eq!(rows(&plain)[0][2], 0);
        assert_eq!(cli("relay", &plain), cli("relay", &log));
        assert_eq!(cli("encrypt", &plain).success(), log);
    }
}

#[test]
fn a_faulty_log_gives_no_partial_output() {
    let ran = cli("decrypt", fixture("relay/refused-r.in"));
    assert_eq!(ran, Ran { code: Some(1), out: String::new(), err: fixture("relay/refused-r.err") });
}
