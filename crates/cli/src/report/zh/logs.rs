//! The Chinese wording for logs: what an event does, what a subtask demands, and why a log is illegal.

use crate::contract::{EdgeName, ITEM};
use crate::logs::{OtherProblem, Untidiness};
use crate::problems::relay::{Runners, Settings};
use crate::problems::{banana, relay};
use crate::report::Chinese;

impl Chinese for relay::Fact {
    fn chinese(&self) -> String {
        match *self {
            Self::Preface(Settings { modulus, encrypted }) => format!(
                "{}。\n#d 是第 d 天加入的队员，强度和答案都对 p = {modulus} 取模。",
                if encrypted {
                    "强制在线，密钥是上一次的答案"
                } else {
                    "没有加密"
                }
            ),
            Self::Decrypted { name, written, key } => {
                format!("{name} = {written} 异或密钥 {key} = {}", written ^ key)
            }
            Self::NobodyLeaves => "名单是空的，没有人被淘汰".to_owned(),
            Self::Leaves { runner, rank, strength, p } => {
                format!("淘汰第 {rank} 名 #{runner}，强度 {strength} (mod {p})")
            }
            Self::Joins { runner, rank, strength, p } => {
                format!("#{runner} 加入，排第 {rank} 名，强度 {strength} (mod {p})")
            }
            Self::Multiplies { ranks: (first, last), day, factor } => {
                format!("把第 {day} 天的第 {first} 到 {last} 名的强度乘以 {factor}")
            }
            Self::Products { ref runners, p } => format!("{} (mod {p})", runners.chinese()),
            Self::Sums { ranks: (first, last), day } => {
                format!("求第 {day} 天的第 {first} 到 {last} 名的强度之和")
            }
            Self::Terms(ref runners) => runners.chinese(),
            Self::Answer { sum, p } => format!("答案：{sum} (mod {p})"),
            Self::RosterSize(size) => format!("名单上有 {size} 人"),
            Self::Strengths { ref runners, p } => {
                format!("按排名列出的强度 (mod {p}){ITEM}{}", runners.chinese())
            }
            Self::Caption { event, p, range } => relay_caption(event, p, range),
            Self::Ranks(first, last) => format!("排名 {}", span(first, last)),
            Self::Folded(top, bottom) => format!("#{top} 到 #{bottom}"),
            Self::FoldedSum { count, sum } => format!("{count} 人\n和为 {sum}"),
        }
    }
}

impl Chinese for Runners {
    fn chinese(&self) -> String {
        match self {
            Self { start, omitted: 0, last, .. } => format!("{start}{last}"),
            Self { start, omitted, separator, last } => {
                format!("{start}... 略去 {omitted} 人 ...{separator}{last}")
            }
        }
    }
}

impl Chinese for banana::Fact {
    fn chinese(&self) -> String {
        match *self {
            Self::Preface => {
                "根是结点 1，深度为 0。\n各层的结点数写成“深度: 每层的个数”。".to_owned()
            }
            Self::Hangs { count, length, node, depth } => {
                format!("在结点 {node}（深度 {depth}）下面挂 {count} 条长为 {length} 的链")
            }
            Self::Adds(first, last) if first == last => format!("新增结点 {first}"),
            Self::Adds(first, last) => format!("新增结点 {first} 到 {last}"),
            Self::Cuts { node, depth, fallen } => {
                format!("删除结点 {node}（深度 {depth}）的子树，共 {fallen} 个结点")
            }
            Self::Answer { count, depth } => format!("答案：{count}，在深度 {depth}"),
            Self::Counts(ref list) => format!("各层结点数{list}"),
            Self::Size { nodes, newest } => format!("树上有 {nodes} 个结点，n = {newest}"),
            Self::Fullest { count, depth } => format!("深度 {depth} 的结点最多，有 {count} 个"),
            Self::Caption { event, has_fallen } => format!(
                "操作 {event} 之后的 banana\n颜色和 eN 表示结点由第 N 个操作加入。\n\
                 框出的一层结点最多。{}",
                if has_fallen { "\n灰色虚线：已删除。" } else { "" }
            ),
            Self::Row { depths: (first, last), count } if first == last => {
                format!("深度 {first}：{count} 个")
            }
            Self::Row { depths: (first, last), count } => {
                format!("深度 {}：\n每层 {count} 个", span(first, last))
            }
            Self::Nodes(first, last) => span(first, last),
            Self::Root => "根".to_owned(),
            Self::Chains { count: 1, length: 1, event } => format!("e{event}"),
            Self::Chains { count: 1, length, event } => format!("{length} 个结点\ne{event}"),
            Self::Chains { count, length, event } => {
                format!("{count} 条链\n长为 {length}\ne{event}")
            }
        }
    }
}

impl Chinese for relay::Restriction {
    fn chinese(&self) -> String {
        match *self {
            Self::Encrypted(is_encrypted) => format!("T = {}", u8::from(is_encrypted)),
            Self::MostEvents(most) => format!("m <= {most}"),
            Self::NoDrops => "没有淘汰".to_owned(),
            Self::NoScaling => "没有操作 2".to_owned(),
            Self::CoinFlips => "x 为 0 或 1".to_owned(),
            Self::ShortRanges(most) => format!("r - l <= {most}"),
        }
    }
}

impl Chinese for banana::Restriction {
    fn chinese(&self) -> String {
        match self {
            Self::MostNodes(most) => format!("n <= {most}"),
            Self::NoCuts => "没有操作 2".to_owned(),
            Self::NoChains => "l = 1".to_owned(),
        }
    }
}

impl Chinese for relay::Objection {
    fn chinese(&self) -> String {
        match *self {
            Self::Encrypted(found) => {
                format!("T 是 {}，这个子任务要求 T = {}", u8::from(found), u8::from(!found))
            }
            Self::DropFromEmpty => "名单是空的，不能淘汰".to_owned(),
            Self::Drop => "x = 0 表示淘汰，这个子任务要求 x > 0".to_owned(),
            Self::Scale => "这个子任务没有操作 2".to_owned(),
            Self::Strength(x) => format!("x 是 {x}，这个子任务要求 x 为 0 或 1"),
            Self::LongRange { span, most } => {
                format!("r - l 是 {span}，这个子任务要求不超过 {most}")
            }
        }
    }
}

impl Chinese for banana::Objection {
    fn chinese(&self) -> String {
        match self {
            Self::Cut => "这个子任务没有操作 2".to_owned(),
            Self::Chain { length } => format!("l 是 {length}，这个子任务要求 l = 1"),
            Self::TooManyNodes { nodes, most } => {
                format!("n 会变成 {nodes}，这个子任务要求不超过 {most}")
            }
        }
    }
}

impl Chinese for relay::Extreme {
    fn chinese(&self) -> String {
        let words = match self {
            Self::Joins => "满规模，全是加入",
            Self::JoinsAndASum => "满规模，一直加入，最后询问所有人",
            Self::Sums => "满规模，加入一人后全是询问",
            Self::Products => "满规模，加入一人后全是区间乘",
            Self::Drops => "满规模，前一半加入，后一半淘汰",
        };
        words.to_owned()
    }
}

impl Chinese for banana::Extreme {
    fn chinese(&self) -> String {
        let words = match self {
            Self::BunchesOnTheRoot => "满规模，每条链都挂在根上",
            Self::NestedBunches => "满规模，每条链都挂在上一条上",
            Self::QueriedLeaves => "满规模，先建菊花图，之后全是询问",
            Self::QueriedChain => "满规模，先建一条长链，之后全是询问",
            Self::CutLeaves => "满规模，先建菊花图，之后全是删除",
            Self::CutChain => "满规模，先建一条长链，之后全是删除",
            Self::Queries => "满规模，全是询问",
        };
        words.to_owned()
    }
}

impl Chinese for EdgeName {
    fn chinese(&self) -> String {
        match *self {
            Self::Formula(formula) => formula.to_owned(),
            Self::Multiple(operand) => format!("{operand} 是 p 的倍数"),
        }
    }
}

impl Chinese for Untidiness {
    fn chinese(&self) -> String {
        let words = match self {
            Self::LeadingZero => "有前导零",
            Self::SpaceAtTheEnd => "这里应当换行，却是空格",
            Self::ExtraSpace => "有多余的空格，两个数之间只能有一个",
            Self::BlankLine => "有空行",
            Self::CarriageReturn => "有回车符（CR），行尾只能是 LF",
            Self::Tab => "有制表符，数之间只能用空格",
            Self::ControlZ => "有 Ctrl-Z，文件应当以换行结束",
            Self::ByteOrderMark => "有 BOM，文件只能含 ASCII 字符",
            Self::OtherSpace => "有全角空格或其他特殊空格",
            Self::NoFinalNewline => "最后一行的末尾缺少换行",
        };
        words.to_owned()
    }
}

impl Chinese for OtherProblem {
    fn chinese(&self) -> String {
        format!("这像是 {} 的数据", self.0)
    }
}

fn relay_caption(event: u32, p: u32, range: Option<(u32, u32, u32)>) -> String {
    let range = range.map(|(day, first, last)| {
        format!("\n橙色：本次的区间，第 {day} 天的第 {first} 到 {last} 名。")
    });
    format!(
        "操作 {event} 之后的所有队员\n#d 是第 d 天加入的人，强度对 {p} 取模。\n\
                 绿色：在名单上。虚线：已淘汰。{}",
        range.unwrap_or_default()
    )
}

/// On two lines if the numbers are long.
fn span(first: u64, last: u64) -> String {
    match last {
        _ if first == last => first.to_string(),
        ..100_000 => format!("{first} 到 {last}"),
        _ => format!("{first}\n到 {last}"),
    }
}
