//! The English wording of errors and notices.

use super::{all_of, counted};
use crate::errors::{Action, ContestPlace, Counted, Error, Expected, Notice, Package};
use crate::report::English;
use crate::streams::interrupt::Interrupted;
use crate::text::shown;

const TEMPORARY: &str = if cfg!(windows) { "TMP" } else { "TMPDIR" };

impl English for Error {
    fn english(&self) -> String {
        match self {
            Self::CannotOpen(name) => format!("cannot open {name}"),
            Self::CannotRead(name) => format!("cannot read {name}"),
            Self::CannotWrite(path) => format!("cannot write {}", shown(path)),
            Self::CannotPrint => "cannot write to standard output".to_owned(),
            Self::NotRegular(path) => format!("{} is not a regular file", shown(path)),
            Self::IsAFolder(path) => format!("{} is a folder: name a file", shown(path)),
            Self::NotAFolder(path) => format!("cannot use {} as a folder", shown(path)),
            Self::IsTheInput(path) => {
                format!("{} is the input, which not even --force replaces", shown(path))
            }
            Self::Exists(path) => format!("{} exists: add --force to replace it", shown(path)),
            Self::NotEmpty { folder, entry } => format!(
                "{} is not empty, it holds {}: add --force to write the set among its \
                 files, and replace those of the same names",
                shown(folder),
                shown(entry)
            ),
            Self::InTemporaryFolder(action, folder) => format!(
                "cannot {} in the temporary folder {} (set {TEMPORARY} to name another)",
                action.english(),
                shown(folder)
            ),
            Self::CannotSave { folder } => format!(
                "cannot write a counterexample to {} (name another folder with --out)",
                shown(folder)
            ),
            Self::SourceTooLarge { path, bytes, most_mebibytes } => format!(
                "{} has {bytes} bytes, and the limit for a source is {most_mebibytes} MiB",
                shown(path)
            ),
            Self::Utf16Source(path) => format!(
                "{} is saved as UTF-16, which no judge compiles: save it as UTF-8",
                shown(path)
            ),
            Self::NotAProgram { path, languages } => format!(
                "{} is neither an executable nor a source in a language that cli builds: \
                 {languages}",
                shown(path)
            ),
            Self::OlderThanSource { executable, source } => format!(
                "{} is older than its source: pass {source} in its place, or build it again",
                shown(executable)
            ),
            Self::NoCompiler { source, language, tool, package } => format!(
                "{} is {language}, but there is no working {tool} on PATH: install {}",
                shown(source),
                package.english()
            ),
            Self::BrokenTools { language, message } => format!(
                "not even an empty program in {language} can be built and run here: \
                 {message}"
            ),
            Self::ClangRefuses(message) => format!(
                "there is no verdict, because clang refuses this source and the judge's GCC \
                 may accept it: {message}"
            ),
            Self::CannotStart(path) => format!("cannot start {}", shown(path)),
            Self::CannotWatch => "cannot watch the program".to_owned(),
            Self::ShortOfMemory => {
                "this machine is short of memory, so a program's failure here is no verdict"
                    .to_owned()
            }
            Self::ShortOfProcesses => {
                "this machine is short of processes, so a program's failure here is no \
                 verdict"
                    .to_owned()
            }
            Self::LowFileSizeLimit => {
                "ulimit -f allows the program too small a file, so its failure is no \
                 verdict"
                    .to_owned()
            }
            Self::LineFound => "a check has found the line".to_owned(),
            Self::OutOfTime => "out of time".to_owned(),
            Self::NoSubtask { number, owner, count } => {
                format!("there is no subtask {number}: {owner} has 1 to {count}")
            }
            Self::NoFileIo { judge } => format!(
                "{judge} has no file input and output: leave out --file-io, or choose \
                 --judge hydro or lemon"
            ),
            Self::OutIsForAClass => {
                "--out is for a class: name a folder of sources as PROGRAM".to_owned()
            }
            Self::Contradiction { option, contest } => format!(
                "{option} contradicts the contest {}, whose own files say how it is \
                 marked: leave it out",
                shown(contest)
            ),
            Self::HydroNeedsAZip(path) => format!(
                "Hydro imports a contest only as a zip: in place of {}, give a name that \
                 ends in .zip",
                shown(path)
            ),
            Self::PastTheLastEvent { at, events } => {
                format!("--at is {at}, but the log has {}", counted(events, "event"))
            }
            Self::NotSvg(path) => format!(
                "the picture is an SVG, which {} would not open as: name it {}",
                shown(path),
                shown(&path.with_extension("svg"))
            ),
            Self::TooManyBoxes { event, most } => format!(
                "after event {event} there are too many nodes to draw: even folded, they \
                 take more than {most} boxes (try an earlier --at)"
            ),
            Self::NoContestFile(folder) => format!(
                "{} holds no .cdf file: name a folder that contest or pack wrote for \
                 --judge lemon",
                shown(folder)
            ),
            Self::NotJson(path) => {
                format!("{} is not the JSON of a LemonLime contest", shown(path))
            }
            Self::BadField { place, key, expected } => {
                format!("{place}: {key} must {}", expected.english())
            }
            Self::OtherTask { place, title, source_name } => format!(
                "{place}: \"{title}\", with the source name \"{source_name}\", is not \
                 ours: cli marks only relay and banana"
            ),
            Self::TaskTwice { problem, places: [first, second] } => format!(
                "{problem} is set twice, in {first} and in {second}: keep one, or name \
                 the .cdf to use"
            ),
            Self::NoTask { contest, problem } => {
                format!("the contest {} has no task {problem}", shown(contest))
            }
            Self::UnpairedTests { place, inputs, outputs } => format!(
                "{place}: inputFiles has {inputs} entries, but outputFiles has {outputs}. \
                 Each test needs both, and no subtask may depend on another"
            ),
            Self::WrongAnswers { input, output } => {
                format!("{} does not hold the answers to {}", shown(output), shown(input))
            }
            Self::NoContestant(folder, expected) => format!(
                "{} holds no contestant. Sources belong at {}",
                shown(folder),
                all_of(expected)
            ),
            Self::OutWithin { out, input } => format!(
                "{} is within {}, which is left as it is: name a folder outside it with \
                 --out",
                shown(out),
                shown(input)
            ),
            Self::OutInUse(out) => format!("{} is in use: name a new or empty folder", shown(out)),
            Self::NotAllMarked => "some contestants were not marked: the table says why".to_owned(),
        }
    }
}

impl English for Action {
    fn english(&self) -> String {
        let words = match self {
            Self::CreateFolder => "create a folder",
            Self::CopyProgram => "copy the program",
            Self::Compile => "compile",
            Self::WriteInput => "write the input",
            Self::RunProgram => "run a program",
            Self::WriteOutput => "write the output",
        };
        words.to_owned()
    }
}

impl English for Package {
    fn english(&self) -> String {
        let words = match self {
            Self::MinGw => {
                "MinGW-w64, and add its bin folder to PATH (Dev-C++ and Code::Blocks come \
                 with one)"
            }
            Self::Homebrew => "GCC from Homebrew: brew install gcc",
            Self::Gcc => "GCC, as with: sudo apt install g++",
            Self::Jdk => "a JDK, and add its bin folder to PATH",
            Self::Python => "Python 3, and add it to PATH",
            Self::Rust => "Rust, with rustup",
        };
        words.to_owned()
    }
}

impl English for Expected {
    fn english(&self) -> String {
        match self {
            Self::Text => "be a string".to_owned(),
            Self::Switch => "be true or false".to_owned(),
            Self::Number { least, most } => format!("be a whole number from {least} to {most}"),
            Self::List => "be a list that is not empty".to_owned(),
            Self::FileName => "be a file's name, with no folder".to_owned(),
            Self::TraditionalType => "be 0, since cli marks only traditional tasks".to_owned(),
            Self::PlainComparison => {
                "be 0 or 1, since cli compares only by line or ignoring blanks".to_owned()
            }
            Self::CppConfiguration => "name a configuration of g++".to_owned(),
        }
    }
}

impl English for ContestPlace {
    fn english(&self) -> String {
        let parts = ["task", "subtask"].iter().zip(&self.numbers);
        parts.fold(shown(&self.file), |place, (noun, number)| format!("{place}, {noun} {number}"))
    }
}

impl English for Notice {
    fn english(&self) -> String {
        match self {
            Self::Seed(seed) => format!("seed: {seed}"),
            Self::TryingNewerStandards { usual, error } => {
                format!(
                    "it does not compile as C++{usual}, so newer standards are tried:\n  {error}"
                )
            }
            Self::Clang { tool, package } => format!(
                "warning: {tool} here is clang, which is not the judge's compiler, so the \
                 judge's result may differ: install {}",
                package.english()
            ),
            Self::NoCpuTime => {
                "warning: this system reports no CPU time, so a run is stopped by the clock"
                    .to_owned()
            }
            Self::SmallStack { mebibytes, judges } => format!(
                "warning: this system allows a stack of only {mebibytes} MiB, and a judge \
                 would give {judges}"
            ),
            Self::NoAddressChecks => {
                "note: this compiler cannot build AddressSanitizer, so a stray pointer \
                 may go unnoticed. Install its library, libasan"
                    .to_owned()
            }
            Self::NoUndefinedChecks => {
                "note: this compiler cannot check indices and overflows, so those may go \
                 unnoticed. Install GCC 5 or later"
                    .to_owned()
            }
            Self::NoChecks => {
                "note: a source does not compile with the checks, so it was not checked".to_owned()
            }
            Self::NoLineNumbers => {
                "note: there is no addr2line on PATH, so some findings and the hottest \
                 lines are left out. Install binutils"
                    .to_owned()
            }
            Self::Unconfined => {
                "warning: programs cannot be confined here, so they can read and change \
                 your files: a recent Linux or WSL confines them"
                    .to_owned()
            }
            Self::CanTruncate => {
                "warning: this kernel cannot keep a program from emptying your files: \
                 Linux 6.2 or later can"
                    .to_owned()
            }
            Self::OptionIgnored(option) => {
                format!("warning: {option} has no effect, as --input is the only case")
            }
            Self::InputTidied(departure) => {
                format!("note: the program gets this input in the strict format ({departure})")
            }
            Self::PastTimeCap { judge, tests, each, cap } => format!(
                "warning: {tests} tests of {} s make {} s, past {judge}'s default cap of \
                 {} s, for Java as for every language",
                each.as_secs_f64(),
                (*each * *tests).as_secs_f64(),
                cap.as_secs()
            ),
            Self::PastMemoryCap { judge, mebibytes, cap } => {
                format!("warning: {mebibytes} MiB is past {judge}'s default cap of {cap} MiB")
            }
        }
    }
}

impl English for Counted {
    fn english(&self) -> String {
        let words = match self {
            Self::Cases => "cases",
            Self::Tests => "tests",
            Self::Checks => "checks of memory",
            Self::EventsLeft => "events left; Ctrl-C keeps these",
            Self::Contestants => "contestants",
            Self::ContestantsAlone => "contestants, one at a time",
            Self::Reports => "reports",
        };
        words.to_owned()
    }
}

impl English for Interrupted {
    fn english(&self) -> String {
        "interrupted".to_owned()
    }
}
