//! Builds what a problem's options name, and reports what the compiler says.

use super::bundling;
use super::options::Options;
use super::paste::{Standing, Trial};
use crate::building::compiler::{Build, Compiler, Placement, Program, Source};
use crate::building::diagnostics::Diagnostics;
use crate::building::language::Language;
use crate::building::origins::Origins;
use crate::judging::cases::{self, Needs};
use crate::judging::checker::Checker;
use crate::judging::helper::Helper;
use crate::judging::referee::Referee;
use crate::judging::run::Runner;
use crate::judging::verdict::Verdict;
use crate::process::scratch::Scratch;
use crate::report::console::{self, say, say_detail};
use crate::report::rows;
use crate::stop::Stop;
use crate::text::{excerpt, pasted_size, short_path};
use bundler::Style;
use std::fs;
use std::path::{Path, PathBuf};

/// Later errors often only follow from the first, and would push it off the screen.
const ERROR_LINES: usize = 40;

/// Prints a heading for the problem, its warnings, and whatever does not build.
pub fn runner(trial: &mut Trial) -> Result<Runner, Stop> {
    let options = trial.options;
    console::progress(&format!("compiling {}", options.problem));
    let origins = options.source.is_none().then(|| bundling::make(options)).transpose()?;
    let folder = Scratch::inside(&options.target())?;
    let file = options.source.clone().unwrap_or_else(|| folder.path().join("bundle.rs"));
    if let Some(origins) = &origins {
        fs::write(&file, trial.bundle.insert(origins.bundle.text().into()))?;
    }
    let program = submission(options, &file, origins.as_ref());
    if let Err(Stop::NotBuilt) = program {
        trial.standing = Standing::Wrong;
    }
    let (program, hint) = (program?, cfg_hint(options, &file));
    let &Options { limits, comparison, convention, .. } = options;
    let referee = |role, file: &Option<PathBuf>| {
        let helper = file.as_ref().map(|file| helper(role, file, options)).transpose();
        helper.map(|helper| helper.map(|helper| Referee { helper, convention }))
    };
    let samples = || cases::find(&options.samples(), Needs::Answer).unwrap_or_default().0;
    let checker = referee("checker", &options.checker)?.map(|it| Checker::new(it, samples()));
    let interactor = referee("interactor", &options.interactor)?;
    Ok(Runner { program, origins, limits, comparison, checker, interactor, hint })
}

/// Builds a helper with the default compiler, as it need not suit the online judge's.
pub fn helper(role: &'static str, file: &Path, options: &Options) -> Result<Helper, Stop> {
    let mut compiler = Compiler::default();
    compiler.edition = compiler.edition.max(options.compiler.edition.clone());
    let source = Source { file, name: &short_path(file), placement: Placement::InPlace };
    let Build { program, messages } = compiler.build(&source, &options.target())?;
    let Some(program) = program else {
        let errors = Diagnostics::sort(&messages, None).errors;
        let errors = excerpt::first_lines(errors.as_bytes(), ERROR_LINES);
        rows::say_fault(Verdict::Unjudged, &format!("the {role} does not compile"), &errors);
        return Err(Stop::NotBuilt);
    };
    Ok(Helper::new(role, program, options.limits))
}

/// There are `origins` if the submission is a bundle.
fn submission(options: &Options, file: &Path, origins: Option<&Origins>) -> Result<Program, Stop> {
    let (text, language) = (fs::read(file)?, Language::of(file));
    let shown = if origins.is_some() { "bundle".into() } else { short_path(file) };
    let note = if origins.is_some_and(|it| it.style == Style::Compact) { ", compact" } else { "" };
    let heading = format!("{}: {shown}, {} bytes{note}", options.problem, text.len());
    let (size, limit) = (pasted_size(&text), options.source_limit);
    if size > limit && language != Some(Language::Executable) {
        say(&heading);
        let cause = format!(
            "the source is over the limit of {limit} bytes: it has {size}, with each line break as two\n\
             if your judge allows more, give --source-limit"
        );
        rows::say_fault(Verdict::CompileError, "", &cause);
        return Err(Stop::NotBuilt);
    }

    let source =
        Source { file, name: origins.map_or(&shown, |it| &it.name), placement: Placement::Alone };
    let Build { program, messages } = options.compiler.build(&source, &options.target())?;
    let Diagnostics { errors, warnings } = Diagnostics::sort(&messages, origins);
    say(&heading);
    console::say_indented(2, &excerpt::whole(warnings.as_bytes()));
    if let Some(program) = program {
        return Ok(program);
    }
    rows::say_fault(
        Verdict::CompileError,
        "",
        &excerpt::first_lines(errors.as_bytes(), ERROR_LINES),
    );
    say_detail(cfg_hint(options, file).unwrap_or_default());
    if origins.is_some() && bundling::crate_builds(options) {
        say_detail(
            "The crate compiles with Cargo, but its bundle does not. Unless an option such as\n\
             --edition, --rustc or --cfg is the cause, the fault is the bundler's.",
        );
    }
    Err(Stop::NotBuilt)
}

/// Many solutions read a local file or include a local header, unless `ONLINE_JUDGE` is set.
fn cfg_hint(options: &Options, file: &Path) -> Option<&'static str> {
    let mentions = |text: &str| {
        text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == "ONLINE_JUDGE")
    };
    let takes_cfg = !matches!(Language::of(file), Some(Language::Python | Language::Executable));
    let is_set = options.compiler.cfg.iter().any(|name| mentions(name));
    (takes_cfg && !is_set && mentions(&String::from_utf8_lossy(&fs::read(file).ok()?)))
        .then_some("the source mentions ONLINE_JUDGE, which is not set: try --cfg ONLINE_JUDGE")
}
