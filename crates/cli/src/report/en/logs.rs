//! The English wording for logs: what an event does, what a subtask demands, and why a log is illegal.

use super::counted;
use crate::contract::{EdgeName, ITEM};
use crate::logs::{OtherProblem, Untidiness};
use crate::problems::relay::{Runners, Settings};
use crate::problems::{banana, relay};
use crate::report::English;

impl English for relay::Fact {
    fn english(&self) -> String {
        match *self {
            Self::Preface(Settings { modulus, encrypted }) => format!(
                "{}.\nRunner #d joined on day d. Strengths and sums are modulo p = \
                 {modulus}.",
                if encrypted { "The key is the latest answer" } else { "Not encrypted" }
            ),
            Self::Decrypted { name, written, key } => {
                format!("{name} = {written} xor key {key} = {}", written ^ key)
            }
            Self::NobodyLeaves => "nobody leaves: the roster is empty".to_owned(),
            Self::Leaves { runner, rank, strength, p } => {
                format!("#{runner} leaves rank {rank}, with strength {strength} (mod {p})")
            }
            Self::Joins { runner, rank, strength, p } => {
                format!("#{runner} joins at rank {rank}, with strength {strength} (mod {p})")
            }
            Self::Multiplies { ranks: (first, last), day, factor } => {
                format!("multiplies ranks {first} to {last} of day {day} by {factor}")
            }
            Self::Products { ref runners, p } => format!("{} (mod {p})", runners.english()),
            Self::Sums { ranks: (first, last), day } => {
                format!("sums ranks {first} to {last} of day {day}")
            }
            Self::Terms(ref runners) => runners.english(),
            Self::Answer { sum, p } => format!("answer: {sum} (mod {p})"),
            Self::RosterSize(size) => format!("the roster has {}", counted(size, "runner")),
            Self::Strengths { ref runners, p } => {
                format!("strengths by rank (mod {p}){ITEM}{}", runners.english())
            }
            Self::Caption { event, p, range } => relay_caption(event, p, range),
            Self::Ranks(first, last) => {
                format!("{} {}", if first == last { "rank" } else { "ranks" }, span(first, last))
            }
            Self::Folded(top, bottom) => format!("#{top} to #{bottom}"),
            Self::FoldedSum { count, sum } => format!("{count} runners\nsum {sum}"),
        }
    }
}

impl English for Runners {
    fn english(&self) -> String {
        match self {
            Self { start, omitted: 0, last, .. } => format!("{start}{last}"),
            Self { start, omitted, separator, last } => {
                format!("{start}... {omitted} more ...{separator}{last}")
            }
        }
    }
}

impl English for banana::Fact {
    fn english(&self) -> String {
        match *self {
            Self::Preface => {
                "The root, node 1, has depth 0.\nCounts are given as \"depths: nodes at \
                 each\"."
                    .to_owned()
            }
            Self::Hangs { count, length, node, depth } => format!(
                "hangs {} of length {length} from node {node}, at depth {depth}",
                counted(count, "chain")
            ),
            Self::Adds(first, last) if first == last => format!("adds node {first}"),
            Self::Adds(first, last) => format!("adds nodes {first} to {last}"),
            Self::Cuts { node, depth, fallen } => format!(
                "cuts node {node}, at depth {depth}, and removes {}",
                counted(fallen, "node")
            ),
            Self::Answer { count, depth } => format!("answer: {count}, at depth {depth}"),
            Self::Counts(ref list) => format!("counts{list}"),
            Self::Size { nodes, newest } => {
                format!("the tree has {}, and n is {newest}", counted(nodes, "node"))
            }
            Self::Fullest { count, depth } => {
                format!("fullest: depth {depth}, with {}", counted(count, "node"))
            }
            Self::Caption { event, has_fallen } => format!(
                "banana after event {event}\nA node's colour and eN tell which event \
                 added it.\nThe framed row is the fullest.{}",
                if has_fallen { "\nGrey and dashed: removed by a cut." } else { "" }
            ),
            Self::Row { depths: (first, last), count } if first == last => {
                format!("depth {first}: {}", counted(count, "node"))
            }
            Self::Row { depths: (first, last), count } => {
                format!("depths {}:\n{} each", span(first, last), counted(count, "node"))
            }
            Self::Nodes(first, last) => span(first, last),
            Self::Root => "root".to_owned(),
            Self::Chains { count: 1, length: 1, event } => format!("e{event}"),
            Self::Chains { count: 1, length, event } => format!("{length} nodes\ne{event}"),
            Self::Chains { count, length, event } => {
                format!("{count} chains\nof length {length}\ne{event}")
            }
        }
    }
}

impl English for relay::Restriction {
    fn english(&self) -> String {
        match *self {
            Self::Encrypted(is_encrypted) => format!("T = {}", u8::from(is_encrypted)),
            Self::MostEvents(most) => format!("m <= {most}"),
            Self::NoDrops => "no drops".to_owned(),
            Self::NoScaling => "no event 2".to_owned(),
            Self::CoinFlips => "x is 0 or 1".to_owned(),
            Self::ShortRanges(most) => format!("r - l <= {most}"),
        }
    }
}

impl English for banana::Restriction {
    fn english(&self) -> String {
        match self {
            Self::MostNodes(most) => format!("n <= {most}"),
            Self::NoCuts => "no operation 2".to_owned(),
            Self::NoChains => "l = 1".to_owned(),
        }
    }
}

impl English for relay::Objection {
    fn english(&self) -> String {
        match *self {
            Self::Encrypted(found) => format!(
                "T is {}, but must be {} in this subtask",
                u8::from(found),
                u8::from(!found)
            ),
            Self::DropFromEmpty => "this drops a runner from an empty roster".to_owned(),
            Self::Drop => "x is 0, a drop, but must be positive in this subtask".to_owned(),
            Self::Scale => "this subtask has no event 2".to_owned(),
            Self::Strength(x) => format!("x is {x}, but must be 0 or 1 in this subtask"),
            Self::LongRange { span, most } => {
                format!("r - l is {span}, but must be at most {most} in this subtask")
            }
        }
    }
}

impl English for banana::Objection {
    fn english(&self) -> String {
        match self {
            Self::Cut => "this subtask has no operation 2".to_owned(),
            Self::Chain { length } => format!("l is {length}, but must be 1 in this subtask"),
            Self::TooManyNodes { nodes, most } => {
                format!("n becomes {nodes}, but must be at most {most} in this subtask")
            }
        }
    }
}

impl English for relay::Extreme {
    fn english(&self) -> String {
        let words = match self {
            Self::Joins => "a full-size log of joins alone",
            Self::JoinsAndASum => "a full-size log of joins, and a sum over them all",
            Self::Sums => "a full-size log of one join, and then sums",
            Self::Products => "a full-size log of one join, and then products",
            Self::Drops => "a full-size log of joins, and then as many drops",
        };
        words.to_owned()
    }
}

impl English for banana::Extreme {
    fn english(&self) -> String {
        let words = match self {
            Self::BunchesOnTheRoot => "a full-size log of bunches on the root",
            Self::NestedBunches => "a full-size log of each bunch on the one before",
            Self::QueriedLeaves => "a full-size log of all nodes as leaves, and then queries",
            Self::QueriedChain => "a full-size log of all nodes in one chain, and then queries",
            Self::CutLeaves => "a full-size log of all nodes as leaves, and then cuts",
            Self::CutChain => "a full-size log of all nodes in one chain, and then cuts",
            Self::Queries => "a full-size log of queries alone",
        };
        words.to_owned()
    }
}

impl English for EdgeName {
    fn english(&self) -> String {
        match *self {
            Self::Formula(formula) => formula.to_owned(),
            Self::Multiple(operand) => format!("{operand} a multiple of p"),
        }
    }
}

impl English for Untidiness {
    fn english(&self) -> String {
        let words = match self {
            Self::LeadingZero => "a leading zero",
            Self::SpaceAtTheEnd => "a space where the line must end",
            Self::ExtraSpace => "an extra space: numbers must have exactly one between them",
            Self::BlankLine => "a blank line",
            Self::CarriageReturn => "a carriage return (CR): lines must end with LF alone",
            Self::Tab => "a tab: only spaces may separate numbers",
            Self::ControlZ => "a Ctrl-Z: the file must end with its last newline",
            Self::ByteOrderMark => "a byte-order mark: the file must be plain ASCII",
            Self::OtherSpace => "a space that is not ASCII",
            Self::NoFinalNewline => "the last line must end with a newline (LF)",
        };
        words.to_owned()
    }
}

impl English for OtherProblem {
    fn english(&self) -> String {
        format!("this looks like a {0} log: try `cli {0}`", self.0)
    }
}

fn relay_caption(event: u32, p: u32, range: Option<(u32, u32, u32)>) -> String {
    let range = range.map(|(day, first, last)| {
        format!("\nOrange: this event's range, ranks {first} to {last} of day {day}.")
    });
    format!(
        "relay after event {event}: every runner so far\n#d joined on day d. \
                 Strengths are modulo {p}.\nGreen: on the roster. Dashed: dropped.{}",
        range.unwrap_or_default()
    )
}

/// "7" or "7 to 9", on two lines if the numbers are long.
fn span(first: u64, last: u64) -> String {
    match last {
        _ if first == last => first.to_string(),
        ..100_000 => format!("{first} to {last}"),
        _ => format!("{first}\nto {last}"),
    }
}
