//! The Chinese wording of a report's last line, which says what to do next.

use crate::process::Files;
use crate::report::{Chinese, Next, Step};

impl Chinese for Next<'_> {
    fn chinese(&self) -> String {
        match self.hold_to {
            Some((subtask, command)) => format!(
                "下一步：{}。如果写的本来就是暴力，请只对拍子任务 {subtask}：{command}",
                self.step.chinese()
            ),
            None => format!("下一步：{}", self.step.chinese()),
        }
    }
}

impl Chinese for Step<'_> {
    fn chinese(&self) -> String {
        match *self {
            Self::MendFirstError => "先改第一条错误，后面的往往是它引起的".to_owned(),
            Self::PasteHeader => "评测时只有一个源文件，请把头文件的内容贴进来".to_owned(),
            Self::Score(command) => format!("看看得分和用时：{command}"),
            Self::TryAllCases(command) => format!("再完整地对拍一遍：{command}"),
            Self::RemoveFreopen => {
                "删掉 freopen，改用标准输入输出；如果比赛要求文件读写，请加上 --file-io".to_owned()
            }
            Self::ReadStandardInput => {
                "让程序从标准输入读入；如果比赛要求文件读写，请加上 --file-io".to_owned()
            }
            Self::UseFiles(Files { input, output }) => format!(
                "核对 freopen：应当读 {}，写 {}",
                input.as_deref().unwrap_or("stdin"),
                output.as_deref().unwrap_or("stdout")
            ),
            Self::MendInitialValue(Some(place)) => {
                format!("修改 {}，它执行时 main 还什么都没有读入", place.address())
            }
            Self::MendInitialValue(None) => "检查全局变量的构造函数和初始值".to_owned(),
            Self::EndRecursion { call, is_python: false } => format!(
                "检查{}递归的终止条件",
                call.map(|it| format!(" {} 处", it.address())).unwrap_or_default()
            ),
            Self::EndRecursion { is_python: true, .. } => {
                "检查递归的终止条件；如果只是太深，请调用 sys.setrecursionlimit 或改成循环"
                    .to_owned()
            }
            Self::Mend(place) => format!("先修改 {} 查到的问题", place.address()),
            Self::EndLoop(Some(place)) => {
                format!("数据这么小还不结束，请检查经过 {} 的循环", place.address())
            }
            Self::EndLoop(None) => "数据这么小还不结束，请找死循环".to_owned(),
            Self::SpeedUp(Some(place)) => format!("优化 {}，或者减少它的执行次数", place.address()),
            Self::SpeedUp(None) => "换用更快的算法".to_owned(),
            Self::DropEndl(place) => format!("把 {} 的 endl 换成 '\\n'", place.address()),
            Self::SpeedUpJava => {
                "不要用 Scanner，自己按字节读入，输出要加缓冲，再检查算法的复杂度".to_owned()
            }
            Self::StopWaiting => "删掉 system(\"pause\")、sleep 之类的等待".to_owned(),
            Self::UseLessMemory => "算一算各个数组占多少内存，把它们改小".to_owned(),
            Self::RemoveOtherOutput => "只输出答案，删掉调试输出和提示语".to_owned(),
            Self::MendLayout => "每个答案单独占一行，前面不要有空格、空行或其他字符".to_owned(),
            Self::ReadStandardError { is_java: true } => {
                "按上面的异常信息修改。如果是 StackOverflowError，把主程序放进 new \
                 Thread(null, task, \"\", 1 << 28)"
                    .to_owned()
            }
            Self::ReadStandardError { is_java: false } => "按上面标准错误里的信息修改".to_owned(),
            Self::ReturnZero => "程序的返回值必须是 0，请检查 main 的 return 和 exit".to_owned(),
            Self::SetStack => {
                "Windows 的栈大小在编译时决定，请给 g++ 加上 '-Wl,--stack=536870912'".to_owned()
            }
            Self::LinkStatically => "编译时给 g++ 加上 -static".to_owned(),
            Self::PassTheSource => "改用源文件来对拍，才能查出是哪一行出错".to_owned(),
            Self::Initialise => "找找没有初始化的变量和越界的下标".to_owned(),
            Self::Widen => "上面几行里，可能超过 2147483647 的值要改用 long long；如果都不会超过，就用这组数据单步调试".to_owned(),
            Self::HandleEdge => "检查程序对上面这种边界情况的处理".to_owned(),
            Self::Compare => {
                "用这组数据单步调试，对照 explain 的讲解，找出第一个不一样的操作".to_owned()
            }
        }
    }
}
