//! The Chinese wording of errors and notices.

use super::all_of;
use crate::errors::{Action, ContestPlace, Counted, Error, Expected, Notice, Package};
use crate::report::Chinese;
use crate::streams::interrupt::Interrupted;
use crate::text::shown;

const TEMPORARY: &str = if cfg!(windows) { "TMP" } else { "TMPDIR" };

impl Chinese for Error {
    fn chinese(&self) -> String {
        match self {
            Self::CannotOpen(name) => format!("打不开 {name}"),
            Self::CannotRead(name) => format!("无法读取 {name}"),
            Self::CannotWrite(path) => format!("无法写入 {}", shown(path)),
            Self::CannotPrint => "无法写入标准输出".to_owned(),
            Self::NotRegular(path) => format!("{} 不是普通文件", shown(path)),
            Self::IsAFolder(path) => format!("{} 是文件夹，这里需要文件名", shown(path)),
            Self::NotAFolder(path) => format!("{} 不能用作文件夹", shown(path)),
            Self::IsTheInput(path) => {
                format!("{} 是输入文件，加了 --force 也不会覆盖它", shown(path))
            }
            Self::Exists(path) => format!("{} 已经存在，要覆盖请加 --force", shown(path)),
            Self::NotEmpty { folder, entry } => format!(
                "{} 不是空的，里面有 {}。加上 --force 就写进去，并覆盖同名的文件",
                shown(folder),
                shown(entry)
            ),
            Self::InTemporaryFolder(action, folder) => format!(
                "无法在临时文件夹 {} 里{}（可以用环境变量 {TEMPORARY} 换一个）",
                shown(folder),
                action.chinese()
            ),
            Self::CannotSave { folder } => {
                format!("无法把出错的数据存到 {}（可以用 --out 换一个文件夹）", shown(folder))
            }
            Self::SourceTooLarge { path, bytes, most_mebibytes } => {
                format!("{} 有 {bytes} 字节，源文件最大 {most_mebibytes} MiB", shown(path))
            }
            Self::Utf16Source(path) => {
                format!("{} 是 UTF-16 编码，评测机都编译不了，请另存为 UTF-8", shown(path))
            }
            Self::NotAProgram { path, languages } => format!(
                "{} 既不是可执行文件，也不是支持的源文件。支持的语言有：{languages}",
                shown(path)
            ),
            Self::OlderThanSource { executable, source } => {
                format!("{} 比源文件旧。请直接用 {source}，或者重新编译", shown(executable))
            }
            Self::NoCompiler { source, language, tool, package } => format!(
                "{} 是 {language} 程序，但 PATH 里没有能用的 {tool}。请安装 {}",
                shown(source),
                package.chinese()
            ),
            Self::BrokenTools { language, message } => {
                format!("这台电脑连空的 {language} 程序都无法编译运行：{message}")
            }
            Self::ClangRefuses(message) => {
                format!("clang 编译失败，但评测机用的 GCC 也许能通过，所以不给结果：{message}")
            }
            Self::CannotStart(path) => format!("无法运行 {}", shown(path)),
            Self::CannotWatch => "无法监控程序的运行".to_owned(),
            Self::ShortOfMemory => {
                "这台电脑内存不足，程序出错不一定是它的问题，所以不给结果".to_owned()
            }
            Self::ShortOfProcesses => {
                "这台电脑开不了更多进程，程序出错不一定是它的问题，所以不给结果".to_owned()
            }
            Self::LowFileSizeLimit => {
                "ulimit -f 把文件限制得太小，程序因此出错，所以不给结果".to_owned()
            }
            Self::LineFound => "已经查到出错的行".to_owned(),
            Self::OutOfTime => "时间用完了".to_owned(),
            Self::NoSubtask { number, owner, count } => {
                format!("没有子任务 {number}：{owner} 只有 1 到 {count}")
            }
            Self::NoFileIo { judge } => {
                format!("{judge} 不用文件读写。请去掉 --file-io，或者选 --judge hydro 或 lemon")
            }
            Self::OutIsForAClass => {
                "--out 只在给全班评分时使用，那时 PROGRAM 是放源文件的文件夹".to_owned()
            }
            Self::Contradiction { option, contest } => format!(
                "{option} 与比赛 {} 的设置不一致。评测以比赛自己的文件为准，请去掉这个参数",
                shown(contest)
            ),
            Self::HydroNeedsAZip(path) => {
                format!("Hydro 只能导入压缩包，请把 {} 换成以 .zip 结尾的名字", shown(path))
            }
            Self::PastTheLastEvent { at, events } => {
                format!("--at 是 {at}，但这组数据只有 {events} 个操作")
            }
            Self::NotSvg(path) => format!(
                "图片是 SVG 格式，存成 {} 会打不开，请改名为 {}",
                shown(path),
                shown(&path.with_extension("svg"))
            ),
            Self::TooManyBoxes { event, most } => format!(
                "第 {event} 个操作之后结点太多，折叠后仍超过 {most} 个方框，\
                 画不下（可以用 --at 选早一点的操作）"
            ),
            Self::NoContestFile(folder) => format!(
                "{} 里没有 .cdf 文件。请给出 contest 或 pack 用 --judge lemon 生成的文件夹",
                shown(folder)
            ),
            Self::NotJson(path) => format!("{} 已损坏，不是 LemonLime 比赛的 JSON", shown(path)),
            Self::BadField { place, key, expected } => {
                format!("{place}：{key} 必须{}", expected.chinese())
            }
            Self::OtherTask { place, title, source_name } => format!(
                "{place}：“{title}”（源文件名 {source_name}）不是本工具的题目，只能评测 \
                 relay 和 banana"
            ),
            Self::TaskTwice { problem, places: [first, second] } => format!(
                "{problem} 出现了两次，在 {first}和 {second}。请只留一个，\
                 或者直接给出要用的 .cdf"
            ),
            Self::NoTask { contest, problem } => {
                format!("比赛 {} 里没有 {problem} 这道题", shown(contest))
            }
            Self::UnpairedTests { place, inputs, outputs } => format!(
                "{place}：inputFiles 有 {inputs} 项，outputFiles 却有 {outputs} 项。\
                 每个测试点两者都要有，也不支持子任务依赖"
            ),
            Self::WrongAnswers { input, output } => {
                format!("{} 不是 {} 的正确答案", shown(output), shown(input))
            }
            Self::NoContestant(folder, expected) => {
                format!("{} 里没有选手。源文件应当放在 {}", shown(folder), all_of(expected))
            }
            Self::OutWithin { out, input } => format!(
                "{} 在 {} 里面，那里不能改动。请用 --out 指定外面的文件夹",
                shown(out),
                shown(input)
            ),
            Self::OutInUse(out) => format!("{} 里已经有东西，请指定新的或空的文件夹", shown(out)),
            Self::NotAllMarked => "有选手未能评测，原因见上表".to_owned(),
        }
    }
}

impl Chinese for Action {
    fn chinese(&self) -> String {
        let words = match self {
            Self::CreateFolder => "新建文件夹",
            Self::CopyProgram => "复制程序",
            Self::Compile => "编译",
            Self::WriteInput => "保存输入",
            Self::RunProgram => "运行程序",
            Self::WriteOutput => "保存输出",
        };
        words.to_owned()
    }
}

impl Chinese for Package {
    fn chinese(&self) -> String {
        let words = match self {
            Self::MinGw => {
                "MinGW-w64（Dev-C++ 和 Code::Blocks 都自带），并把它的 bin 文件夹加入 PATH"
            }
            Self::Homebrew => "Homebrew 的 GCC：brew install gcc",
            Self::Gcc => "GCC，例如：sudo apt install g++",
            Self::Jdk => "JDK，并把它的 bin 文件夹加入 PATH",
            Self::Python => "Python 3，并把它加入 PATH",
            Self::Rust => "Rust（用 rustup）",
        };
        words.to_owned()
    }
}

impl Chinese for Expected {
    fn chinese(&self) -> String {
        match self {
            Self::Text => "是字符串".to_owned(),
            Self::Switch => "是 true 或 false".to_owned(),
            Self::Number { least, most } => format!("是 {least} 到 {most} 的整数"),
            Self::List => "是非空的列表".to_owned(),
            Self::FileName => "是不带路径的文件名".to_owned(),
            Self::TraditionalType => "是 0，本工具只评测传统题".to_owned(),
            Self::PlainComparison => "是 0 或 1，本工具只支持逐行比较和忽略多余空格".to_owned(),
            Self::CppConfiguration => "包含 g++ 的配置".to_owned(),
        }
    }
}

impl Chinese for ContestPlace {
    fn chinese(&self) -> String {
        let parts = ["道题", "个子任务"].iter().zip(&self.numbers);
        parts.fold(shown(&self.file), |place, (noun, number)| format!("{place} 第 {number} {noun}"))
    }
}

impl Chinese for Notice {
    fn chinese(&self) -> String {
        match self {
            Self::Seed(seed) => format!("随机种子：{seed}"),
            Self::TryingNewerStandards { usual, error } => {
                format!("按 C++{usual} 编译不过，再试更新的标准：\n  {error}")
            }
            Self::Clang { tool, package } => format!(
                "警告：这里的 {tool} 其实是 clang，不是评测机用的编译器，结果可能和评测机不同。请安装 {}",
                package.chinese()
            ),
            Self::NoCpuTime => {
                "警告：这个系统测不出 CPU 时间，只能按实际经过的时间判超时".to_owned()
            }
            Self::SmallStack { mebibytes, judges } => {
                format!("警告：这个系统只允许 {mebibytes} MiB 的栈，评测机会给 {judges} MiB")
            }
            Self::NoAddressChecks => {
                "提示：这个编译器用不了 AddressSanitizer，可能查不出野指针。请安装 libasan"
                    .to_owned()
            }
            Self::NoUndefinedChecks => {
                "提示：这个编译器不能检查数组下标和整数溢出，这类错误可能查不出来。请安装 \
                 GCC 5 或更新的版本"
                    .to_owned()
            }
            Self::NoChecks => "提示：有源文件开启检查后无法编译，所以没有检查它".to_owned(),
            Self::NoLineNumbers => {
                "提示：PATH 里没有 addr2line，给不出部分错误和最耗时代码的行号。请安装 \
                 binutils"
                    .to_owned()
            }
            Self::Unconfined => {
                "警告：这里无法隔离选手的程序，它们能读写你的文件。在较新的 Linux 或 WSL \
                 上评测就能隔离"
                    .to_owned()
            }
            Self::CanTruncate => {
                "警告：这个内核拦不住选手的程序清空你的文件，Linux 6.2 起才可以".to_owned()
            }
            Self::OptionIgnored(option) => {
                format!("警告：有 --input 时只测这一组数据，{option} 不起作用")
            }
            Self::InputTidied(departure) => {
                format!("提示：程序读到的是整理成标准格式的输入（{departure}）")
            }
            Self::PastTimeCap { judge, tests, each, cap } => format!(
                "警告：{tests} 个测试点各 {} 秒，共 {} 秒，超过了 {judge} 默认的总时限 {} \
                 秒",
                each.as_secs_f64(),
                (*each * *tests).as_secs_f64(),
                cap.as_secs()
            ),
            Self::PastMemoryCap { judge, mebibytes, cap } => {
                format!("警告：{mebibytes} MiB 超过了 {judge} 默认的内存上限 {cap} MiB")
            }
        }
    }
}

impl Chinese for Counted {
    fn chinese(&self) -> String {
        let words = match self {
            Self::Cases => "组数据",
            Self::Tests => "个测试点",
            Self::Checks => "次越界检查",
            Self::EventsLeft => "个操作，正在缩小；按 Ctrl-C 就用现在这组",
            Self::Contestants => "位选手",
            Self::ContestantsAlone => "位选手，逐个复测",
            Self::Reports => "份报告",
        };
        words.to_owned()
    }
}

impl Chinese for Interrupted {
    fn chinese(&self) -> String {
        "已中断".to_owned()
    }
}
