//! The contributors' map of `src` is true.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::support::*;

#[test]
fn each_module_is_on_the_map_and_uses_only_what_it_may() {
    let (manual, src) = (text_of(&root().join("crates/README.md")), root().join("crates/cli/src"));
    let map = manual.split_once("| Module |").unwrap().1.split("\n\n").next().unwrap();
    let mut modules = BTreeSet::from(["lib.rs", "main.rs"]);
    for row in map.lines().skip(2) {
        let (module, _, allowed) = row.trim_matches('|').split('|').collect_tuple().unwrap();
        let module = module.trim_matches([' ', '`', '/']);
        modules.insert(module);
        for used in text_of(&src.join(module)).split("crate::").skip(1) {
            let used = used.split(|it: char| !it.is_alphabetic()).next().unwrap();
            let is_allowed = allowed.contains(&format!("`{used}`")) || allowed.contains("All");
            assert!(is_allowed || used == module.trim_end_matches(".rs"), "{module} uses {used}");
        }
    }
    assert_eq!(Vec::from_iter(modules), names(&src));
}
