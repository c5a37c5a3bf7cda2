//! Banana's statement for a mock contest. It gives the same limits that `validate` checks.

use itertools::Itertools;

use super::Banana;
use crate::contract::{Handout, Statement, Subtask, formula};

impl Handout for Banana {
    const TITLE: &'static str = "香蕉树";
    const ORIGIN: &'static str = "洛谷 P11488";
    const TASK: &'static str = include_str!("task.zh.md");
    const LARGE_SAMPLES: &'static [usize] = &[1, 2, 3, 4, 5];

    fn bounds() -> String {
        let events = formula(Self::WHOLE.most_events.into());
        let nodes = formula(Self::WHOLE.rules.most_nodes);
        [
            "所有测试点都满足：\n".to_owned(),
            format!("- 1 ≤ m ≤ {events}。"),
            format!("- l ≥ 1，k ≥ 1，并且自始至终 n ≤ {nodes}。"),
            "- 操作给出的结点 x 当时一定在树上，被剪掉的不会是根。".to_owned(),
        ]
        .join("\n")
    }

    fn constraints(&Subtask { rules, .. }: &Subtask<Self>) -> String {
        let size = (rules.most_nodes < Self::WHOLE.rules.most_nodes)
            .then(|| format!("自始至终 n ≤ {}", formula(rules.most_nodes)));
        let cuts = (!rules.cuts).then(|| "不含第 2 种操作".to_owned());
        let chains = (!rules.chains).then(|| "总有 l = 1".to_owned());
        let constraints = [size, cuts, chains].into_iter().flatten().join("，");
        if constraints.is_empty() { "无".to_owned() } else { constraints }
    }
}
