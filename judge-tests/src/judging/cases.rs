//! Cases on disk. A file's name says whether it is an input, and where its answer is:
//!
//! | Input | Answer |
//! |---|---|
//! | `NAME.in` | `NAME.ans` or `NAME.out` |
//! | `in/NAME` | `out/NAME`; for `in/NAME.in`, also `out/NAME.ans` or `out/NAME.out` |
//! | `input7.txt` | `output7.txt` |
//! | `07` | `07.a` |
//!
//! An extension may be in any letter case.

use crate::judging::rules::Case;
use crate::text;
use std::collections::HashSet;
use std::path::{self, Path, PathBuf};
use std::{fs, io};

const ANSWER_EXTENSIONS: [&str; 2] = ["ans", "out"];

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

/// The case whose input is `place`, or every case under it, in natural order.
pub fn find(place: &Path, needs: Needs) -> io::Result<Vec<StoredCase>> {
    let place = path::absolute(place)?;
    let folder = if place.is_dir() { &place } else { place.parent().unwrap_or(&place) };
    let mut files = Vec::new();
    gather(&place, &mut files)?;
    let case = |input: PathBuf| {
        let name = input.strip_prefix(folder).unwrap_or(&input);
        let has_usual_extension = ["in", "txt"].contains(&&*extension(name));
        let name = if has_usual_extension { name.with_extension("") } else { name.into() };
        Some(StoredCase { name: name.display().to_string(), answers: answers(&input)?, input })
    };
    let mut cases: Vec<StoredCase> = files.into_iter().filter_map(case).collect();
    // An answer can be named like an input, as `out/07` is.
    let taken: HashSet<PathBuf> = cases.iter().flat_map(|case| case.answers.clone()).collect();
    cases.retain(|case| !taken.contains(&case.input));
    // Beside `NAME.in` files, a `2024` or `input1.txt` with no answer is a stray file, not a case.
    let is_plain = |case: &StoredCase| case.input.extension() == Some("in".as_ref());
    if needs == Needs::Answer && cases.iter().any(is_plain) {
        cases.retain(|case| is_plain(case) || !case.answers.is_empty());
    }
    cases.sort_by_cached_key(|case| (natural_order(&case.name), case.input.clone()));
    Ok(cases)
}

pub fn is_input(file: &Path) -> bool {
    path::absolute(file).is_ok_and(|file| answers(&file).is_some())
}

/// Every program that sees a case gets it from here, and so gets it without a byte-order mark.
pub fn read(file: &Path) -> io::Result<Vec<u8>> {
    fs::read(file).map(text::without_mark).map_err(|error| naming(file, &error))
}

pub fn save(case: &Case, input: &Path) -> io::Result<()> {
    input.parent().map(fs::create_dir_all).transpose()?;
    fs::write(input, &case.input)?;
    fs::write(input.with_extension("out"), &case.expected)
}

fn gather(place: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    if place.is_dir() {
        for entry in fs::read_dir(place).map_err(|error| naming(place, &error))? {
            gather(&entry?.path(), files)?;
        }
    } else {
        files.push(place.into());
    }
    Ok(())
}

/// The answers that exist for a file, or `None` if the file is not named as an input.
fn answers(file: &Path) -> Option<Vec<PathBuf>> {
    let (folder, name) = (file.parent()?, file.file_name()?);
    let (stem, extension) = (file.file_stem()?.to_string_lossy(), extension(file));
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());

    let beside = match (&*extension, stem.strip_prefix("input")) {
        // An archive made on macOS holds a `._NAME` of metadata for each file.
        _ if stem.starts_with("._") => None,
        ("in", _) => Some(existing(file, &ANSWER_EXTENSIONS)),
        ("txt", Some(number)) if is_number(number) => {
            Some(existing(&folder.join(format!("output{number}")), &["txt"]))
        }
        ("", _) if is_number(&stem) => Some(existing(file, &["a"])),
        _ => None,
    };
    // A file in `in/` that has no answer beside it may have one in `out/`.
    let is_hidden_or_answer = stem.starts_with('.') || ["a", "ans", "out"].contains(&&*extension);
    let is_paired = beside.as_ref().is_some_and(|answers| !answers.is_empty());
    if is_paired || is_hidden_or_answer || !folder.ends_with("in") {
        return beside;
    }
    let twin = folder.with_file_name("out").join(name);
    Some(match &*extension {
        "in" => existing(&twin, &["ans", "out", "in"]),
        "txt" => existing(&twin, &["txt"]),
        _ => Vec::from_iter(twin.exists().then_some(twin)),
    })
}

/// The files that are `path` with one of these extensions, in any letter case.
fn existing(path: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let spellings = extensions.iter().flat_map(|extension| spellings(extension));
    spellings.map(|it| path.with_extension(it)).filter(|it| it.exists()).collect()
}

/// For `in`: `in`, `iN`, `In` and `IN`.
fn spellings(extension: &str) -> Vec<String> {
    extension.chars().fold(vec![String::new()], |starts, letter| {
        let letters = [letter, letter.to_ascii_uppercase()];
        starts.iter().flat_map(|start| letters.map(|it| format!("{start}{it}"))).collect()
    })
}

fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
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

fn naming(path: &Path, error: &io::Error) -> io::Error {
    io::Error::other(format!("{}: {error}", path.display()))
}
