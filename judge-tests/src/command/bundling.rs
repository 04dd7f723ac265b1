//! Writes a problem's bundle to `target/submissions/`, in the style that its source limit allows.

use super::options::Options;
use crate::building::origins::Origins;
use crate::judging::verdict::Verdict;
use crate::process::scratch::Scratch;
use crate::report::console::{self, say};
use crate::report::rows;
use crate::stop::Stop;
use crate::text::pasted_size;
use bundler::{Bundle, Style};
use std::path::PathBuf;
use std::process::Command;
use std::{fs, io};

pub fn file(options: &Options) -> PathBuf {
    options.workspace.join(name(options))
}

/// If there can be no bundle, this prints the problem's heading and the cause.
pub fn write(options: &Options) -> Result<Origins, Stop> {
    let (bundle, style) = fitting_bundle(options).map_err(|error| {
        // An older bundle must not be pasted by mistake.
        let _ = fs::remove_file(file(options));
        say(&options.problem);
        rows::say_fault(Verdict::CompileError, "", &error.to_string());
        Stop::NotBuilt
    })?;
    write_whole(options, bundle.text())?;
    let (workspace, problem) = (options.workspace.clone(), options.problem.clone());
    Ok(Origins { bundle, style, name: name(options), workspace, problem })
}

/// Whether Cargo builds the problem. `cargo check` goes first, as it finds most errors sooner.
pub fn crate_builds(options: &Options) -> bool {
    console::progress(&format!("compiling {} with Cargo", options.problem));
    ["check", "build"].iter().all(|action| {
        let mut cargo = Command::new("cargo");
        cargo.args([action, "--offline", "--manifest-path"]);
        cargo.arg(options.workspace.join(&options.problem).join("Cargo.toml"));
        cargo.arg("--target-dir").arg(options.target());
        cargo.output().is_ok_and(|output| output.status.success())
    })
}

fn name(options: &Options) -> String {
    format!("target/submissions/{}.rs", options.problem)
}

/// The full bundle if it is wanted and fits the source limit, and otherwise the compact one.
fn fitting_bundle(options: &Options) -> Result<(Bundle, Style), bundler::Error> {
    let bundle = |style| Bundle::new(&options.workspace, &options.problem, style);
    if !options.compact {
        let full = bundle(Style::Full)?;
        if pasted_size(full.text().as_bytes()) <= options.source_limit {
            return Ok((full, Style::Full));
        }
    }
    Ok((bundle(Style::Compact)?, Style::Compact))
}

/// Renames the file into place, so that a check running beside this one never sees part of it.
fn write_whole(options: &Options, text: &str) -> io::Result<()> {
    let (folder, file) = (Scratch::inside(&options.target())?, file(options));
    let draft = folder.path().join("bundle.rs");
    fs::write(&draft, text)?;
    file.parent().map(fs::create_dir_all).transpose()?;
    fs::rename(draft, file)
}
