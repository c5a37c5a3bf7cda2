//! What a contest gives its contestants: a statement in Chinese, and large samples.
//!
//! Neither may name the seed, from which anybody could make the tests.

use anyhow::Result;
use itertools::Itertools;

use crate::contract::Handout;
use crate::dice::Dice;
use crate::judging::Conditions;
use crate::logs::PlannedLog;

/// In Markdown. `download` tells where the large samples are.
pub fn statement<P: Handout>(conditions: Conditions, download: &str) -> String {
    let (problem, limits) = (P::NAME, conditions.limits);
    let streams = match conditions.file_stem {
        Some(stem) => format!(
            "从文件 `{stem}.in` 读入，输出到文件 `{stem}.out`。这两个文件都在程序的当前目录下。"
        ),
        None => "从标准输入读入，输出到标准输出。".to_owned(),
    };
    let samples = (1..).zip(P::LARGE_SAMPLES).map(|(number, subtask)| {
        format!(
            "- `{problem}{number}.in` 和 `{problem}{number}.ans`：满足子任务 {subtask} 的限制。"
        )
    });
    let subtasks = (1..).zip(P::SUBTASKS).map(|(number, subtask)| {
        format!("| {number} | {} | {} |", subtask.points, P::constraints(subtask))
    });
    [
        format!("# {}（{problem}）", P::TITLE),
        format!(
            "时间限制 {} 秒，内存限制 {} MiB。{streams}",
            limits.time.as_secs_f64(),
            limits.mebibytes
        ),
        P::TASK.trim_end().to_owned(),
        format!("## 大样例\n\n见{download}。\n\n{}", samples.format("\n")),
        format!("## 数据范围\n\n{}", P::bounds()),
        "本题捆绑测试：一个子任务的测试点全部通过，才能得到它的分数。".to_owned(),
        format!("| 子任务 | 分值 | 附加限制 |\n| :-: | :-: | --- |\n{}", subtasks.format("\n")),
        format!("## 来源\n\n原题：{}。题面是重写的，测试数据不是官方数据。\n", P::ORIGIN),
    ]
    .join("\n\n")
}

/// The section that tells where LemonLime looks for a source, and how it compiles that.
pub fn handing_in<P: Handout>(conditions: Conditions) -> String {
    let (problem, standard) = (P::NAME, conditions.judge.cpp_standard);
    format!(
        "## 提交方式\n\n把源文件命名为 `{problem}.cpp`，直接放在以你的名字命名的文件夹里，不要再建子文件夹。\
         编译选项为 `-std=c++{standard} -O2`。\n"
    )
}

/// Each file's name and text. They are random logs of full size, which hint at no weakness.
pub fn large_samples<P: Handout>(seed: u64) -> Result<Vec<(String, String)>> {
    // The tests have their seeds from other dice.
    let (mut dice, mut files) = (Dice::new(!seed), Vec::new());
    for (number, &subtask) in (1..).zip(P::LARGE_SAMPLES) {
        let (shape, size) = (&P::SHAPES[0], P::SUBTASKS[subtask - 1].most_events);
        let log = PlannedLog::Shape { shape, subtask: Some(subtask), size, seed: dice.seed() };
        let case = log.build()?.to_case()?;
        files.push((format!("{}{number}.ans", P::NAME), case.output()));
        files.push((format!("{}{number}.in", P::NAME), case.input));
    }
    Ok(files)
}
