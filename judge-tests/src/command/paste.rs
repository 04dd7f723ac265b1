//! The file to paste, `target/submissions/PROBLEM.rs`, where the judge saves a text that passed.
//!
//! The judge keeps a second copy as its *record*. A file that is neither that text nor the present
//! bundle is the user's: where the judge would replace or delete it, it is moved aside instead. A run
//! notes what it learns in a `Trial`, and settles the file once, at its end. Seeing whether the code
//! is still the same costs up to two more bundlings.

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
    /// The bytes of the bundle or of the `--source`, once they have been made or read.
    pub judged: Option<Vec<u8>>,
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

/// How one trial ends.
enum Ending {
    Ready(PathBuf),
    NotReady,
    /// The code is no longer what was judged, so the verdicts say nothing of it.
    Edited,
}

/// The file's path from the workspace.
pub fn name(problem: &str) -> String {
    format!("{FOLDER}/{problem}.rs")
}

/// Ends a run, and lists what is ready. If it took `every_problem`, it also clears away the files of
/// problems that have been renamed or deleted. Says whether all the code is still what was judged.
pub fn settle(workspace: &Path, trials: &[Trial], every_problem: bool) -> io::Result<bool> {
    // No other run may settle between this one's look at the code and its change to the file.
    let _lock = os::lock(workspace)?;
    if every_problem {
        let known = bundler::problems(workspace);
        let records = folder::files(&workspace.join(RECORDS))?;
        for problem in records.iter().filter_map(|record| record.file_name()?.to_str()) {
            let slot = Slot::of(workspace, problem);
            if slot.record.is_file() && !known.iter().any(|it| it == problem) {
                slot.move_aside_unless(slot.is_as_saved())?;
                slot.delete("its problem is gone")?;
            }
        }
    }
    let (mut ready, mut is_unedited) = (Vec::new(), true);
    for trial in trials {
        match settle_one(trial)? {
            Ending::Ready(path) => ready.push(path),
            Ending::NotReady => {}
            Ending::Edited => is_unedited = false,
        }
    }
    if !ready.is_empty() {
        say(&format!("{} ready to paste:", counted(ready.len(), "file")));
        ready.iter().for_each(|path| say_indented(2, &short_path(path)));
    }
    Ok(is_unedited)
}

/// Saves, deletes or leaves one file.
fn settle_one(Trial { options, judged, standing }: &Trial) -> io::Result<Ending> {
    let Options { workspace, problem, source, .. } = options;
    let is_ready = *standing == Standing::Ready;
    if let Some(source) = source {
        if judged.is_some() && *judged != read_plain_file(source) {
            return Ok(report_edit(&short_path(source)));
        }
        let is_text = Language::of(source) != Some(Language::Executable);
        return Ok(if is_ready && is_text {
            Ending::Ready(source.clone())
        } else {
            Ending::NotReady
        });
    }
    let bundles = [Style::Full, Style::Compact]
        .map(|style| LazyCell::new(move || Bundle::new(workspace, problem, style)));
    let is_present = |text: &[u8]| {
        bundles.iter().flat_map(|it| it.as_ref()).any(|it| it.text().as_bytes() == text)
    };
    if judged.as_ref().is_some_and(|text| !is_present(text)) {
        return Ok(report_edit(problem));
    }
    let slot = Slot::of(workspace, problem);
    let is_current = read_plain_file(&slot.file).is_some_and(|text| is_present(&text));
    if is_current && *standing == Standing::Unproven {
        return Ok(Ending::NotReady);
    }
    // The present bundle needs no record, as it can be made again.
    slot.move_aside_unless(is_current || slot.is_as_saved())?;
    if let Some(text) = judged.as_ref().filter(|_| is_ready) {
        slot.save(text)?;
        return Ok(Ending::Ready(slot.file));
    }
    slot.delete(if is_current { "its code has failed" } else { "the code has changed" })?;
    Ok(Ending::NotReady)
}

fn report_edit(name: &str) -> Ending {
    say(&format!("{name} was edited during this run, so check it again."));
    Ending::Edited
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

    fn is_as_saved(&self) -> bool {
        read_plain_file(&self.file).is_some_and(|text| Some(text) == read_plain_file(&self.record))
    }

    /// The file goes first, so a run that is cut short leaves the present bundle, which needs no
    /// record.
    fn save(&self, text: &[u8]) -> io::Result<()> {
        Scratch::publish(&[(&self.file, text)])?;
        Scratch::publish(&[(&self.record, text)])
    }

    /// Moves whatever is in the file's place to a free name beside it, unless it has the
    /// judge's text. A link is always the user's, whatever it leads to.
    fn move_aside_unless(&self, has_judges_text: bool) -> io::Result<()> {
        if !is_taken(&self.file) || has_judges_text && !self.file.is_symlink() {
            return Ok(());
        }
        let mut names =
            (1_u64..).map(|number| self.file.with_extension(format!("kept-{number}.rs")));
        let kept = names.find(|name| !is_taken(name)).unwrap_or_default();
        fs::rename(&self.file, &kept).map_err(|error| folder::naming(&self.file, &error))?;
        let [from, to] = [&self.file, &kept].map(|path| short_path(path));
        say(&format!("Moved {from} to {to}, as it is not what the judge saved."));
        Ok(())
    }

    fn delete(&self, reason: &str) -> io::Result<()> {
        if is_taken(&self.file) {
            fs::remove_file(&self.file).map_err(|error| folder::naming(&self.file, &error))?;
            say(&format!("Deleted {}, as {reason}.", short_path(&self.file)));
        }
        // With the record gone, a copy that the user puts back is the user's.
        let _ = fs::remove_file(&self.record);
        Ok(())
    }
}

/// A link that leads nowhere takes its name too.
fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}
