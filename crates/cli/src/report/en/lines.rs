//! The English wording of the reports' lines and table cells.

use super::{all_of, amount, counted};
use crate::diagnosis::Reach;
use crate::failures::Shrinking;
use crate::judging::Preface;
use crate::languages::Warning;
use crate::report::{Cause, English, Heading, Line, Title};
use crate::text::{clipped, shown};

impl English for Line<'_> {
    fn english(&self) -> String {
        match *self {
            Self::Error(error) => format!("error: {error:#}"),
            Self::Preface(Preface { judge, command, is_compiled: true, .. }) => {
                format!("judge: {judge}, compiled with: {command}")
            }
            Self::Preface(Preface { judge, command, .. }) => {
                format!("judge: {judge}, not compiled here: {command}")
            }
            Self::Note(note) => format!("note: {note}"),
            Self::CompileError => "compile error:".to_owned(),
            Self::Sample(number) => format!("the statement's sample {number}"),
            Self::Passed { cases, slowest: Some((time, log)) } => format!(
                "passed {}; the slowest took {:.3} s: {log}",
                counted(cases, "case"),
                time.as_secs_f64()
            ),
            Self::Passed { cases, slowest: None } => {
                format!("passed {}; their CPU time is unknown", counted(cases, "case"))
            }
            Self::Checked { reach, logs, unfinished } => checked(reach, logs, unfinished),
            Self::ChecksFail { cases, log } => format!(
                "the answers were right on {}, but the checks fail on {log}",
                counted(cases, "case")
            ),
            Self::Failed { title, case, log } => format!("{title} on case {case}: {log}"),
            Self::Right { cases, most_events, subtask } => right(cases, most_events, subtask),
            Self::Shrunk(shrinking) => shrunk(shrinking),
            Self::Input => "input:".to_owned(),
            Self::Verdict(verdict) => format!("{}: {verdict}", Title::of_verdict(verdict)),
            Self::BeforeMain => {
                "start:   it ended before main, while its globals got their initial values"
                    .to_owned()
            }
            Self::InputUnread { file: None, opened: [] } => {
                "stdin:   it never read its standard input".to_owned()
            }
            Self::InputUnread { file: None, opened } => format!(
                "stdin:   it never read its standard input, and opened the file {}",
                all_of(opened)
            ),
            Self::InputUnread { file: Some(file), opened: [] } => {
                format!("file:    it never read {file}")
            }
            Self::InputUnread { file: Some(file), opened } => {
                format!("file:    it never read {file}, and opened {}", all_of(opened))
            }
            Self::TriedToRead(files) => format!("file:    it tried to read {}", all_of(files)),
            Self::Recursion => format!("{}: the stack fills with calls", Title::Recursion),
            Self::Stderr { bytes, is_quoted: true } => {
                format!("stderr:  it wrote {} to standard error, which ends with", amount(bytes))
            }
            Self::Stderr { bytes, is_quoted: false } => {
                format!("stderr:  it wrote {} to standard error", amount(bytes))
            }
            Self::Found(fault) => format!("found:   {fault}"),
            Self::Repeats { count, call } => {
                format!("repeats: the same call is on the stack at least {count} times: {call}")
            }
            Self::NoOutputFile { name, printed } => format!(
                "file:    it wrote no file {name}, and {} to standard output",
                amount(printed)
            ),
            Self::EmptyOutputFile { name, printed } => format!(
                "file:    it left {name} empty, and wrote {} to standard output",
                amount(printed)
            ),
            Self::Made { file, printed } => format!(
                "file:    it made {}, and wrote {} to standard output",
                shown(file),
                amount(printed)
            ),
            Self::Hottest { samples } => {
                format!("hottest: the shares of {samples} samples of a checked build")
            }
            Self::Caller(place) => format!("caller:  {place}"),
            Self::Narrowing => {
                "narrow:  it fails only with large numbers, and these lines store a \
                 64-bit value in 32 bits"
                    .to_owned()
            }
            Self::Warning(Warning { place, text }) => {
                format!("warning: {}:{}: {}", place.file, place.line, clipped(text))
            }
            Self::MoreWarnings(count) => format!("warning: the compiler gave {count} more"),
            Self::Growth { shape: Some(shape) } => {
                format!("growth:  its CPU time on logs of the shape {shape}")
            }
            Self::Growth { shape: None } => {
                "growth:  its CPU time on the first events of this log".to_owned()
            }
            Self::GrowthRow { events, time, ratio: Some(ratio) } => {
                format!("{events:>7} events  {:.3} s  {ratio:.1} times as long", time.as_secs_f64())
            }
            Self::GrowthRow { events, time, ratio: None } => {
                format!("{events:>7} events  {:.3} s", time.as_secs_f64())
            }
            Self::GrowthEnd { events, limit } => {
                format!("{events:>7} events  over {} s", limit.as_secs_f64())
            }
            Self::Unsteady => {
                "note:    it passed when this input was run again, so it does not fail \
                 every time"
                    .to_owned()
            }
            Self::Edges(edges) => format!("edge:    it fails only with {}", all_of(edges)),
            Self::Saved { input, output } => {
                format!("saved:   {} and {}", shown(input), shown(output))
            }
            Self::Explain(command) => format!("explain: {command}"),
            Self::Points(command) => format!("points:  {command}"),
            Self::Repeat(command) => format!("repeat:  {command}"),
            Self::Retry(command) => format!("retry:   {command}"),
            Self::RetryDiffers => {
                "note:    the contest has changed the judge's compiler, comparison or \
                 file names, which that command cannot follow"
                    .to_owned()
            }
            Self::ForACounterexample(command) => {
                format!("for a small counterexample, run\n  {command}")
            }
            Self::FirstFailure { title, test, log: Some(log) } => {
                format!("first failure: {test}, {title}: {log}")
            }
            Self::FirstFailure { title, test, log: None } => {
                format!("first failure: {test}, {title}")
            }
            Self::LostSubtask { number, test, verdict } => {
                format!("subtask {number}, {test}: {}", Self::Verdict(verdict))
            }
            Self::Score { points, at_stake } => format!("score: {points} of {at_stake}"),
            Self::Contestant { name, problem } => format!("contestant: {name}, problem: {problem}"),
            Self::UnmarkedFiles(expected) => format!(
                "warning: these files will not be marked. Sources belong at {}. To mend \
                 that first, press Ctrl-C",
                all_of(expected)
            ),
            Self::Marking { judge, problem, contestants } => {
                format!("judge: {judge}, {problem}, {}", counted(contestants, "contestant"))
            }
            Self::NoteFor { name, note } => format!("note for {name}: {note}"),
            Self::NoteOnStray(file) => format!("note: passed over: {file}, as {}", Cause::Stray),
            Self::WroteMarks(folder) => {
                format!("wrote scores.csv and the reports to {}", shown(folder))
            }
            Self::WriteAgain { version, command } => {
                format!("repeat with version {version}: {command}")
            }
            Self::WroteTests { count, target } => {
                format!("wrote {count} tests to {}", shown(target))
            }
            Self::WroteContest(target) => format!("wrote both problems to {}", shown(target)),
            Self::UploadToHydro => {
                "upload it with \"Import from Hydro\". Both problems start hidden\nto \
                 mark a folder of sources on the same tests, run"
                    .to_owned()
            }
            Self::HandOut { is_zip } => format!(
                "{}hand out down/, and collect each contestant's folder in source/\nto \
                 mark the class, open contest.cdf in LemonLime, or run",
                if is_zip { "unpack it, " } else { "" }
            ),
            Self::Valid { problem, events, answers, subtasks } => format!(
                "valid {problem} input: {}, {}\nsubtasks: {subtasks}",
                counted(events, "event"),
                counted(answers, "answer")
            ),
            Self::Log { problem, events } => format!("{problem}, {}. ", counted(events, "event")),
            Self::Event { number, written } => format!("event {number}: {written}"),
            Self::AfterEvent(number) => format!("after event {number}:"),
        }
    }
}

impl English for Title {
    fn english(&self) -> String {
        let words = match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong answer",
            Self::Crash => "crash",
            Self::TimeLimit => "time limit",
            Self::MemoryLimit => "memory limit",
            Self::OutputLimit => "output limit",
            Self::CompileError => "compile error",
            Self::NoFile => "no file",
            Self::Ambiguous => "ambiguous",
            Self::NotMarked => "not marked",
            Self::PassedOver => "passed over",
            Self::Recursion => "endless or too deep recursion",
            Self::InputUnread => "never read its input",
            Self::BeforeMain => "ended before main",
        };
        words.to_owned()
    }
}

impl English for Cause<'_> {
    fn english(&self) -> String {
        match *self {
            Self::NoSource { problem } => {
                format!("there is no {problem}.cpp, or the like in another language")
            }
            Self::SeveralSources(files) => all_of(files),
            Self::PassedOver { files, more: 0 } => format!("passed over: {}", files.join(", ")),
            Self::PassedOver { files, more } => {
                format!("passed over: {} and {more} more", files.join(", "))
            }
            Self::Stray => "it is not where a contestant's source belongs".to_owned(),
            Self::MissingHeader => "a judge gets one file, without its headers".to_owned(),
            Self::InputUnread => "it never read its input".to_owned(),
            Self::BeforeMain => "it ended before main".to_owned(),
            Self::PrintedInstead(name) => format!("it wrote to standard output, and not to {name}"),
            Self::NoOutputFile(name) => format!("it wrote no file {name}"),
            Self::EmptyOutput => "it left its output empty".to_owned(),
            Self::OtherFile(file) => format!("it made the file {}", shown(file)),
            Self::Recursion(place) => format!("{}, at {place}", Title::Recursion),
            Self::Fault(fault, place) => format!("{fault}, at {place}"),
            Self::Hottest(percent, place) => {
                format!("the hottest line, with {percent}% of the time, at {place}")
            }
            Self::Crash(exit) => format!("it ended with {exit}"),
            Self::StaticArrays(bytes) => {
                format!("its static arrays take {} MiB", bytes.div_ceil(1 << 20))
            }
            Self::Layout => "the numbers are right, but the lines are not".to_owned(),
            Self::FailingLog { events } => {
                format!("the smallest failing input found has {}", counted(events, "event"))
            }
        }
    }
}

impl English for Heading {
    fn english(&self) -> String {
        let words = match self {
            Self::Subtask => "subtask",
            Self::Restriction => "restriction",
            Self::Verdict => "verdict",
            Self::Time => "CPU time",
            Self::Memory => "memory",
            Self::Points => "points",
            Self::Name => "name",
            Self::Score => "score",
            Self::Total => "total",
            Self::NoRestriction => "none",
            Self::Unknown => "unknown",
        };
        words.to_owned()
    }
}

fn checked(reach: Reach, logs: usize, unfinished: usize) -> String {
    let absent = match reach {
        Reach::AnyAccess => "stray access to memory",
        Reach::Indices => "index past an array",
        Reach::Nothing => return "checked: nothing, as the checks cannot be built here".to_owned(),
    };
    let but =
        if unfinished > 0 { format!(", but {unfinished} did not finish") } else { String::new() };
    format!("checked: no {absent} on {}{but}", counted(logs, "log"))
}

fn right(cases: usize, most_events: usize, subtask: Option<(usize, &str)>) -> String {
    let earlier = (cases > 0).then(|| {
        format!(
            "on the {} before this, of up to {}",
            counted(cases, "case"),
            counted(most_events, "event")
        )
    });
    let tests = subtask
        .map(|(number, restrictions)| format!("on the tests of subtask {number} ({restrictions})"));
    let parts: Vec<String> = earlier.into_iter().chain(tests).collect();
    format!("right:   every answer was right {}", parts.join(", and "))
}

fn shrunk(Shrinking { events_before, events_after, stop, .. }: &Shrinking) -> String {
    let line = format!("shrunk from {} to {events_after}", counted(events_before, "event"));
    match stop {
        Some(stop) if events_after == events_before => format!("shrinking stopped early: {stop:#}"),
        Some(stop) => format!("{line} (stopped early: {stop:#})"),
        None => line,
    }
}
