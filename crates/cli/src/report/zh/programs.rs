//! The Chinese wording for programs: how one was built, how it failed, and what the checks found.

use crate::case::Answer;
use crate::diagnosis::{Fault, Storage, Undefined};
use crate::judging::{Difference, Excess, Stream, Verdict};
use crate::languages::{NewerStandard, Place, Rejection};
use crate::marking::Obstacle;
use crate::process::{Exit, WindowsFault};
use crate::report::Chinese;
use crate::text::escaped;

impl Chinese for Verdict {
    fn chinese(&self) -> String {
        match self {
            Self::WrongAnswer(difference) => difference.chinese(),
            Self::Crash(exit) => exit.chinese(),
            Self::TimeLimit { limit, is_measured: true } => {
                format!("用完 {:.2} 秒 CPU 时间还没有结束", limit.as_secs_f64())
            }
            Self::TimeLimit { limit, is_measured: false } => {
                format!("过了 {:.2} 秒还没有结束（测不出 CPU 时间）", limit.as_secs_f64())
            }
            Self::Idle(time) => format!("没有结束，空等了 {:.0} 秒", time.as_secs_f64()),
            Self::MemoryLimit { excess: Excess::Resident(bytes), mebibytes } => {
                format!("连栈在内用了 {} MiB，限制是 {mebibytes} MiB", bytes.div_ceil(1 << 20))
            }
            Self::MemoryLimit { excess: Excess::Static(bytes), mebibytes } => format!(
                "静态数组共 {} MiB，限制是 {mebibytes} MiB。在这个评测机上，\
                 开了没用到的也算",
                bytes.div_ceil(1 << 20)
            ),
            Self::MemoryLimit { excess: Excess::AddressSpace, mebibytes } => format!(
                "地址空间只有 {mebibytes} MiB 时会崩溃，放宽就不会。在这个评测机上，\
                 申请了没用到的也算"
            ),
            Self::OutputLimit { stream, mebibytes } => {
                format!("向{}写了超过 {mebibytes} MiB", stream.chinese())
            }
        }
    }
}

impl Chinese for Stream {
    fn chinese(&self) -> String {
        match self {
            Self::Output => "标准输出".to_owned(),
            Self::Error => "标准错误".to_owned(),
            Self::File(name) => format!("文件 {name} "),
            Self::AllFiles => "文件里总共".to_owned(),
        }
    }
}

impl Chinese for Difference {
    fn chinese(&self) -> String {
        match self {
            Self::Number { index, expected: Some(Answer { value, event }), asked, actual } => {
                format!(
                    "第 {} 个答案，对应输入的第 {} 行（{asked}）\n  正确答案：\
                 {value}\n  程序输出：{}",
                    index + 1,
                    event + 2,
                    actual.as_deref().unwrap_or("（没有，输出到这里就结束了）")
                )
            }
            Self::Number { index, expected: None, actual, .. } => format!(
                "{index} 个答案之后还有多余的输出\n  正确答案：（没有了）\n  程序输出：{}",
                actual.as_deref().unwrap_or_default()
            ),
            Self::Layout { index, actual } => {
                format!("数都对，但格式不对\n  输出的第 {} 行是“{actual}”", index + 1)
            }
            Self::ByteOrderMark { encoding } => {
                format!("输出以 {encoding} 的 BOM 开头\n  评测机会把它当成第一个答案的一部分")
            }
            Self::NoFile { name } => format!("没有输出文件 {name}"),
        }
    }
}

impl Chinese for Exit {
    fn chinese(&self) -> String {
        match self {
            Self::Code(code) => format!("返回值 {code}"),
            Self::Signal { number, name } => format!("信号 {number}（{name}）"),
            Self::Exception { code, fault: Some(fault) } => {
                format!("返回值 {code:#X}（{}）", fault.chinese())
            }
            Self::Exception { code, fault: None } => format!("返回值 {code:#X}"),
        }
    }
}

impl Chinese for WindowsFault {
    fn chinese(&self) -> String {
        let words = match self {
            Self::AccessViolation => "非法访问内存",
            Self::IllegalInstruction => "非法指令",
            Self::DivisionByZero => "除以零",
            Self::IntegerOverflow => "整数溢出",
            Self::StackOverflow => "栈溢出",
            Self::Dll => "缺少 DLL，或者 DLL 的版本不对",
            Self::HeapCorruption => "堆被破坏",
            Self::Abort => "abort，或者局部数组越界",
        };
        words.to_owned()
    }
}

impl Chinese for Fault {
    fn chinese(&self) -> String {
        match self {
            Self::PastArray(Storage::Global) => "全局数组越界".to_owned(),
            Self::PastArray(Storage::Local) => "局部数组越界".to_owned(),
            Self::PastArray(Storage::Heap) => "vector 或动态数组越界".to_owned(),
            Self::UseAfterFree => "访问了已经释放的内存".to_owned(),
            Self::NullPointer => "使用了空指针".to_owned(),
            Self::BadAddress => "访问了非法地址（段错误）".to_owned(),
            Self::Division => "除以零，或者除法溢出".to_owned(),
            Self::Undefined(kind, words) => format!("{}（{words}）", kind.chinese()),
            Self::Trap => "未定义行为，例如数组越界或有符号整数溢出".to_owned(),
            Self::HugeAllocation => "申请的内存过大".to_owned(),
            Self::LargeFrames => "局部数组太大，栈放不下".to_owned(),
            Self::Abort(Some(words)) => format!("程序被中止（{words}）"),
            Self::Abort(None) => "程序被中止（abort）".to_owned(),
            Self::Other(words) => words.clone(),
        }
    }
}

impl Chinese for Place {
    fn chinese(&self) -> String {
        match self {
            Self { file, line, function: Some(function), text } => {
                format!("{file}:{line}（{function}）：{text}")
            }
            Self { file, line, function: None, text } => format!("{file}:{line}：{text}"),
        }
    }
}

impl Chinese for NewerStandard {
    fn chinese(&self) -> String {
        let Self { needed, usual } = self;
        format!("按 C++{usual} 编译不过，提交时请选 C++{needed}")
    }
}

impl Chinese for Rejection {
    fn chinese(&self) -> String {
        match self {
            Self::Errors { lines, .. } => lines.join("\n"),
            Self::TooLong { judge, bytes, most } => {
                format!("源文件有 {bytes} 字节，{judge} 最多接受 {most} 字节")
            }
            Self::Optimize { judge, file, line } => format!(
                "{file}:{line}：{judge} 不允许 #pragma GCC optimize 和 optimize 属性，\
                 请删掉"
            ),
            Self::ClassName(class) => {
                format!("主类必须叫 {class}，不能写 package，其他类也不能是 public")
            }
            Self::CompilerTime { seconds } => format!("编译用时超过 {seconds} 秒"),
            Self::CompilerMemory { mebibytes } => format!("编译占用的内存超过 {mebibytes} MiB"),
            Self::CompilerStuck => "编译器卡住了，或者输出太多".to_owned(),
        }
    }
}

impl Chinese for Obstacle {
    fn chinese(&self) -> String {
        match self {
            Self::OtherLanguage { file, language } => {
                format!("{file} 是 {language} 程序，本工具不能编译")
            }
            Self::UnknownConfiguration { file, configuration } => format!(
                "比赛用配置“{}”编译 {file}，本工具不知道它的编译选项",
                escaped(configuration)
            ),
            Self::Link { file } => format!("{file} 是一个链接，指向选手文件夹之外"),
            Self::Error(error) => error.clone(),
        }
    }
}

impl Chinese for Undefined {
    fn chinese(&self) -> String {
        let words = match self {
            Self::Overflow => "有符号整数溢出",
            Self::Index => "数组越界",
            Self::DivisionByZero => "除以零",
            Self::Shift => "移位超出范围",
            Self::NoReturn => "函数没有写返回值",
            Self::Other => "未定义行为",
        };
        words.to_owned()
    }
}
