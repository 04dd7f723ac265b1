//! Cases on disk: `NAME.in`, with its expected output in `NAME.out` or `NAME.ans`.

use crate::judging::rules::Case;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Every `.in` file under `folder`, sorted.
pub fn find(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let named = |error: io::Error| io::Error::other(format!("{}: {error}", folder.display()));
    let mut inputs = Vec::new();
    for entry in fs::read_dir(folder).map_err(named)? {
        let path = entry?.path();
        if path.is_dir() {
            inputs.extend(find(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "in") {
            inputs.push(path);
        }
    }
    inputs.sort();
    Ok(inputs)
}

pub fn read(input: &Path) -> Result<Case, String> {
    let outputs = ["out", "ans"].map(|extension| input.with_extension(extension));
    let output = outputs.iter().find(|path| path.exists());
    let output = output.ok_or("no expected output: it needs a .out or .ans file beside it")?;
    let read = |path: &Path| fs::read(path).map_err(|error| format!("{}: {error}", path.display()));
    Ok(Case { input: read(input)?, expected: read(output)? })
}

pub fn save(case: &Case, input: &Path) -> io::Result<()> {
    input.parent().map(fs::create_dir_all).transpose()?;
    fs::write(input, &case.input)?;
    fs::write(input.with_extension("out"), &case.expected)
}
