//! The English wording for programs: how one was built, how it failed, and what the checks found.

use crate::case::Answer;
use crate::diagnosis::{Fault, Storage};
use crate::judging::{Difference, Excess, Stream, Verdict};
use crate::languages::{NewerStandard, Place, Rejection};
use crate::marking::Obstacle;
use crate::process::{Exit, WindowsFault};
use crate::report::English;
use crate::text::escaped;

impl English for Verdict {
    fn english(&self) -> String {
        match self {
            Self::WrongAnswer(difference) => difference.english(),
            Self::Crash(exit) => exit.english(),
            Self::TimeLimit { limit, is_measured: true } => {
                format!("still running after {:.2} s of CPU time", limit.as_secs_f64())
            }
            Self::TimeLimit { limit, is_measured: false } => format!(
                "still running after {:.2} s by the clock; its CPU time is unknown",
                limit.as_secs_f64()
            ),
            Self::Idle(time) => format!("still running, but idle for {:.0} s", time.as_secs_f64()),
            Self::MemoryLimit { excess: Excess::Resident(bytes), mebibytes } => format!(
                "it held {} MiB, its stack included, and the limit is {mebibytes} MiB",
                bytes.div_ceil(1 << 20)
            ),
            Self::MemoryLimit { excess: Excess::Static(bytes), mebibytes } => format!(
                "its static arrays take {} MiB, and the limit is {mebibytes} MiB. This \
                 judge counts them, touched or not",
                bytes.div_ceil(1 << 20)
            ),
            Self::MemoryLimit { excess: Excess::AddressSpace, mebibytes } => format!(
                "it crashes in {mebibytes} MiB of address space, and not in more. This \
                 judge counts memory, touched or not"
            ),
            Self::OutputLimit { stream, mebibytes } => {
                format!("it wrote more than {mebibytes} MiB to {}", stream.english())
            }
        }
    }
}

impl English for Stream {
    fn english(&self) -> String {
        match self {
            Self::Output => "standard output".to_owned(),
            Self::Error => "standard error".to_owned(),
            Self::File(name) => name.clone(),
            Self::AllFiles => "files".to_owned(),
        }
    }
}

impl English for Difference {
    fn english(&self) -> String {
        match self {
            Self::Number { index, expected: Some(Answer { value, event }), asked, actual } => {
                format!(
                    "answer {}, asked on line {} ({asked})\n  expected: {value}\n  actual:   {}",
                    index + 1,
                    event + 2,
                    actual.as_deref().unwrap_or("(nothing: the output ended)")
                )
            }
            Self::Number { index, expected: None, actual, .. } => format!(
                "output after all {index} answers\n  expected: (nothing)\n  actual:   {}",
                actual.as_deref().unwrap_or_default()
            ),
            Self::Layout { index, actual } => format!(
                "the numbers are right, but the lines are not\n  line {} of the output is \
                 \"{actual}\"",
                index + 1
            ),
            Self::ByteOrderMark { encoding } => format!(
                "the output starts with a {encoding} byte-order mark (BOM)\n  a judge \
                 reads that as part of the first answer"
            ),
            Self::NoFile { name } => format!("it wrote no file {name}"),
        }
    }
}

impl English for Exit {
    fn english(&self) -> String {
        match self {
            Self::Code(code) => format!("exit code {code}"),
            Self::Signal { number, name } => format!("signal {number} ({name})"),
            Self::Exception { code, fault: Some(fault) } => {
                format!("exit code {code:#X}: {}", fault.english())
            }
            Self::Exception { code, fault: None } => format!("exit code {code:#X}"),
        }
    }
}

impl English for WindowsFault {
    fn english(&self) -> String {
        let words = match self {
            Self::AccessViolation => "access violation",
            Self::IllegalInstruction => "illegal instruction",
            Self::DivisionByZero => "integer division by zero",
            Self::IntegerOverflow => "integer overflow",
            Self::StackOverflow => "stack overflow",
            Self::Dll => "a DLL is missing, or is another compiler's or processor's",
            Self::HeapCorruption => "heap corruption",
            Self::Abort => "abort, or a buffer overrun on the stack",
        };
        words.to_owned()
    }
}

impl English for Fault {
    fn english(&self) -> String {
        match self {
            Self::PastArray(Storage::Global) => {
                "an index past an array (global-buffer-overflow)".to_owned()
            }
            Self::PastArray(Storage::Local) => {
                "an index past a local array (stack-buffer-overflow)".to_owned()
            }
            Self::PastArray(Storage::Heap) => {
                "an index past a vector, or past an array from new or malloc \
                 (heap-buffer-overflow)"
                    .to_owned()
            }
            Self::UseAfterFree => "memory used after it was freed (heap-use-after-free)".to_owned(),
            Self::NullPointer => "an access through a null pointer".to_owned(),
            Self::BadAddress => "an access to an address that the program does not own".to_owned(),
            Self::Division => "a division by zero, or one that overflows".to_owned(),
            Self::Undefined(_, words) => words.clone(),
            Self::Trap => {
                "undefined behaviour, such as an index past an array or a signed overflow"
                    .to_owned()
            }
            Self::HugeAllocation => "a request for more memory than there is".to_owned(),
            Self::LargeFrames => "local arrays too large for the stack".to_owned(),
            Self::Abort(Some(words)) => format!("an abort: {words}"),
            Self::Abort(None) => "an abort".to_owned(),
            Self::Other(words) => words.clone(),
        }
    }
}

impl English for Place {
    fn english(&self) -> String {
        match self {
            Self { file, line, function: Some(function), text } => {
                format!("{file}:{line} in {function}: {text}")
            }
            Self { file, line, function: None, text } => format!("{file}:{line}: {text}"),
        }
    }
}

impl English for NewerStandard {
    fn english(&self) -> String {
        let Self { needed, usual } = self;
        format!("choose C++{needed} when you submit it: it does not compile as C++{usual}")
    }
}

impl English for Rejection {
    fn english(&self) -> String {
        match self {
            Self::Errors { lines, .. } => lines.join("\n"),
            Self::TooLong { judge, bytes, most } => {
                format!("error: it has {bytes} bytes, and {judge} takes at most {most}")
            }
            Self::Optimize { judge, file, line } => format!(
                "{file}:{line}: error: {judge}'s compiler refuses #pragma GCC optimize \
                 and the attribute optimize"
            ),
            Self::ClassName(class) => format!(
                "error: the class must be called {class}, and be in no package. No other \
                 class may be public"
            ),
            Self::CompilerTime { seconds } => {
                format!("error: the compiler needs more than {seconds} s")
            }
            Self::CompilerMemory { mebibytes } => {
                format!("error: the compiler needs more than {mebibytes} MiB")
            }
            Self::CompilerStuck => "error: the compiler hangs, or writes without end".to_owned(),
        }
    }
}

impl English for Obstacle {
    fn english(&self) -> String {
        match self {
            Self::OtherLanguage { file, language } => {
                format!("{file} is {language}, which cli does not build")
            }
            Self::UnknownConfiguration { file, configuration } => format!(
                "the contest builds {file} as \"{}\", whose options cli does not know",
                escaped(configuration)
            ),
            Self::Link { file } => format!("{file} is a link to a file outside its folder"),
            Self::Error(error) => error.clone(),
        }
    }
}
