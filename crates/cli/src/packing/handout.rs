//! Writes what a contest hands to its contestants: a statement in Chinese, and samples.
//!
//! Neither may mention the seed, because anybody could make the tests from it. Nor may they name the
//! original problem, because that would lead to published solutions.

use anyhow::Result;
use itertools::Itertools;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, html};

use crate::contract::Handout;
use crate::dice::Dice;
use crate::languages::Conditions;
use crate::sets::PlannedLog;

/// The statement for Hydro, which prints the title itself. The samples are in its `attachment`.
pub fn for_hydro<P: Handout>(conditions: &Conditions, attachment: &str) -> String {
    let statement =
        statement::<P>(conditions, &format!("附件 [{attachment}](file://{attachment})"));
    format!(
        "{statement}\n## 提交方式\n\n提交时请选择带 O2 的语言，例如 `C++14(O2)`，否则程序不开优化，可能超时。\n"
    )
}

/// The statement for LemonLime, with where that looks for a source and how it compiles it.
pub fn for_lemon<P: Handout>(conditions: &Conditions) -> String {
    let (problem, judge) = (P::NAME, conditions.judge);
    let statement = statement::<P>(conditions, &format!("下发的 `{problem}` 文件夹"));
    let standard = judge.cpp.standard.map(|year| format!("-std=c++{year} ")).unwrap_or_default();
    let length = judge.longest_source.map(|bytes| format!("源文件不能超过 {} KB。", bytes >> 10));
    format!(
        "# {}（{problem}）\n\n{statement}\n## 提交方式\n\n把源文件命名为 `{problem}.cpp`，\
         直接放在以你的名字命名的文件夹里，不要再建子文件夹。编译选项为 `{standard}-O2`。{}\n",
        P::TITLE,
        length.unwrap_or_default()
    )
}

/// A statement as one page that needs no other file.
pub fn web_page<P: Handout>(statement: &str) -> String {
    let mut body = String::new();
    html::push_html(&mut body, Parser::new_ext(statement, Options::ENABLE_TABLES));
    include_str!("page.html").replace("{title}", P::TITLE).replace("{body}", &body)
}

/// The credit for a problem, which is for the coach alone.
pub fn credit<P: Handout>() -> String {
    format!("{}（{}）改编自：{}。\n", P::TITLE, P::NAME, P::ORIGIN)
}

/// The note that gives the `credits`.
pub fn note_for_the_coach(credits: &str) -> String {
    format!(
        "给教练的说明（请勿下发）\n\n{credits}\n题面是重写的，测试数据不是官方数据。\n\
         凭原题的名称或题号能搜到题解，所以题面里没有写，请在赛后再告诉选手。\n"
    )
}

/// Each file's name and text: first the statement's samples, and then the large ones. Those are
/// random logs of full size, which hint at no weakness.
pub fn samples<P: Handout>(seed: u64) -> Result<Vec<(String, String)>> {
    let mut samples = small_samples::<P>();
    // The tests have their seeds from other dice.
    let mut dice = Dice::new(!seed);
    for &subtask in P::LARGE_SAMPLES {
        let (shape, size) = (&P::SHAPES[0], P::SUBTASKS[subtask - 1].most_events);
        let log = PlannedLog::Shape { shape, subtask: Some(subtask), size, seed: dice.seed() };
        let case = log.build()?.to_case()?;
        let answers = case.output();
        samples.push((case.input, answers));
    }
    let files = (1..).zip(samples).flat_map(|(number, (input, answers))| {
        let name = |kind: &str| format!("{}{number}.{kind}", P::NAME);
        [(name("in"), input), (name("ans"), answers)]
    });
    Ok(files.collect())
}

/// The task's blocks of code, which are inputs and their answers in turn.
fn small_samples<P: Handout>() -> Vec<(String, String)> {
    let task = task::<P>();
    let blocks = Parser::new(&task).tuple_windows().filter_map(|events| match events {
        (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))), Event::Text(text)) => {
            Some(text.to_string())
        }
        _ => None,
    });
    blocks.tuples().collect()
}

/// Git on Windows may have changed its line ends.
fn task<P: Handout>() -> String {
    P::TASK.lines().join("\n")
}

/// In Markdown, without a title. `download` tells where the samples are.
fn statement<P: Handout>(conditions: &Conditions, download: &str) -> String {
    let (problem, limits) = (P::NAME, conditions.limits);
    let streams = match (&conditions.files.input, &conditions.files.output) {
        (Some(input), Some(output)) => {
            format!(
                "从文件 `{input}` 读入，输出到文件 `{output}`。这两个文件都在程序的当前目录下。"
            )
        }
        _ => "从标准输入读入，输出到标准输出。".to_owned(),
    };
    let small = (1..=small_samples::<P>().len()).map(|number| format!("即上面的样例 {number}"));
    let large =
        P::LARGE_SAMPLES.iter().map(|subtask| format!("大样例，满足子任务 {subtask} 的限制"));
    let samples = (1..).zip(small.chain(large)).map(|(number, what)| {
        format!("- `{problem}{number}.in` 和 `{problem}{number}.ans`：{what}。")
    });
    let subtasks = (1..).zip(P::SUBTASKS).map(|(number, subtask)| {
        format!("| {number} | {} | {} |", subtask.points, P::constraints(subtask))
    });
    [
        format!(
            "时间限制 {} 秒，内存限制 {} MiB。{streams}",
            limits.time.as_secs_f64(),
            limits.mebibytes
        ),
        task::<P>(),
        format!("## 样例文件\n\n见{download}。\n\n{}", samples.format("\n")),
        format!("## 数据范围\n\n{}", P::bounds()),
        "本题捆绑测试：一个子任务的测试点全部通过，才能得到它的分数。".to_owned(),
        format!("| 子任务 | 分值 | 附加限制 |\n| :-: | :-: | --- |\n{}\n", subtasks.format("\n")),
    ]
    .join("\n\n")
}
