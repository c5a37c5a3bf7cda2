//! Relay's statement for a mock contest. It gives the same limits that `validate` checks.

use itertools::Itertools;
use relay_core::MAX_VALUE;

use super::Relay;
use super::statement::{SHORT_RANGE, Special};
use crate::contract::{Handout, Statement, Subtask, formula, power};

impl Handout for Relay {
    const TITLE: &'static str = "接力队";
    const ORIGIN: &'static str = "CCF CSP 202109-5「箱根山岳险天下」";
    const TASK: &'static str = include_str!("task.zh.md");
    const LARGE_SAMPLES: &'static [usize] = &[1, 5, 7, 9];

    fn bounds() -> String {
        let (events, values) =
            (formula(Self::WHOLE.most_events.into()), power(2, (MAX_VALUE + 1).ilog2()));
        [
            "所有测试点都满足：\n".to_owned(),
            format!("- 1 ≤ m ≤ {events}，2 ≤ p < {values}，T 为 0 或 1。p 不一定是质数。"),
            format!(
                "- 0 ≤ x′, y′ < {values}。x 和 y 可能不小于 p，也可能是 p 的倍数；y 可能为 0。"
            ),
            "- 第 t 天的事件中，1 ≤ s ≤ t，且 1 ≤ l ≤ r ≤ 第 s 天的名单的人数。".to_owned(),
            "- 名单为空时不会有人离队。".to_owned(),
        ]
        .join("\n")
    }

    fn constraints(&Subtask { most_events, rules, .. }: &Subtask<Self>) -> String {
        let mode = rules.encrypted.map(|encrypted| format!("T = {}", u8::from(encrypted)));
        let size = (most_events < Self::WHOLE.most_events)
            .then(|| format!("m ≤ {}", formula(most_events.into())));
        let special = match rules.special {
            Special::None => None,
            Special::NoDrops => Some("没有人离队，即总有 x > 0".to_owned()),
            Special::NoScaling => Some("不含第 2 种事件".to_owned()),
            Special::CoinFlips => Some("x 随机取 0 或 1（名单为空时取 1）".to_owned()),
            Special::ShortRanges => Some(format!("r − l ≤ {SHORT_RANGE}")),
        };
        [mode, size, special].into_iter().flatten().join("，")
    }
}
