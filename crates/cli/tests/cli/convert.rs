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

#[test]
fn a_file_gets_the_bytes_of_standard_output() {
    let folder = tempfile::tempdir().unwrap();
    let here = |args: &str| cli_in(folder.path(), args, "").success();
    // This is what Windows PowerShell's > has left of an earlier try.
    let earlier = "\u{feff}1 7 0\r\n1 1\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    std::fs::write(folder.path().join("1.in"), Vec::from_iter(earlier)).unwrap();
    for (command, file) in [
        ("gen relay --size 50 --seed 1", "1.in"),
        ("decrypt 1.in", "2.in"),
        ("encrypt 2.in", "1.in"),
    ] {
        assert_eq!(here(&format!("{command} --out {file} --force")), "");
        assert_eq!(std::fs::read_to_string(folder.path().join(file)).unwrap(), here(command));
    }
}
