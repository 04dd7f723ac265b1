//! Cases on disk: `NAME.in`, with its expected output in `NAME.out` or `NAME.ans`.

use crate::judging::rules::Case;
use std::path::{Path, PathBuf};
use std::{fs, io};

pub struct StoredCase {
    pub input: Vec<u8>,
    pub expected: Option<Vec<u8>>,
}

/// The name and path of the one `.in` file at `place`, or of every one under it, sorted.
pub fn find(place: &Path) -> io::Result<Vec<(String, PathBuf)>> {
    let mut inputs = Vec::new();
    gather(place, &mut inputs)?;
    inputs.sort();
    let folder = if place.is_dir() { place } else { place.parent().unwrap_or(place) };
    let name = |input: &Path| input.strip_prefix(folder).unwrap_or(input).with_extension("");
    Ok(inputs.into_iter().map(|input| (name(&input).display().to_string(), input)).collect())
}

fn gather(place: &Path, inputs: &mut Vec<PathBuf>) -> io::Result<()> {
    if place.is_dir() {
        let named = |error: io::Error| io::Error::other(format!("{}: {error}", place.display()));
        for entry in fs::read_dir(place).map_err(named)? {
            gather(&entry?.path(), inputs)?;
        }
    } else if place.extension().is_some_and(|extension| extension == "in") {
        inputs.push(place.into());
    }
    Ok(())
}

pub fn read(input: &Path) -> Result<StoredCase, String> {
    let outputs = ["out", "ans"].map(|extension| input.with_extension(extension));
    let output = outputs.iter().find(|path| path.exists());
    let read = |path: &Path| fs::read(path).map_err(|error| format!("{}: {error}", path.display()));
    Ok(StoredCase { input: read(input)?, expected: output.map(|path| read(path)).transpose()? })
}

pub fn save(case: &Case, input: &Path) -> io::Result<()> {
    input.parent().map(fs::create_dir_all).transpose()?;
    fs::write(input, &case.input)?;
    fs::write(input.with_extension("out"), &case.expected)
}
