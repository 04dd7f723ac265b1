//! Cases on disk: which files under a folder are inputs and answers, and which are left over. The
//! cost is one walk of the folder, and a few dozen look-ups in a hash table for each file.

use super::layout::{self, ROWS, Row};
use super::rules::Case;
use crate::process::{folder, scratch::Scratch};
use crate::text;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{self, Path, PathBuf};
use std::{fs, io};

pub struct StoredCase {
    pub name: String,
    input: PathBuf,
    /// The answer, and then its *rivals*: leftover files that could be the answer, and must agree.
    pub answers: Vec<PathBuf>,
}

impl StoredCase {
    /// The case with its first answer, or with an empty one.
    pub fn read(&self) -> io::Result<Case> {
        let expected = self.answers.first().map(|path| read(path)).transpose()?;
        Ok(Case { input: read(&self.input)?, expected: expected.unwrap_or_default() })
    }
}

/// What it takes to judge a case. Where that is an answer, some inputs without one are strays.
#[derive(PartialEq)]
pub enum Needs {
    Input,
    Answer,
}

/// The case whose input is `place`, or every case under it, in natural order. With them come the
/// other files there that are not hidden, as paths from `place`.
pub fn find(place: &Path, needs: Needs) -> io::Result<(Vec<StoredCase>, Vec<PathBuf>)> {
    let place = real_place(place)?;
    let top = Top::of(&place);
    let files = folder::files(&place)?;
    let keys = top.keys(top.neighbours().iter().chain(&files));

    // An input with no answer is a stray, not a case, if it is hidden, or if it has a name such as
    // `2024` or `input1.txt` beside `NAME.in` files.
    let has_dot_in = files.iter().any(|file| is_dot_in(file));
    let is_stray =
        |file: &Path| needs == Needs::Answer && (has_dot_in && !is_dot_in(file) || top.hides(file));
    let mut cases = Vec::new();
    for (input, answers) in pair(&keys, is_stray) {
        if input.starts_with(&place) {
            cases.push(StoredCase { name: top.case_name(input), input: input.clone(), answers });
        }
    }
    cases.sort_by_cached_key(|case| natural_order(&case.name));
    let unused = top.unused(&files, &cases);
    Ok((cases, unused))
}

/// The one spelling of a path that exists, with `..` and links resolved. The last part keeps its own
/// name if that name leads to the answers, as a file's does, and a folder's such as `in`.
fn real_place(place: &Path) -> io::Result<PathBuf> {
    let place = path::absolute(place)?;
    let keeps_name =
        |name: &OsStr| !place.is_dir() || layout::twin(&layout::key(name.as_ref())).is_some();
    match place.parent().zip(place.file_name()) {
        Some((folder, name)) if keeps_name(name) => Ok(real_place(folder)?.join(name)),
        _ => Ok(place.canonicalize().unwrap_or(place)),
    }
}

/// The folder that was given, or that holds the file given. A file has a full path to be opened by,
/// an *inner* path from here for a report, and a key for `layout`.
struct Top<'a>(&'a Path);

impl Top<'_> {
    fn of(place: &Path) -> Top<'_> {
        Top(if place.is_dir() { place } else { place.parent().unwrap_or(place) })
    }

    fn above(&self) -> &Path {
        self.0.parent().unwrap_or(self.0)
    }

    fn inner<'a>(&self, file: &'a Path) -> &'a Path {
        file.strip_prefix(self.0).unwrap_or(file)
    }

    /// A key starts with the name of this folder or of its twin, so no folder above them can turn.
    /// The root has no name, so a slash comes first.
    fn key(&self, file: &Path) -> String {
        layout::key(&Path::new("/").join(file.strip_prefix(self.above()).unwrap_or(file)))
    }

    fn keys<'a>(&self, files: impl Iterator<Item = &'a PathBuf>) -> BTreeMap<PathBuf, String> {
        files.map(|file| (file.clone(), self.key(file))).collect()
    }

    /// The files in this folder and under its *twin*, as `out` is to `in`. They take part in the
    /// pairing, so that one file reads the same as it does when its folder is given.
    fn neighbours(&self) -> Vec<PathBuf> {
        let twin = layout::twin(&self.key(self.0));
        let twins = entries(self.above()).filter(|it| Some(self.key(it)) == twin);
        let under_twins = twins.flat_map(|it| folder::files(&it)).flatten();
        under_twins.chain(entries(self.0)).filter(|it| it.is_file()).collect()
    }

    fn hides(&self, file: &Path) -> bool {
        self.inner(file).iter().any(|part| part.as_bytes().starts_with(b"."))
    }

    fn case_name(&self, input: &Path) -> String {
        let (inner, key) = (self.inner(input), self.key(input));
        let has_usual_extension = layout::base(&key) != key;
        let name = if has_usual_extension { &inner.with_extension("") } else { inner };
        name.display().to_string()
    }

    fn unused(&self, files: &[PathBuf], cases: &[StoredCase]) -> Vec<PathBuf> {
        let used: HashSet<&PathBuf> =
            cases.iter().flat_map(|it| it.answers.iter().chain([&it.input])).collect();
        let unused = files.iter().filter(|file| !used.contains(file) && !self.hides(file));
        unused.map(|file| self.inner(file).into()).collect()
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn is_dot_in(file: &Path) -> bool {
    file.extension() == Some("in".as_ref())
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
