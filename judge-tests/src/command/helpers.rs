//! Builds a generator, a reference, a checker or an interactor: alone if it can be, and otherwise
//! as a bundle with `common`. So a helper that uses `common` costs one failed build on every run.

use super::bundling;
use super::options::Options;
use crate::building::compiler::{Build, Compiler, Source};
use crate::building::{diagnostics, language::Language, origins::Origins};
use crate::judging::helper::Helper;
use crate::judging::verdict::Verdict;
use crate::report::rows;
use crate::stop::Stop;
use crate::text::short_path;
use bundler::{Bundle, Style};
use std::path::{self, Path};

/// Uses the default compiler, as a helper need not suit the online judge's. If the helper does not
/// build, this prints the cause.
pub fn build(role: &'static str, file: &Path, options: &Options) -> Result<Helper, Stop> {
    let mut compiler = Compiler::default();
    compiler.edition = compiler.edition.max(options.compiler.edition.clone());
    let source = Source { file, name: &short_path(file), pasted: None };
    let (mut build, mut origins) = (compiler.build(&source, &options.target())?, None);
    if may_want_common(&build) {
        let bundled = bundle(role, file, &build, options)?;
        // The store tells programs apart by these two names, so each problem and role has its own.
        let file = format!("{}.rs", options.problem);
        let pasted = Some(bundled.bundle.text().as_bytes());
        let source = Source { file: file.as_ref(), name: &bundled.name, pasted };
        build = compiler.build(&source, &options.target())?;
        origins = Some(bundled);
    }
    match build.program {
        Some(program) => Ok(Helper::new(role, program, origins, options.limits)),
        None => Err(report_failure(role, &errors(&build, origins.as_ref()))),
    }
}

/// rustc has many wordings for a missing crate, and each quotes the crate's name.
fn may_want_common(Build { program, language, messages }: &Build) -> bool {
    program.is_none() && *language == Language::Rust && messages.contains("`common`")
}

/// A refusal comes with the errors of the build `alone`, as those may show the real fault, such as
/// a typo in the helper's own `mod common`.
fn bundle(role: &str, file: &Path, alone: &Build, options: &Options) -> Result<Origins, Stop> {
    let (workspace, absolute) = (options.workspace.clone(), path::absolute(file)?);
    match Bundle::of_file(&workspace, &options.problem, &absolute) {
        Ok(bundle) => {
            Ok(Origins { bundle, style: Style::Full, name: format!("{role}-bundle.rs"), workspace })
        }
        Err(refusal) => {
            let cause =
                refusal.to_string().replace(&*absolute.to_string_lossy(), &short_path(file));
            let (from_rustc, errors) =
                (bundling::rustcs_opinion(options, &refusal)?, errors(alone, None));
            let detail = format!(
                "it cannot be bundled with common: {cause}\n{from_rustc}\nAlone, it has these errors:\n{errors}"
            );
            Err(report_failure(role, &detail))
        }
    }
}

fn errors(build: &Build, origins: Option<&Origins>) -> String {
    let [_, errors] = diagnostics::sort(build, origins);
    diagnostics::shortened(&errors)
}

fn report_failure(role: &str, detail: &str) -> Stop {
    rows::say_fault(Verdict::Unjudged, &format!("the {role} does not compile"), detail);
    Stop::NotBuilt
}
