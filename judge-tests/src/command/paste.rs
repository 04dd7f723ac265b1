//! The file to paste, `target/submissions/PROBLEM.rs`, which only ever holds a text that passed.
//!
//! Nothing else changes the file. A run notes what it learns in a `Trial`, and settles the file
//! once, at its end. Seeing whether the code is still the same costs up to two more bundlings.

use super::options::{Cases, Options};
use crate::building::language::Language;
use crate::process::{folder, os, scratch::Scratch};
use crate::report::console::{say, say_indented};
use crate::text::{counted, short_path};
use bundler::{Bundle, Style};
use std::cell::LazyCell;
use std::path::{Path, PathBuf};
use std::{fs, io};

const FOLDER: &str = "target/submissions";

/// What a run has learnt about one problem's submission.
pub struct Trial<'a> {
    pub options: &'a Options,
    /// The text that is judged, if the submission is a bundle.
    pub bundle: Option<String>,
    pub standing: Standing,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    /// It passed all of the problem's own cases.
    Ready,
    /// It did not compile, or it failed a case that could be judged.
    Wrong,
    Unproven,
}

/// The file's path from the workspace.
pub fn name(problem: &str) -> String {
    format!("{FOLDER}/{problem}.rs")
}

/// Ends a run, and lists what is ready. If it took `every_problem`, it also deletes the files of
/// problems that have been renamed or deleted.
pub fn settle(workspace: &Path, trials: &[Trial], every_problem: bool) -> io::Result<()> {
    // No other run may settle between this one's look at the code and its change to the file.
    let _lock = os::lock(workspace)?;
    if every_problem {
        let known = bundler::problems(workspace);
        let files = folder::files(&workspace.join(FOLDER))?;
        for problem in files.iter().filter_map(|file| file.file_stem()?.to_str()) {
            remove_if(workspace, problem, |_| !known.iter().any(|it| it == problem))?;
        }
    }
    let ready = trials.iter().filter_map(|trial| settle_one(trial).transpose());
    let ready = ready.collect::<io::Result<Vec<PathBuf>>>()?;
    if !ready.is_empty() {
        say(&format!("{} ready to paste:", counted(ready.len(), "file")));
        ready.iter().for_each(|path| say_indented(2, &short_path(path)));
    }
    Ok(())
}

/// Saves, deletes or leaves one file, and gives the path of what is ready to paste.
fn settle_one(Trial { options, bundle, standing }: &Trial) -> io::Result<Option<PathBuf>> {
    let Options { workspace, problem, source, .. } = options;
    let bundles = [Style::Full, Style::Compact]
        .map(|style| LazyCell::new(move || Bundle::new(workspace, problem, style)));
    let is_present =
        |text: &str| bundles.iter().flat_map(|it| it.as_ref()).any(|it| it.text() == text);
    if bundle.as_ref().is_some_and(|text| !is_present(text)) {
        say(&format!("{problem} was edited during this run, so check it again."));
        return Ok(None);
    }
    let file = workspace.join(name(problem));
    let is_wrong = bundle.is_some() && *standing == Standing::Wrong;
    // A failure condemns only the code that failed, and not an older text that passed.
    remove_if(workspace, problem, |it| {
        if is_present(it) { is_wrong } else { !may_need(options, &file) }
    })?;
    match bundle {
        _ if *standing != Standing::Ready => Ok(None),
        None => Ok(source.clone().filter(|it| Language::of(it) != Some(Language::Executable))),
        Some(_) if file.symlink_metadata().is_ok() && saved(workspace, problem).is_none() => {
            let file = short_path(&file);
            say(&format!("{file} is your own file, not a bundle: move it away, and check again."));
            Ok(None)
        }
        Some(text) => Scratch::publish(&[(&file, text.as_bytes())]).map(|()| Some(file)),
    }
}

/// The file's text, unless it is the user's own, which does not start as the problem's bundles do.
fn saved(workspace: &Path, problem: &str) -> Option<String> {
    let text = fs::read_to_string(workspace.join(name(problem))).ok()?;
    text.starts_with(&bundler::first_line(problem)).then_some(text)
}

fn remove_if(workspace: &Path, problem: &str, test: impl Fn(&str) -> bool) -> io::Result<()> {
    let file = workspace.join(name(problem));
    if saved(workspace, problem).is_some_and(|text| test(&text)) {
        fs::remove_file(&file).map_err(|error| folder::naming(&file, &error))?;
    }
    Ok(())
}

/// Whether the run uses `file`, or judges a case that stress may have found with it as reference.
fn may_need(options: &Options, file: &Path) -> bool {
    let stress = options.target().join("stress");
    [&options.source, &options.reference].into_iter().flatten().any(|it| is_under(it, file))
        || matches!(&options.cases, Cases::Stored(place) if is_under(place, &stress))
}

fn is_under(path: &Path, top: &Path) -> bool {
    matches!([path, top].map(fs::canonicalize), [Ok(path), Ok(top)] if path.starts_with(&top))
}
