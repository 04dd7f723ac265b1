//! Cases on disk: which files under a folder are inputs and answers, and which are left over. The
//! cost is one walk of the folder, and a few dozen look-ups in a hash table for each file.

use super::layout::{self, ROWS, Row};
use super::rules::Case;
use crate::process::{folder, scratch::Scratch};
use crate::text;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::os::unix::ffi::OsStrExt;
use std::path::{self, Path, PathBuf};
use std::{fs, io};

pub struct StoredCase {
    pub name: String,
    input: PathBuf,
    /// The answer, and then its rivals.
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
    let key = |file: &Path| layout::key(file.strip_prefix(top.with_file_name("")).unwrap_or(file));
    let files = folder::files(&place)?;

    // The files beside `place` and in its twin take part, so a case reads the same when it is alone.
    let entries =
        |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path());
    let twin = layout::twin(&key(top));
    let twins = entries(&top.with_file_name("")).filter(|it| Some(key(it)) == twin);
    let others = twins.flat_map(|it| folder::files(&it)).flatten().chain(entries(top));
    let all = others.filter(|it| it.is_file()).chain(files.clone());
    let all = BTreeMap::from_iter(all.map(|file| (file.clone(), key(&file))));

    // Beside `NAME.in` files, a `2024` or `input1.txt` with no answer is a stray, not a case.
    let is_plain = |file: &Path| file.extension() == Some("in".as_ref());
    let has_plain = files.iter().any(|file| is_plain(file));
    let is_stray =
        |it: &Path| needs == Needs::Answer && (has_plain && !is_plain(it) || is_hidden(it));
    let mut cases = Vec::new();
    for (input, answers) in pair(&all, is_stray).into_iter().filter(|it| it.0.starts_with(&place)) {
        let is_usual = layout::base(&all[input]) != all[input];
        let name = from_top(&if is_usual { input.with_extension("") } else { input.clone() });
        cases.push(StoredCase { name: name.display().to_string(), input: input.clone(), answers });
    }
    cases.sort_by_cached_key(|case| natural_order(&case.name));
    let used: HashSet<_> =
        cases.iter().flat_map(|it| it.answers.iter().chain([&it.input])).collect();
    let unused = files.iter().filter(|file| !used.contains(file) && !is_hidden(file));
    let unused = unused.map(|file| from_top(file)).collect();
    Ok((cases, unused))
}

/// Each input's answers, among files that come with their keys. The rows are tried in order, and a
/// file is used once. One that is left over is a rival wherever a row would make it an answer.
fn pair(
    files: &BTreeMap<PathBuf, String>,
    is_stray: impl Fn(&Path) -> bool,
) -> BTreeMap<&PathBuf, Vec<PathBuf>> {
    let mut by_key: HashMap<&String, Vec<&PathBuf>> = HashMap::new();
    for (file, key) in files.iter().filter(|(file, _)| file.is_file()) {
        by_key.entry(key).or_default().push(file);
    }
    let unused_answers = |row: &Row, input: &PathBuf, used: &HashSet<&PathBuf>| {
        let found = row.answers(&files[input]).into_iter().filter_map(|key| by_key.get(&key));
        Vec::from_iter(found.flatten().copied().filter(|file| !used.contains(file)))
    };
    let (mut cases, mut used) = (BTreeMap::new(), HashSet::new());
    for (row, input) in ROWS.iter().flat_map(|row| files.keys().map(move |input| (row, input))) {
        if let (false, &[answer, ..]) = (used.contains(input), &*unused_answers(row, input, &used))
        {
            used.extend([input, answer]);
            cases.insert(input, vec![answer.clone()]);
        }
    }
    let lone = files.iter().filter(|(file, key)| layout::is_named_as_input(key) && !is_stray(file));
    cases.extend(lone.filter(|(file, _)| used.insert(file)).map(|(file, _)| (file, Vec::new())));
    for (input, answers) in &mut cases {
        answers.extend(ROWS.iter().flat_map(|row| unused_answers(row, input, &used)).cloned());
    }
    cases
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
