//! Lists the files under a folder, in one walk that follows links.

use std::io;
use std::path::{Path, PathBuf};

/// The files under `place` in order, or else `place` itself.
pub fn files(place: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    gather(place, &[], &mut files).map(|()| files.sort())?;
    Ok(files)
}

/// A link back to one of the folders `above` counts as a file, so that the walk ends.
fn gather(place: &Path, above: &[&Path], files: &mut Vec<PathBuf>) -> io::Result<()> {
    let Some(real) = place.canonicalize().ok().filter(|it| it.is_dir() && !above.contains(&&**it))
    else {
        files.push(place.into());
        return Ok(());
    };
    let mut entries = place.read_dir().map_err(|error| naming(place, &error))?;
    entries.try_for_each(|entry| gather(&entry?.path(), &[above, &[&real]].concat(), files))
}

/// The error, with the path that it is about.
pub fn naming(path: &Path, error: &io::Error) -> io::Error {
    io::Error::other(format!("{}: {error}", path.display()))
}
