//! Cases on disk: which files under a folder are inputs, and which are left over. The cost is one
//! walk of the folder, and the look-ups of `layout` for each file.

use super::layout;
use super::rules::Case;
use crate::process::{folder, scratch::Scratch};
use crate::text;
use std::collections::HashSet;
use std::os::unix::ffi::OsStrExt;
use std::path::{self, Path, PathBuf};
use std::{fs, io};

pub struct StoredCase {
    pub name: String,
    input: PathBuf,
    /// Every file that claims to be the answer. An `.ans` comes first, as the least likely to be
    /// some program's output.
    pub answers: Vec<PathBuf>,
}

impl StoredCase {
    /// The case with its first answer, or with an empty one.
    pub fn read(&self) -> io::Result<Case> {
        let expected = self.answers.first().map(|path| read(path)).transpose()?;
        Ok(Case { input: read(&self.input)?, expected: expected.unwrap_or_default() })
    }
}

/// What it takes to judge a case.
#[derive(PartialEq)]
pub enum Needs {
    Input,
    Answer,
}

/// The case whose input is `place`, or every case under it, in natural order. With them come the
/// other files there that are not hidden, as paths from `place`.
pub fn find(place: &Path, needs: Needs) -> io::Result<(Vec<StoredCase>, Vec<PathBuf>)> {
    let place = path::absolute(place)?;
    let top = if place.is_dir() { &place } else { place.parent().unwrap_or(&place) };
    let from_top = |file: &Path| file.strip_prefix(top).unwrap_or(file).to_owned();
    let is_hidden = |file: &Path| from_top(file).iter().any(|it| it.as_bytes().starts_with(b"."));
    let case = |input: &PathBuf| {
        let name = layout::case_name(&from_top(input)).display().to_string();
        Some(StoredCase { name, answers: layout::answers(input, top)?, input: input.clone() })
    };
    let mut files = folder::files(&place)?;
    let mut cases: Vec<StoredCase> = files.iter().filter_map(case).collect();
    // An answer can be named like an input, as `out/07` is.
    let mut used: HashSet<PathBuf> = cases.iter().flat_map(|case| case.answers.clone()).collect();
    cases.retain(|case| !used.contains(&case.input));
    if needs == Needs::Answer {
        // Beside `NAME.in` files, a `2024` or `input1.txt` with no answer is a stray, not a case.
        let is_plain = |case: &StoredCase| case.input.extension() == Some("in".as_ref());
        let has_plain = cases.iter().any(is_plain);
        let is_stray = |case: &StoredCase| has_plain && !is_plain(case) || is_hidden(&case.input);
        cases.retain(|case| !case.answers.is_empty() || !is_stray(case));
    }
    cases.sort_by_cached_key(|case| natural_order(&case.name));
    used.extend(cases.iter().map(|case| case.input.clone()));
    files.retain(|file| !used.contains(file) && !is_hidden(file));
    Ok((cases, files.iter().map(|file| from_top(file)).collect()))
}

pub fn is_input(file: &Path) -> bool {
    find(file, Needs::Input).is_ok_and(|(cases, _)| !cases.is_empty())
}

/// Every program that sees a case gets it from here, and so gets it without a byte-order mark.
pub fn read(file: &Path) -> io::Result<Vec<u8>> {
    fs::read(file).map(text::without_mark).map_err(|error| folder::naming(file, &error))
}

pub fn save(case: &Case, input: &Path) -> io::Result<()> {
    Scratch::publish(&[(input, &case.input), (&input.with_extension("out"), &case.expected)])
}

/// A key that sorts `2` before `10`, by padding each run of digits with zeros.
fn natural_order(name: &str) -> Vec<u8> {
    const DIGITS: usize = 20;
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let padded = runs.flat_map(|run| {
        let zeros = if run[0].is_ascii_digit() { DIGITS.saturating_sub(run.len()) } else { 0 };
        [&[b'0'; DIGITS][..zeros], run].concat()
    });
    padded.collect()
}
