//! The file to paste, `target/submissions/PROBLEM.rs`, which only ever holds a text that passed.
//!
//! Each run judges its own copy of the bundle, so runs side by side cannot swap texts. A check that
//! passes then renames its text into place. The file goes when the bundle fails, or when a run
//! finds that the code has changed. Finding that out costs one or two more bundlings.

use super::options::Options;
use crate::process::scratch::Scratch;
use bundler::{Bundle, Style};
use std::path::{Path, PathBuf};
use std::{fs, io};

/// The file's path from the workspace.
pub fn name(problem: &str) -> String {
    format!("target/submissions/{problem}.rs")
}

/// Puts a text that passed in place, and gives the file's path.
pub fn publish(options: &Options, text: &str) -> io::Result<PathBuf> {
    let folder = Scratch::inside(&options.target())?;
    let draft = folder.path().join("bundle.rs");
    let file = options.workspace.join(name(&options.problem));
    fs::write(&draft, text)?;
    file.parent().map(fs::create_dir_all).transpose()?;
    fs::rename(draft, &file)?;
    Ok(file)
}

/// Follows a failure. That of a `--source` says nothing about the bundle.
pub fn withdraw(options: &Options) -> io::Result<()> {
    match options.source {
        None => remove(&options.workspace.join(name(&options.problem))),
        Some(_) => Ok(()),
    }
}

/// Deletes the file unless it is a bundle of today's code, or is itself the `source` to judge.
pub fn remove_if_outdated(
    workspace: &Path,
    problem: &str,
    source: Option<&Path>,
) -> io::Result<()> {
    let file = workspace.join(name(problem));
    let Ok(text) = fs::read(&file) else { return Ok(()) };
    let is_source = source.is_some_and(|it| it.canonicalize().ok() == file.canonicalize().ok());
    let is_current =
        |style| Bundle::new(workspace, problem, style).is_ok_and(|it| it.text().as_bytes() == text);
    if is_source || is_current(Style::Full) || is_current(Style::Compact) {
        return Ok(());
    }
    remove(&file)
}

fn remove(file: &Path) -> io::Result<()> {
    match fs::remove_file(file) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            Err(io::Error::other(format!("cannot delete {}: {error}", file.display())))
        }
        _ => Ok(()),
    }
}
