//! Loads a contest's tests. Each is solved again, so that a damaged file cannot cost anybody points.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use super::fields::Fields;
use crate::case::Case;
use crate::contract::{Generate, Log};
use crate::errors::{Counted, Error};
use crate::judges::JudgeName;
use crate::judging::Difference;
use crate::logs::{Legal, read_legal};
use crate::sets::{Group, Test};
use crate::streams::progress_bar;
use crate::text::shown;
use crate::workers::side_by_side;

/// Reads the tests of the subtask that `case` describes.
pub fn read_subtask<P: Generate>(
    case: &Fields,
    number: usize,
    points: u32,
    folder: &Path,
) -> Result<Group<P>> {
    let (inputs, outputs) = (case.texts("inputFiles")?, case.texts("outputFiles")?);
    ensure!(
        inputs.len() == outputs.len(),
        Error::UnpairedTests {
            place: case.place.clone(),
            inputs: inputs.len(),
            outputs: outputs.len()
        }
    );
    let stated = P::SUBTASKS.get(number - 1).unwrap_or(P::WHOLE);
    let progress = progress_bar(inputs.len(), Counted::Tests);
    let tests =
        side_by_side(inputs.into_iter().zip(outputs).collect(), &progress, |(input, output)| {
            let input = folder.join(input);
            let (log, case) = read_test::<P>(&input, &folder.join(output))?;
            Ok((stated.admits(&log), Test::stored(input, case)))
        })?;
    // The coach may have moved tests about, and then the statement's restriction no longer holds.
    let subtask = if tests.iter().all(|&(is_admitted, _)| is_admitted) { stated } else { P::WHOLE };
    Ok(Group { number, subtask, points, tests: tests.into_iter().map(|(_, test)| test).collect() })
}

fn read_test<P: Generate>(input: &Path, output: &Path) -> Result<(Log<P>, Case)> {
    let (text, answers) = (read(input)?, read(output)?);
    // Exit code 1 is for a fault of what is being judged, so the log's fault loses its type.
    let Legal { log, untidiness } =
        read_legal(Some(input), P::WHOLE, false).map_err(|it| anyhow!("{it:#}"))?;
    let mut case = log.to_case()?;
    if let Some(untidiness) = untidiness {
        // A program gets the file's own bytes, as in LemonLime, if only its line ends differ.
        let text = String::from_utf8_lossy(&text);
        ensure!(
            text.trim_ascii_end().lines().map(str::trim_ascii_end).eq(case.input.lines()),
            untidiness.to_string()
        );
        case.input = text.into_owned();
    }
    ensure!(
        Difference::find(&answers, &case, JudgeName::Lemon.rules()).is_none(),
        Error::WrongAnswers { input: input.into(), output: output.into() }
    );
    Ok((log, case))
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let cannot_read = || Error::CannotRead(shown(path));
    ensure!(path.metadata().with_context(cannot_read)?.is_file(), Error::NotRegular(path.into()));
    fs::read(path).with_context(cannot_read)
}
