//! The Chinese wording of the reports' lines and table cells.

use super::{all_of, amount};
use crate::diagnosis::Reach;
use crate::failures::Shrinking;
use crate::judging::Preface;
use crate::languages::Warning;
use crate::report::{Cause, Chinese, Heading, Line, Title};
use crate::text::{clipped, shown};

impl Chinese for Line<'_> {
    fn chinese(&self) -> String {
        match *self {
            Self::Error(error) => format!(
                "错误：{}",
                error.chain().map(ToString::to_string).collect::<Vec<_>>().join("：")
            ),
            Self::Preface(Preface { judge, command, is_compiled: true, .. }) => {
                format!("评测规则：{judge}，编译命令：{command}")
            }
            Self::Preface(Preface { judge, command, .. }) => {
                format!("评测规则：{judge}，不编译，直接运行：{command}")
            }
            Self::Note(note) => format!("提示：{note}"),
            Self::CompileError => "编译错误：".to_owned(),
            Self::Sample(number) => format!("题面的样例 {number}"),
            Self::Passed { cases, slowest: Some((time, log)) } => format!(
                "对拍通过，共 {cases} 组数据。最慢的一组用了 {:.3} 秒：{log}",
                time.as_secs_f64()
            ),
            Self::Passed { cases, slowest: None } => {
                format!("对拍通过，共 {cases} 组数据。这个系统测不出 CPU 时间")
            }
            Self::Checked { reach, logs, unfinished } => checked(reach, logs, unfinished),
            Self::ChecksFail { cases, log } => {
                format!("{cases} 组数据的答案都对，但越界检查在这组数据上查出了问题：{log}")
            }
            Self::Failed { title, case, log } => format!("{title}，出现在第 {case} 组数据：{log}"),
            Self::Right { cases, most_events, subtask } => right(cases, most_events, subtask),
            Self::Shrunk(shrinking) => shrunk(shrinking),
            Self::Input => "输入：".to_owned(),
            Self::Verdict(verdict) => format!("{}：{verdict}", Title::of_verdict(verdict)),
            Self::BeforeMain => "位置：程序还没进入 main，在初始化全局变量时就结束了".to_owned(),
            Self::InputUnread { file: None, opened: [] } => "读入：程序没有读标准输入".to_owned(),
            Self::InputUnread { file: None, opened } => {
                format!("读入：程序没有读标准输入，而是去打开文件 {}", all_of(opened))
            }
            Self::InputUnread { file: Some(file), opened: [] } => {
                format!("读入：程序没有读 {file}")
            }
            Self::InputUnread { file: Some(file), opened } => {
                format!("读入：程序没有读 {file}，打开的文件是 {}", all_of(opened))
            }
            Self::TriedToRead(files) => format!("文件：程序试图读取 {}", all_of(files)),
            Self::Recursion => format!("{}：栈里反复出现这些调用", Title::Recursion),
            Self::Stderr { bytes, is_quoted: true } => {
                format!("标准错误：共 {}，结尾是", amount(bytes))
            }
            Self::Stderr { bytes, is_quoted: false } => {
                format!("标准错误：共写了 {}", amount(bytes))
            }
            Self::Found(fault) => format!("查到：{fault}"),
            Self::Repeats { count, call } => {
                format!("递归：同一个调用在栈里至少叠了 {count} 层：{call}")
            }
            Self::NoOutputFile { name, printed } => {
                format!("文件：没有生成 {name}，标准输出里有 {}", amount(printed))
            }
            Self::EmptyOutputFile { name, printed } => {
                format!("文件：{name} 是空的，标准输出里有 {}", amount(printed))
            }
            Self::Made { file, printed } => {
                format!("文件：程序生成了 {}，标准输出里有 {}", shown(file), amount(printed))
            }
            Self::Hottest { samples } => format!("最耗时的行（对带检查的版本采样 {samples} 次）："),
            Self::Caller(place) => format!("调用处：{place}"),
            Self::Narrowing => {
                "截断：数大了才出错，而这些行把 64 位的值存进了 32 位的变量".to_owned()
            }
            Self::Warning(Warning { place, text }) => {
                format!("编译警告：{}:{}：{}", place.file, place.line, clipped(text))
            }
            Self::MoreWarnings(count) => format!("编译警告：另外还有 {count} 条"),
            Self::Growth { shape: Some(shape) } => format!("用时随规模的变化（{shape} 类数据）："),
            Self::Growth { shape: None } => {
                "用时随规模的变化（取这组数据的前若干个操作）：".to_owned()
            }
            Self::GrowthRow { events, time, ratio: Some(ratio) } => format!(
                "{events:>7} 个操作  {:.3} 秒  是上一行的 {ratio:.1} 倍",
                time.as_secs_f64()
            ),
            Self::GrowthRow { events, time, ratio: None } => {
                format!("{events:>7} 个操作  {:.3} 秒", time.as_secs_f64())
            }
            Self::GrowthEnd { events, limit } => {
                format!("{events:>7} 个操作  超过 {} 秒", limit.as_secs_f64())
            }
            Self::Unsteady => "提示：同一组数据再跑一次就通过了，程序时对时错".to_owned(),
            Self::Edges(edges) => format!("边界：只在这种情况下出错：{}", all_of(edges)),
            Self::Saved { input, output } => {
                format!("已保存：{} 和 {}", shown(input), shown(output))
            }
            Self::Explain(command) => format!("逐步讲解：{command}"),
            Self::Points(command) => format!("查看部分分：{command}"),
            Self::Repeat(command) => format!("重新对拍：{command}"),
            Self::Retry(command) => format!("只测这组：{command}"),
            Self::RetryDiffers => {
                "提示：比赛改过编译选项、比较方式或文件名，上面的命令做不到完全一致".to_owned()
            }
            Self::ForACounterexample(command) => {
                format!("要找一组出错的小数据，请对拍：\n  {command}")
            }
            Self::FirstFailure { title, test, log: Some(log) } => {
                format!("第一个没过的测试点是 {test}，{title}：{log}")
            }
            Self::FirstFailure { title, test, log: None } => {
                format!("第一个没过的测试点是 {test}，{title}")
            }
            Self::LostSubtask { number, test, verdict } => {
                format!("子任务 {number}，测试点 {test}，{}", Self::Verdict(verdict))
            }
            Self::Score { points, at_stake } => format!("得分：{points}（满分 {at_stake}）"),
            Self::Contestant { name, problem } => format!("选手：{name}，题目：{problem}"),
            Self::UnmarkedFiles(expected) => format!(
                "警告：下面这些文件不会被评测。源文件应当放在 {}（NAME 是选手名）。\
                 要先整理就按 Ctrl-C",
                all_of(expected)
            ),
            Self::Marking { judge, problem, contestants } => {
                format!("评测规则：{judge}，题目：{problem}，共 {contestants} 位选手")
            }
            Self::NoteFor { name, note } => format!("备注（{name}）：{note}"),
            Self::NoteOnStray(file) => format!("备注：没有评测 {file}，{}", Cause::Stray),
            Self::WroteMarks(folder) => {
                format!("成绩单 scores.csv 和选手的报告已存到 {}", shown(folder))
            }
            Self::WriteAgain { version, command } => format!(
                "用 {version} 版运行这条命令，可以再生成同样的数据（请对选手保密）：\
                 {command}"
            ),
            Self::WroteTests { count, target } => {
                format!("{count} 个测试点已存到 {}", shown(target))
            }
            Self::WroteContest(target) => format!("两道题已存到 {}", shown(target)),
            Self::UploadToHydro => "请用“从 Hydro 导入”上传它，两道题导入后都是隐藏的\n\
                 要用同样的数据给一个文件夹里的源文件评分，请运行："
                .to_owned(),
            Self::HandOut { is_zip } => format!(
                "{}把 down 文件夹发给选手，赛后把每位选手的文件夹收到 source 里\n\
                 评测时可以用 LemonLime 打开 contest.cdf，也可以运行：",
                if is_zip { "解压后，" } else { "" }
            ),
            Self::Valid { problem, events, answers, subtasks } => format!(
                "合法的 {problem} 输入：{events} 个操作，{answers} 个答案\n满足子任务：\
                 {subtasks}"
            ),
            Self::Log { problem, events } => format!("{problem}，共 {events} 个操作。"),
            Self::Event { number, written } => format!("操作 {number}：{written}"),
            Self::AfterEvent(number) => format!("操作 {number} 之后："),
        }
    }
}

impl Chinese for Title {
    fn chinese(&self) -> String {
        let words = match self {
            Self::Accepted => "答案正确",
            Self::WrongAnswer => "答案错误",
            Self::Crash => "运行错误",
            Self::TimeLimit => "时间超限",
            Self::MemoryLimit => "内存超限",
            Self::OutputLimit => "输出超限",
            Self::CompileError => "编译错误",
            Self::NoFile => "没有源文件",
            Self::Ambiguous => "源文件不止一个",
            Self::NotMarked => "未能评测",
            Self::PassedOver => "没有评测",
            Self::Recursion => "无限递归或递归过深",
            Self::InputUnread => "没有读入数据",
            Self::BeforeMain => "进入 main 之前就出错",
        };
        words.to_owned()
    }
}

impl Chinese for Cause<'_> {
    fn chinese(&self) -> String {
        match *self {
            Self::NoSource { problem } => format!("找不到 {problem}.cpp，也没有其他语言的源文件"),
            Self::SeveralSources(files) => all_of(files),
            Self::PassedOver { files, more: 0 } => format!("没有评测的文件：{}", all_of(files)),
            Self::PassedOver { files, more } => {
                format!("没有评测的文件：{}，另有 {more} 个", all_of(files))
            }
            Self::Stray => "它的位置或名字不符合要求".to_owned(),
            Self::MissingHeader => "评测时只有一个源文件，没有自己写的头文件".to_owned(),
            Self::InputUnread => "没有读入数据".to_owned(),
            Self::BeforeMain => "进入 main 之前就出错".to_owned(),
            Self::PrintedInstead(name) => format!("输出到了标准输出，而不是 {name}"),
            Self::NoOutputFile(name) => format!("没有输出文件 {name}"),
            Self::EmptyOutput => "输出是空的".to_owned(),
            Self::OtherFile(file) => format!("生成了文件 {}", shown(file)),
            Self::Recursion(place) => format!("{}，在 {place}", Title::Recursion),
            Self::Fault(fault, place) => format!("{fault}，在 {place}"),
            Self::Hottest(percent, place) => format!("最耗时的一行占 {percent}%，在 {place}"),
            Self::Crash(exit) => format!("异常退出，{exit}"),
            Self::StaticArrays(bytes) => format!("静态数组共 {} MiB", bytes.div_ceil(1 << 20)),
            Self::Layout => "数都对，但格式不对".to_owned(),
            Self::FailingLog { events } => format!("找到的最小出错数据有 {events} 个操作"),
        }
    }
}

impl Chinese for Heading {
    fn chinese(&self) -> String {
        let words = match self {
            Self::Subtask => "子任务",
            Self::Restriction => "限制",
            Self::Verdict => "结果",
            Self::Time => "CPU 时间",
            Self::Memory => "内存",
            Self::Points => "得分",
            Self::Name => "选手",
            Self::Score => "得分",
            Self::Total => "总分",
            Self::NoRestriction => "无",
            Self::Unknown => "未知",
        };
        words.to_owned()
    }
}

fn checked(reach: Reach, logs: usize, unfinished: usize) -> String {
    let absent = match reach {
        Reach::AnyAccess => "非法的内存访问",
        Reach::Indices => "数组越界",
        Reach::Nothing => return "越界检查：这个编译器做不了，没有检查".to_owned(),
    };
    let but = if unfinished > 0 {
        format!("，不过其中 {unfinished} 组没有跑完")
    } else {
        String::new()
    };
    format!("越界检查：{logs} 组数据上都没有发现{absent}{but}")
}

fn right(cases: usize, most_events: usize, subtask: Option<(usize, &str)>) -> String {
    let earlier = (cases > 0).then(|| format!("前 {cases} 组数据（最多 {most_events} 个操作）"));
    let tests =
        subtask.map(|(number, restrictions)| format!("子任务 {number}（{restrictions}）的测试点"));
    let parts: Vec<String> = earlier.into_iter().chain(tests).collect();
    format!("已通过：{}，答案全部正确", parts.join("和"))
}

fn shrunk(Shrinking { events_before, events_after, stop, .. }: &Shrinking) -> String {
    let line = format!("已从 {events_before} 个操作缩小到 {events_after} 个");
    match stop {
        Some(stop) if events_after == events_before => format!("没能缩小数据：{stop:#}"),
        Some(stop) => format!("{line}（提前停止：{stop:#}）"),
        None => line,
    }
}
