//! The file to paste, `target/submissions/PROBLEM.rs`, where the judge saves a text that passed.
//!
//! The judge keeps a second copy as its *record*. A file that is neither that text nor the present
//! bundle is the user's, and is left alone. A run notes what it learns in a `Trial`, and settles the
//! file once, at its end. Seeing whether the code is still the same costs up to two more bundlings.

use super::options::Options;
use crate::building::language::Language;
use crate::judging::execution::read_plain_file;
use crate::process::{folder, os, scratch::Scratch};
use crate::report::console::{say, say_indented};
use crate::text::{counted, short_path};
use bundler::{Bundle, Style};
use std::cell::LazyCell;
use std::path::{Path, PathBuf};
use std::{fs, io};

const FOLDER: &str = "target/submissions";
const RECORDS: &str = "target/records";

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
        let records = folder::files(&workspace.join(RECORDS))?;
        for problem in records.iter().filter_map(|record| record.file_name()?.to_str()) {
            let slot = Slot::of(workspace, problem);
            if !known.iter().any(|it| it == problem) && slot.is_as_saved() {
                slot.delete("its problem is gone")?;
            }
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
    let is_ready = *standing == Standing::Ready;
    if let Some(source) = source {
        let is_text = Language::of(source) != Some(Language::Executable);
        return Ok((is_ready && is_text).then(|| source.clone()));
    }
    let bundles = [Style::Full, Style::Compact]
        .map(|style| LazyCell::new(move || Bundle::new(workspace, problem, style)));
    let is_present = |text: &[u8]| {
        bundles.iter().flat_map(|it| it.as_ref()).any(|it| it.text().as_bytes() == text)
    };
    if bundle.as_ref().is_some_and(|text| !is_present(text.as_bytes())) {
        say(&format!("{problem} was edited during this run, so check it again."));
        return Ok(None);
    }
    let slot = Slot::of(workspace, problem);
    // The present bundle needs no record, as it can be made again.
    let is_current = read_plain_file(&slot.file).is_some_and(|text| is_present(&text));
    if slot.is_filled() && !is_current && !slot.is_as_saved() {
        say(&format!(
            "{} is left as your own file, as the judge has no record of saving this text. \
             To get the bundle there, move the file away, and check again.",
            short_path(&slot.file)
        ));
        return Ok(None);
    }
    match bundle {
        Some(text) if is_ready => return slot.save(text).map(|()| Some(slot.file)),
        _ if !slot.is_filled() => {}
        _ if !is_current => slot.delete("the code has changed")?,
        Some(_) if *standing == Standing::Wrong => slot.delete("its code has failed")?,
        _ => {}
    }
    Ok(None)
}

/// The places of one problem's file to paste and of its record. Neither need exist.
struct Slot {
    file: PathBuf,
    record: PathBuf,
}

impl Slot {
    fn of(workspace: &Path, problem: &str) -> Slot {
        Slot { file: workspace.join(name(problem)), record: workspace.join(RECORDS).join(problem) }
    }

    fn is_filled(&self) -> bool {
        self.file.symlink_metadata().is_ok()
    }

    fn is_as_saved(&self) -> bool {
        read_plain_file(&self.file).is_some_and(|text| Some(text) == read_plain_file(&self.record))
    }

    /// The file goes first, so a run that is cut short leaves the present bundle, which needs no
    /// record.
    fn save(&self, text: &str) -> io::Result<()> {
        Scratch::publish(&[(&self.file, text.as_bytes())])?;
        Scratch::publish(&[(&self.record, text.as_bytes())])
    }

    fn delete(&self, reason: &str) -> io::Result<()> {
        fs::remove_file(&self.file).map_err(|error| folder::naming(&self.file, &error))?;
        // With the record gone, a copy that the user puts back is the user's.
        let _ = fs::remove_file(&self.record);
        say(&format!("Deleted {}, as {reason}.", short_path(&self.file)));
        Ok(())
    }
}
