//! Builds what a problem's options name, and reports what the compiler says.

use super::options::Options;
use super::paste::{Standing, Trial};
use super::{bundling, helpers};
use crate::building::compiler::{Program, Source};
use crate::building::diagnostics;
use crate::building::language::Language;
use crate::building::origins::Origins;
use crate::judging::cases::{self, Needs};
use crate::judging::checker::Checker;
use crate::judging::referee::Referee;
use crate::judging::run::Runner;
use crate::judging::verdict::Verdict;
use crate::report::console::{self, say, say_detail};
use crate::report::rows;
use crate::stop::Stop;
use crate::text::{pasted_size, short_path};
use std::fs;
use std::path::{Path, PathBuf};

/// Prints a heading for the problem, its warnings, and whatever does not build.
pub fn runner(trial: &mut Trial) -> Result<Runner, Stop> {
    let options = trial.options;
    console::progress(&format!("compiling {}", options.problem));
    let (origins, note) =
        options.source.is_none().then(|| bundling::make(options)).transpose()?.unzip();
    let file = options.source.as_deref().unwrap_or("bundle.rs".as_ref());
    let text = origins.as_ref().map_or_else(|| fs::read(file), |it| Ok(it.bundle.text().into()))?;
    trial.judged = Some(text.clone());
    let Some(program) =
        submission(options, file, &text, origins.as_ref(), &note.unwrap_or_default())?
    else {
        trial.standing = Standing::Wrong;
        return Err(Stop::NotBuilt);
    };
    let &Options { limits, comparison, convention, .. } = options;
    let traces_panics = options.compiler.debug && program.traces.is_rust;
    let referee = |role, file: &Option<PathBuf>| {
        let helper = file.as_ref().map(|file| helpers::build(role, file, options)).transpose();
        helper.map(|helper| helper.map(|helper| Referee { helper, convention }))
    };
    let own_cases = || cases::find(&options.own_cases, Needs::Answer).unwrap_or_default().0;
    let checker = referee("checker", &options.checker)?.map(|it| Checker::new(it, own_cases()));
    let interactor = referee("interactor", &options.interactor)?;
    let hint = cfg_hint(options, file, &text);
    Ok(Runner { program, origins, limits, traces_panics, comparison, checker, interactor, hint })
}

/// There are `origins` if the submission is a bundle. It gives `None` for a CE.
fn submission(
    options: &Options,
    file: &Path,
    text: &[u8],
    origins: Option<&Origins>,
    note: &str,
) -> Result<Option<Program>, Stop> {
    let shown = if origins.is_some() { "bundle".into() } else { short_path(file) };
    let heading = format!("{}: {shown}, {} bytes{note}", options.problem, text.len());
    let (size, limit) = (pasted_size(text), options.source_limit);
    if size > limit && Language::of(file) != Some(Language::Executable) {
        say(&heading);
        let cause = format!(
            "the source is over the limit of {limit} bytes: it has {size}, with each line break as two\n\
             if your judge allows more, give --source-limit"
        );
        rows::say_fault(Verdict::CompileError, "", &cause);
        return Ok(None);
    }

    let source = Source { file, name: origins.map_or(&shown, |it| &it.name), pasted: Some(text) };
    let build = options.compiler.build(&source, &options.target())?;
    let [warnings, errors] = diagnostics::sort(&build, origins);
    say(&heading);
    console::say_indented(2, &warnings);
    if build.program.is_none() {
        rows::say_fault(Verdict::CompileError, "", &diagnostics::shortened(&errors));
        say_detail(cfg_hint(options, file, text).unwrap_or_default());
        if origins.is_some() {
            say_detail(&bundling::cargos_opinion(options, &errors));
        }
    }
    Ok(build.program)
}

/// Many solutions read a local file or include a local header, unless `ONLINE_JUDGE` is set.
fn cfg_hint(options: &Options, file: &Path, text: &[u8]) -> Option<&'static str> {
    let mentions = |text: &str| {
        text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == "ONLINE_JUDGE")
    };
    let takes_cfg = !matches!(Language::of(file), Some(Language::Python | Language::Executable));
    let is_set = options.compiler.cfg.iter().any(|name| mentions(name));
    (takes_cfg && !is_set && mentions(&String::from_utf8_lossy(text)))
        .then_some("the source mentions ONLINE_JUDGE, which is not set: try --cfg ONLINE_JUDGE")
}
