//! Builds what a problem's options name: the bundle or source, and the helpers.

use super::options::Options;
use crate::judging::checker::Checker;
use crate::judging::helper::Helper;
use crate::judging::program::{Built, Company, Compiler, Language};
use crate::judging::referee::Referee;
use crate::judging::run::Runner;
use crate::judging::verdict::Verdict;
use crate::process::scratch::Scratch;
use crate::report::console::{self, say};
use crate::report::rows;
use crate::stop::Stop;
use bundler::{Bundle, Style};
use std::fs;
use std::path::{Path, PathBuf};

/// The file that is judged.
pub fn source(options: &Options) -> PathBuf {
    let bundle = options.workspace.join(format!("target/submissions/{}.rs", options.problem));
    options.source.clone().unwrap_or(bundle)
}

/// Prints a heading for the problem, and then whatever does not build.
pub fn runner(options: &Options) -> Result<Runner, Stop> {
    console::progress(&format!("compiling {}", options.problem));
    let (heading, built) = submission(options)?;
    say(&heading);
    let program = built.map_err(|it| not_built(Verdict::CompileError, "", &it))?;
    let &Options { limits, comparison, convention, .. } = options;
    let referee = |role, file: &Option<PathBuf>| {
        let helper = file.as_ref().map(|file| helper(role, file, options)).transpose();
        helper.map(|helper| helper.map(|helper| Referee { helper, convention }))
    };
    let checker = referee("checker", &options.checker)?.map(Checker::new);
    let interactor = referee("interactor", &options.interactor)?;
    Ok(Runner { program, limits, comparison, checker, interactor })
}

/// Builds a helper with the default compiler, as it need not suit the online judge's.
pub fn helper(role: &'static str, file: &Path, options: &Options) -> Result<Helper, Stop> {
    let mut compiler = Compiler::default();
    compiler.edition = compiler.edition.max(options.compiler.edition.clone());
    let file = console::short_path(file);
    let program = compiler
        .build(file.as_ref(), Company::InPlace, &options.workspace.join("target"))?
        .map_err(|it| not_built(Verdict::Unjudged, &format!("the {role} does not compile"), &it))?;
    Ok(Helper::new(role, program, options.limits))
}

fn not_built(verdict: Verdict, cause: &str, complaint: &str) -> Stop {
    rows::say_fault(verdict, cause, complaint);
    Stop::NotBuilt
}

fn submission(options: &Options) -> Result<(String, Built), Stop> {
    let (source, target) = (source(options), options.workspace.join("target"));
    let mut note = "";
    if options.source.is_none() {
        match fitting_bundle(options) {
            Ok((bundle, style)) => {
                write_whole(&source, bundle.text(), &target)?;
                note = if matches!(style, Style::Compact) { ", compact" } else { "" };
            }
            Err(error) => {
                // An older bundle must not be pasted by mistake.
                let _ = fs::remove_file(&source);
                return Ok((options.problem.clone(), Err(error.to_string())));
            }
        }
    }
    let (file, size) = (console::short_path(&source), fs::metadata(&source)?.len());
    let built =
        if size > options.source_limit && Language::of(&source) != Some(Language::Executable) {
            Err(format!("the source is over the limit of {} bytes", options.source_limit))
        } else {
            options.compiler.build(file.as_ref(), Company::Alone, &target)?
        };
    Ok((format!("{}: {file}, {size} bytes{note}", options.problem), built))
}

/// The full bundle if it fits the source limit, and otherwise the compact one.
fn fitting_bundle(options: &Options) -> Result<(Bundle, Style), bundler::Error> {
    let bundle = |style| Ok((Bundle::new(&options.workspace, &options.problem, style)?, style));
    let full = bundle(Style::Full)?;
    if full.0.text().len() as u64 <= options.source_limit {
        Ok(full)
    } else {
        bundle(Style::Compact)
    }
}

/// Renames it into place, so that a check running beside this one sees a whole file.
fn write_whole(file: &Path, text: &str, target: &Path) -> Result<(), Stop> {
    let folder = Scratch::inside(target)?;
    let draft = folder.path().join("bundle.rs");
    fs::write(&draft, text)?;
    file.parent().map(fs::create_dir_all).transpose()?;
    Ok(fs::rename(draft, file)?)
}
