//! The contributors' map of `src` is true.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::support::*;

#[test]
fn each_room_is_on_the_map_and_uses_only_what_it_may() {
    let (manual, src) = (text_of(&root().join("crates/README.md")), root().join("crates/cli/src"));
    let map = manual.split_once("| Room |").unwrap().1.split("\n\n").next().unwrap();
    let mut rooms = BTreeSet::from(["main.rs"]);
    for row in map.lines().skip(2) {
        let (room, _, allowed) = row.trim_matches('|').split('|').collect_tuple().unwrap();
        let room = room.trim_matches([' ', '`', '/']);
        rooms.insert(room);
        for used in text_of(&src.join(room)).split("crate::").skip(1) {
            let used = used.split(|it: char| !it.is_alphabetic()).next().unwrap();
            let is_allowed = allowed.contains(&format!("`{used}`")) || allowed.contains("All");
            assert!(is_allowed || used == room, "{room} uses {used}");
        }
    }
    assert_eq!(Vec::from_iter(rooms), names(&src));
}
