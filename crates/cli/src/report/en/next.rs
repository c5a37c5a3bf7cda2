//! The English wording of a report's last line, which says what to do next.

use crate::process::Files;
use crate::report::{English, Next, Step};

impl English for Next<'_> {
    fn english(&self) -> String {
        match self.hold_to {
            Some((subtask, command)) => format!(
                "next:    {}. Or if it is meant as a brute force, hold it to subtask \
                 {subtask}: {command}",
                self.step.english()
            ),
            None => format!("next:    {}", self.step.english()),
        }
    }
}

impl English for Step<'_> {
    fn english(&self) -> String {
        match *self {
            Self::MendFirstError => {
                "mend the first error, since the others often follow from it".to_owned()
            }
            Self::PasteHeader => "a judge gets one file, so paste the header in".to_owned(),
            Self::Score(command) => format!("see its points and times: {command}"),
            Self::TryAllCases(command) => format!("try it on inputs of every kind: {command}"),
            Self::RemoveFreopen => {
                "use the standard streams and no freopen, or add --file-io if your \
                 contest uses files"
                    .to_owned()
            }
            Self::ReadStandardInput => {
                "make it read standard input, or add --file-io if your contest uses files"
                    .to_owned()
            }
            Self::UseFiles(Files { input, output }) => format!(
                "make it read {} and write {}",
                input.as_deref().unwrap_or("standard input"),
                output.as_deref().unwrap_or("standard output")
            ),
            Self::MendInitialValue(Some(place)) => {
                format!("mend {}, which runs before main has read anything", place.address())
            }
            Self::MendInitialValue(None) => {
                "check the constructors and initial values of your globals".to_owned()
            }
            Self::EndRecursion { call, is_python: false } => format!(
                "make sure that {} comes to an end",
                call.map_or("the recursion".to_owned(), |it| format!(
                    "the recursion at {}",
                    it.address()
                ))
            ),
            Self::EndRecursion { is_python: true, .. } => {
                "make sure that the recursion ends, and if it does, call \
                 sys.setrecursionlimit or use a loop"
                    .to_owned()
            }
            Self::Mend(place) => format!("mend what was found at {}", place.address()),
            Self::EndLoop(Some(place)) => {
                format!("find out why the loop through {} does not end", place.address())
            }
            Self::EndLoop(None) => "look for a loop that does not end on this input".to_owned(),
            Self::SpeedUp(Some(place)) => {
                format!("make {} faster, or run it less often", place.address())
            }
            Self::SpeedUp(None) => "use a faster method".to_owned(),
            Self::DropEndl(place) => format!("write '\\n' in place of endl at {}", place.address()),
            Self::SpeedUpJava => {
                "read bytes and not with Scanner, buffer the output, and check the \
                 method's cost"
                    .to_owned()
            }
            Self::StopWaiting => "remove what it waits for, such as a pause or a sleep".to_owned(),
            Self::UseLessMemory => {
                "add up the sizes of its arrays, and make them smaller".to_owned()
            }
            Self::RemoveOtherOutput => {
                "print nothing but the answers: remove debugging output and prompts".to_owned()
            }
            Self::MendLayout => {
                "print each answer in plain ASCII at the start of a line of its own, with \
                 no blank lines"
                    .to_owned()
            }
            Self::ReadStandardError { is_java: true } => {
                "mend the exception above. For a StackOverflowError, run in new \
                 Thread(null, task, \"\", 1 << 28)"
                    .to_owned()
            }
            Self::ReadStandardError { is_java: false } => {
                "mend what its standard error reports above".to_owned()
            }
            Self::ReturnZero => "make it end with exit code 0".to_owned(),
            Self::SetStack => {
                "on Windows the stack is set when linking, so add '-Wl,--stack=536870912' \
                 to the g++ line"
                    .to_owned()
            }
            Self::LinkStatically => "add -static to the g++ line".to_owned(),
            Self::PassTheSource => {
                "pass the source in place of the executable, so that the checks can find \
                 the line"
                    .to_owned()
            }
            Self::Initialise => {
                "look for a variable that is not initialised, or an index past an array".to_owned()
            }
            Self::Widen => "use long long for each value on those lines that can pass \
                 2147483647. If none can, follow the input through your program"
                .to_owned(),
            Self::HandleEdge => "check how it handles the edge that is named above".to_owned(),
            Self::Compare => {
                "follow the input through your program, and compare each event with what \
                 explain tells"
                    .to_owned()
            }
        }
    }
}
