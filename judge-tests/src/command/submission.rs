//! Bundles and compiles what is to be judged, as a judge would: one file, and rustc alone.

use crate::command::options::Options;
use crate::judging::verdict::Verdict;
use crate::process::os;
use crate::process::scratch::Scratch;
use crate::report::{console, rows};
use crate::stop::Stop;
use crate::text::excerpt;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

/// SPOJ's, the smallest that we know of.
const SOURCE_LIMIT: u64 = 50_000;

pub struct Submission {
    pub source: PathBuf,
    folder: Scratch,
}

impl Submission {
    /// Prints a heading for the problem and, if it returns `None`, the CE.
    pub fn build(problem: &str, options: &Options) -> Result<Option<Submission>, Stop> {
        console::progress(&format!("compiling {problem}"));
        let target = options.workspace.join("target");
        // Not the system's temporary folder, which may forbid running programs.
        let folder = Scratch::inside(&target)?;
        let bundle = target.join(format!("submissions/{problem}.rs"));
        let submission = Submission { source: options.source.clone().unwrap_or(bundle), folder };
        let mut heading = String::from(problem);
        let mut fault = None;
        if options.source.is_none() {
            fault = submission.write_bundle(problem, options)?;
        }
        if fault.is_none() {
            let size = fs::metadata(&submission.source)?.len();
            heading += &format!(": {}, {size} bytes", console::short_path(&submission.source));
            fault = match size {
                0..=SOURCE_LIMIT => submission.compile(options)?,
                _ => Some(format!("the source is over the limit of {SOURCE_LIMIT} bytes")),
            };
        }
        console::say(&heading);
        let Some(fault) = fault else { return Ok(Some(submission)) };
        console::say(&format!("  {}", rows::label(Verdict::CompileError).trim_end()));
        console::say_detail(&fault);
        Ok(None)
    }

    pub fn program(&self) -> PathBuf {
        self.folder.path().join("main")
    }

    /// Returns the bundler's complaint, if it has one.
    fn write_bundle(&self, problem: &str, options: &Options) -> Result<Option<String>, Stop> {
        match bundler::bundle(&options.workspace, problem) {
            Ok(text) => {
                // Renamed into place, so that a check running beside this one sees a whole file.
                let draft = self.folder.path().join("bundle.rs");
                fs::write(&draft, text)?;
                self.source.parent().map(fs::create_dir_all).transpose()?;
                fs::rename(draft, &self.source)?;
                Ok(None)
            }
            Err(error) => {
                // An older bundle must not be pasted by mistake.
                let _ = fs::remove_file(&self.source);
                Ok(Some(error.to_string()))
            }
        }
    }

    /// Returns the compiler's complaint, if it has one.
    fn compile(&self, options: &Options) -> Result<Option<String>, Stop> {
        let output = Command::new(&options.rustc)
            .arg(if options.debug { "-Coverflow-checks=on" } else { "-O" })
            .args(["--edition", &options.edition, "--crate-name", "main", "-Awarnings", "-o"])
            .arg(self.program())
            .arg(console::short_path(&self.source))
            .output()
            .map_err(|error| {
                Stop::WrongCall(format!("cannot run {}: {error}", options.rustc.display()))
            })?;
        if os::is_interrupted() {
            return Err(Stop::Interrupted);
        }
        Ok((!output.status.success()).then(|| excerpt::first_lines(&output.stderr, 40)))
    }
}
